package formula

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
)

// A Context is what a formula can use in its cell. The zero Context has every sheet, name and table.
type Context struct {
	// Table is the one that the cell is in, or "".
	Table string
	// Lacks completes "the formula …" for a sheet, name, table, column or function
	// that is not there, and is "" for one that is.
	Lacks func(Token) string
}

// Stored is Context.Stored with no workbook to go by.
func Stored(typed string) (string, error) { return Context{}.Stored(typed) }

// Stored turns a formula as it is typed into what a file holds. It refuses one that
// Excel would refuse, or that could only give #NAME?. Its error is a *SyntaxError.
func (c Context) Stored(typed string) (string, error) {
	s := c.store(strings.TrimSpace(strings.TrimPrefix(typed, "=")))
	if err := cmp.Or(s.err, s.lossy); err != nil {
		return "", err
	}
	return spliced(s.text, s.edits), nil
}

// Defect completes "the formula …" with why Excel cannot use one as a file holds it, or is "".
func (c Context) Defect(stored string) string {
	s := c.store(stored)
	if s.err != nil {
		return s.err.Problem
	}
	return s.misspelled
}

// Length counts a text as Excel does, in UTF-16 units.
func Length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// A textEdit puts text in the place of the bytes from start up to end.
type textEdit struct {
	start, end int
	text       string
}

