package formula

import (
	"fmt"
	"slices"
	"strings"
)

// What a file holds before the names of LET and LAMBDA, before an optional one
// where it is declared, and before a function that is passed to another.
const localPrefix, optionalPrefix, passedPrefix = "_xlpm.", "_xlop.", "_xleta."

func cutPrefixFold(text, prefix string) (string, bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return text[len(prefix):], true
	}
	return text, false
}

// isName reports whether a word may be a name: it cannot be taken for a number, or for a cell in either notation.
func isName(word string) bool {
	if word == "" || isDigit(word[0]) || word[0] == '.' || word[0] == '?' || wordLength(word) < len(word) {
		return false
	}
	rest := strings.ToUpper(word)
	for _, letter := range [...]string{"R", "C"} {
		if after, ok := strings.CutPrefix(rest, letter); ok {
			rest = strings.TrimLeft(after, "0123456789")
		}
	}
	return !isCell(word) && rest != ""
}

// local respells a use of a name that a LET or LAMBDA declares, and reports whether it is one.
func (s *storer) local(n *Node) bool {
	name, _ := cutPrefixFold(n.Token.Text, localPrefix)
	if n.Token.Prefix != "" || !slices.Contains(s.locals, strings.ToUpper(name)) {
		return false
	}
	s.respell(n, localPrefix+name)
	return true
}

func (s *storer) name(n *Node) {
	_, passed := cutPrefixFold(n.Token.Text, passedPrefix)
	switch {
	case s.local(n), passed:
	case !isName(n.Token.Text):
		s.fail(n, "has "+n.Token.Text+", which is neither a cell such as B4 nor a name")
	default:
		s.require(n)
	}
}

func (s *storer) call(n *Node) {
	const deepest = 64
	name := FunctionName(n.Token.Text)
	signature, known := SignatureOf(name)
	if _, added := cutPrefixFold(n.Token.Text, "_xll."); added || n.Token.Prefix != "" {
		known = false
	}
	switch {
	case s.depth == deepest:
		s.fail(n, "nests more than 64 functions")
	case known && !signature.Takes(len(n.Args)):
		s.fail(n, fmt.Sprintf("gives %s %s, and it takes %s", name, countArguments(len(n.Args)), signature.counts()))
	case len(n.Args) > MaxArguments:
		s.fail(n, "gives "+name+" more than 255 arguments")
	case known && signature.Prefix != "":
		s.respell(n, signature.Prefix+name)
	case known:
		s.respell(n, strings.TrimSuffix(strings.ToLower(n.Token.Text), strings.ToLower(name))+name)
	case !s.local(n):
		s.require(n)
	}
	s.depth++
	if known && (name == "LET" || name == "LAMBDA") {
		s.declaring(n, name)
	} else {
		s.arguments(n, name)
	}
	s.depth--
}

func (s *storer) arguments(call *Node, function string) {
	for i, arg := range call.Args {
		if needsCells(function, i) && arg.Kind != OmittedNode && !arg.givesReference() {
			s.fail(arg, fmt.Sprintf("must give %s cells as argument %d, not values or a calculation", function, i+1))
		}
		passed := strings.ToUpper(arg.Token.Text)
		if _, known := SignatureOf(passed); known && arg.Kind == NameNode && takesFunction(function, i, len(call.Args)) && !slices.Contains(s.locals, passed) {
			s.respell(arg, passedPrefix+passed)
		} else {
			s.visit(arg)
		}
	}
}

// needsCells reports whether Excel refuses anything but a reference as an argument, counted from 0.
func needsCells(function string, i int) bool {
	switch function {
	case "AREAS", "COLUMN", "COUNTBLANK", "COUNTIF", "FORMULATEXT", "ISFORMULA", "OFFSET", "ROW":
		return i == 0
	case "CELL", "RANK", "RANK.AVG", "RANK.EQ":
		return i == 1
	case "AVERAGEIF", "COUNTIFS", "SUMIF": //nolint:misspell // Excel's own name.
		return i%2 == 0
	case "AVERAGEIFS", "MAXIFS", "MINIFS", "SUMIFS":
		return i == 0 || i%2 == 1
	case "SUBTOTAL":
		return i > 0
	}
	return false
}

func takesFunction(function string, i, count int) bool {
	switch function {
	case "BYCOL", "BYROW", "MAKEARRAY", "MAP", "REDUCE", "SCAN":
		return i == count-1
	}
	return function == "GROUPBY" && i == 2 || function == "PIVOTBY" && i == 3
}

// declaring visits the arguments of a LET or a LAMBDA. A LET's name is known once its value has ended.
func (s *storer) declaring(call *Node, function string) {
	outer, args := len(s.locals), call.Args
	for len(args) > 1 {
		name := s.declare(args[0], function)
		if slices.Contains(s.locals[outer:], name) {
			s.fail(args[0], "gives "+function+" the same name twice")
		}
		if args = args[1:]; function == "LET" {
			s.visit(args[0])
			args = args[1:]
		}
		s.locals = append(s.locals, name)
	}
	s.visitAll(args)
	s.locals = s.locals[:outer]
}

// declare returns the name, in capitals. A LAMBDA's parameter in square brackets may be left out.
func (s *storer) declare(n *Node, function string) string {
	name, _ := cutPrefixFold(n.Token.Text, localPrefix)
	name, optional := cutPrefixFold(name, optionalPrefix)
	if n.Kind == TableNode && name[0] == '[' {
		name, optional = name[1:len(name)-1], true
	}
	switch {
	case n.Kind == ReferenceNode:
		s.fail(n, "needs a name here for "+function+", and "+name+" is the address of cells")
	case n.Kind != NameNode && !optional || n.Token.Prefix != "" || !isName(localPrefix+name) || name == "" || optional && function == "LET":
		s.fail(n, "needs a name here for "+function)
	case optional:
		s.respell(n, optionalPrefix+name)
	default:
		s.respell(n, localPrefix+name)
	}
	return strings.ToUpper(name)
}

func countArguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return fmt.Sprint(n, " arguments")
}

func (s Signature) counts() string {
	switch {
	case s.Paired:
		return fmt.Sprintf("%d, %d, %d and so on", s.Min, s.Min+2, s.Min+4)
	case s.Min == s.Max:
		return fmt.Sprint(s.Min)
	case s.Min+1 == s.Max:
		return fmt.Sprintf("%d or %d", s.Min, s.Max)
	}
	return fmt.Sprintf("from %d to %d", s.Min, s.Max)
}

// NearestFunction returns the function whose name is one slip of typing from a word in capitals, or "".
func NearestFunction(word string) (nearest string) {
	for name := range signatures() {
		if oneSlipApart(word, name) && (nearest == "" || name < nearest) {
			nearest = name
		}
	}
	return nearest
}

// oneSlipApart allows for a letter added, dropped or changed, and for two swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) == 1
	}
	return a[1:] == b || a == b[1:] || a[1:] == b[1:] || len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}