func spliced(text string, edits []textEdit) string {
	slices.SortStableFunc(edits, func(a, b textEdit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var b strings.Builder
	at := 0
	for _, e := range edits {
		b.WriteString(text[at:e.start] + e.text)
		at = e.end
	}
	return b.String() + text[at:]
}

// A storer checks one formula, and collects the edits that make it what a file holds.
type storer struct {
	Context
	text  string
	edits []textEdit
	// misspelled tells of the first edit without which Excel cannot read the formula.
	misspelled string
	// locals are the names that the enclosing LETs and LAMBDAs declare, in capitals.
	locals []string
	depth  int
	// lossy is for what Excel accepts, and then does not keep as it was typed.
	err, lossy *SyntaxError
}

func (c Context) store(text string) *storer {
	const longest = 8192
	s := &storer{Context: c, text: text}
	if text == "" || len(text) > longest && Length(shown(text[:min(len(text), 8*longest)])) > longest {
		s.err = &SyntaxError{text, len(text), "must have from 1 to 8,192 characters"}
		return s
	}
	root, err := parseTree(text)
	if s.err = err; err == nil {
		s.visit(root)
	}
	return s
}

func (s *storer) fail(n *Node, problem string) {
	s.err = cmp.Or(s.err, &SyntaxError{s.text, n.Start, problem})
}

// respell gives a node's token another text. Unless only letter case differs, a file needs that.
func (s *storer) respell(n *Node, text string) {
	start := n.Start + len(n.Token.Prefix)
	if text != n.Token.Text {
		s.edits = append(s.edits, textEdit{start, start + len(n.Token.Text), text})
	}
	if !strings.EqualFold(text, n.Token.Text) {
		s.needs(n.Token.Text, text)
	}
}

func (s *storer) needs(typed, stored string) {
	s.misspelled = cmp.Or(s.misspelled, "has "+typed+", which Excel knows in a file only as "+stored)
}

func (s *storer) require(n *Node) {
	if s.Lacks == nil {
		return
	}
	if problem := s.Lacks(n.Token); problem != "" {
		s.fail(n, problem)
	}
}

func (s *storer) visit(n *Node) {
	s.quoteSheet(n)
	switch n.Kind {
	case ConstantNode:
		s.constant(n)
	case ReferenceNode:
		s.require(n)
		s.respell(n, strings.ToUpper(n.Token.Text))
	case NameNode:
		s.name(n)
	case TableNode:
		s.tableReference(n)
	case CallNode:
		s.call(n)
	case OperatorNode:
		s.operator(n)
	default:
		if n.Kind == ApplyNode && !n.Args[0].mayBeLambda() {
			s.err = cmp.Or(s.err, &SyntaxError{s.text, n.Args[0].End, "needs an operator before ("})
		}
		s.visitAll(n.Args)
	}
}

func (s *storer) visitAll(nodes []*Node) {
	for _, n := range nodes {
		s.visit(n)
	}
}

// quoteSheet puts quotes round a sheet's name that could be taken for a number or a cell.
func (s *storer) quoteSheet(n *Node) {
	prefix := n.Token.Prefix
	if prefix == "" || strings.ContainsAny(prefix[:1], "'#[") {
		return
	}
	name := strings.TrimSuffix(prefix, "!")
	if first, last, _ := strings.Cut(name, ":"); !isName(first) || last != "" && !isName(last) {
		s.edits = append(s.edits, textEdit{n.Start, n.Start + len(name), "'" + name + "'"})
	}
}

func (s *storer) constant(n *Node) {
	const longest, largest = 255, 9.99999999999999e307
	switch v := n.Value; {
	case v.Kind == Text && Length(v.Str) > longest:
		s.fail(n, "has a text of more than 255 characters: join shorter ones with &")
	case v.Kind == Number && max(v.Num, -v.Num) > largest:
		s.fail(n, "has too large a number")
	case v.Kind == Error && !slices.Contains([]string{"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#GETTING_DATA", "#SPILL!", "#CALC!"}, v.Str):
		s.fail(n, "has "+n.Token.Text+", which is not one of Excel's errors")
	case v.Kind == Number && LosesDigits(n.Token.Text):
		s.lossy = &SyntaxError{s.text, n.Start, "has a number of more than 15 digits, and Excel would drop the rest: put it in quotes if it is a code"}
	}
}

// LosesDigits reports whether a text is a whole number with more digits than Excel keeps.
func LosesDigits(number string) bool {
	digits := strings.TrimPrefix(number, "-")
	return strings.Trim(digits, "0123456789") == "" && len(strings.Trim(digits, "0")) > 15
}

func (s *storer) operator(n *Node) {
	symbol := n.Token.Text
	if isOneOf(symbol, ": ,#") {
		for _, arg := range n.Args {
			if !arg.givesReference() {
				s.fail(arg, map[string]string{
					",": "has a comma outside a function's brackets: write numbers without one, as 1000.5",
					" ": "needs an operator between two of its parts",
					":": "needs cells on both sides of a colon",
					"#": "may have # only after the cell of a formula that spills",
				}[symbol])
			}
		}
	}
	switch arg := n.Args[0]; symbol {
	case "#":
		if arg.Kind == ReferenceNode && !arg.Token.Area().Single() {
			s.fail(arg, "may have # only after one cell")
		}
		s.edits = append(s.edits, textEdit{n.Start, n.Start, "_xlfn.ANCHORARRAY("})
		s.visit(arg)
		s.edits = append(s.edits, textEdit{arg.End, n.End, ")"})
		s.needs("#", "_xlfn.ANCHORARRAY(…)")
	case "@":
		s.edits = append(s.edits, textEdit{n.Start, arg.Start, "_xlfn.SINGLE("})
		s.visit(arg)
		s.edits = append(s.edits, textEdit{n.End, n.End, ")"})
		s.needs("@", "_xlfn.SINGLE(…)")
	default:
		s.visitAll(n.Args)
	}
}

// givesReference reports whether Excel takes an expression where only cells will do.
func (n *Node) givesReference() bool {
	switch n.Kind {
	case GroupNode:
		return n.Args[0].givesReference()
	case CallNode:
		return n.callsOneOf("INDEX OFFSET INDIRECT IF IFS CHOOSE SWITCH XLOOKUP LET TAKE DROP TRIMRANGE ANCHORARRAY SINGLE REDUCE")
	default:
		return n.mayRefer()
	}
}

func (n *Node) mayBeLambda() bool {
	switch n.Kind {
	case GroupNode:
		return n.Args[0].mayBeLambda()
	case CallNode:
		return n.callsOneOf("LAMBDA LET IF IFS CHOOSE SWITCH INDEX REDUCE")
	default:
		return n.Kind == NameNode || n.Kind == ApplyNode
	}
}

// callsOneOf is also true of a function that is not Excel's own, since that may give anything.
func (n *Node) callsOneOf(functions string) bool {
	name := FunctionName(n.Token.Text)
	_, known := SignatureOf(name)
	return !known || slices.Contains(strings.Fields(functions), name)
}
