package formula

import (
	"cmp"
	"strconv"
	"strings"
)

// The bounds within which a tree is built. Excel's own limits are lower.
const mostTokens, mostDepth = 1 << 14, 512

type placedToken struct {
	Token
	start int
	// spaced is set if white space comes before it.
	spaced bool
}

type parser struct {
	text             string
	tokens           []placedToken
	end, refs, depth int
	err              *SyntaxError
}

// ParseTree reads a formula without its "=", as it is typed or as a file holds
// it. It knows the grammar, and nothing of functions. Its error is a *SyntaxError.
func ParseTree(text string) (*Node, error) {
	root, err := parseTree(text)
	if err != nil {
		return nil, err
	}
	return root, nil
}

func parseTree(text string) (*Node, *SyntaxError) {
	p := &parser{text: text, tokens: make([]placedToken, 0, min(len(text), 32))}
	at, spaced := 0, false
	for t := range Tokens(text) {
		if t.Kind != Space {
			p.tokens = append(p.tokens, placedToken{t, at, spaced})
		}
		if len(p.tokens) > mostTokens {
			return nil, &SyntaxError{text, at, "is too long"}
		}
		at, spaced = at+len(t.Prefix)+len(t.Text), t.Kind == Space
	}
	root := p.union()
	if len(p.tokens) > 0 {
		p.unexpected()
	}
	return root, p.err
}

// fail keeps the first error, and drops the tokens so that every loop ends.
func (p *parser) fail(at int, problem string) *Node {
	p.err, p.tokens = cmp.Or(p.err, &SyntaxError{p.text, at, problem}), nil
	return &Node{Kind: OmittedNode}
}

func (p *parser) unexpected() *Node {
	if len(p.tokens) == 0 {
		return p.fail(len(p.text), "ends early")
	}
	switch t := p.tokens[0]; {
	case t.Kind != Symbol || t.Text == "(" || t.Text == "{":
		return p.fail(t.start, "needs an operator before "+t.Prefix+t.Text)
	case t.Text == ")" || t.Text == "}":
		return p.fail(t.start, "has a "+t.Text+" too many, or too soon")
	case t.Text == ";":
		return p.fail(t.start, "needs commas between its arguments, not semicolons")
	case t.Text == "'":
		return p.fail(t.start, `has a stray ': a text stands in "double quotes", and a sheet as 'Name'!A1`)
	default:
		return p.fail(t.start, "has a stray "+t.Text)
	}
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 || p.tokens[0].Kind != Symbol {
		return ""
	}
	return p.tokens[0].Text
}

func (p *parser) next() placedToken {
	t := p.tokens[0]
	p.tokens, p.end = p.tokens[1:], t.start+len(t.Prefix)+len(t.Text)
	return t
}

func (p *parser) take(symbol string) bool {
	if p.peek() != symbol {
		return false
	}
	p.next()
	return true
}

// closing takes the bracket that ends n.
func (p *parser) closing(n *Node, bracket string) *Node {
	switch {
	case p.take(bracket):
	case len(p.tokens) == 0:
		p.fail(n.Start, "ends early: a "+bracket+" is missing")
	default:
		p.unexpected()
	}
	n.End = p.end
	return n
}

// How tightly operators bind. A sign binds tighter than a power, so -2^2 is 4.
const percentPower, signPower, intersectionPower, rangePower, spillPower = 6, 7, 8, 9, 10

func powerOf(symbol string) int {
	switch symbol {
	case "=", "<>", "<", ">", "<=", ">=":
		return 1
	case "&":
		return 2
	case "+", "-":
		return 3
	case "*", "/":
		return 4
	case "^":
		return 5
	case "%":
		return percentPower
	case " ":
		return intersectionPower
	case ":":
		return rangePower
	case "#":
		return spillPower
	}
	return 0
}

// union reads expressions with commas between them, where no argument can be meant.
func (p *parser) union() *Node {
	left := p.expression(0)
	for p.take(",") {
		right := p.expression(0)
		left = &Node{Kind: OperatorNode, Token: Token{Text: ","}, Args: []*Node{left, right}, Start: left.Start, End: p.end}
	}
	return left
}

// operator returns the operator that follows an expression. Between two references, a space is one.
func (p *parser) operator(left *Node) string {
	if len(p.tokens) > 0 && p.tokens[0].spaced && left.mayRefer() {
		if t := p.tokens[0]; t.Kind >= ErrorToken || t.Text == "(" {
			return " "
		}
	}
	return p.peek()
}

// mayRefer reports whether an expression can give a reference.
func (n *Node) mayRefer() bool {
	switch n.Kind {
	case ConstantNode:
		return n.Value.Kind == Error && n.Value.Str == "#REF!"
	case GroupNode:
		return n.Args[0].mayRefer()
	case OperatorNode:
		return isOneOf(n.Token.Text, ": ,#@")
	case ArrayNode, OmittedNode:
		return false
	default:
		return true
	}
}

func (p *parser) expression(above int) *Node {
	if len(p.tokens) == 0 {
		return p.unexpected()
	}
	if p.depth == mostDepth {
		return p.fail(p.tokens[0].start, "is nested too deeply")
	}
	p.depth++
	left := p.operand()
	for symbol := p.operator(left); powerOf(symbol) > above; symbol = p.operator(left) {
		n := &Node{Kind: OperatorNode, Token: Token{Text: symbol}, Args: append(make([]*Node, 0, 2), left), Start: left.Start}
		p.take(symbol)
		if symbol != "%" && symbol != "#" {
			n.Args = append(n.Args, p.expression(powerOf(symbol)))
		}
		left, n.End = n, p.end
	}
	p.depth--
	return left
}

func (p *parser) operand() *Node {
	if symbol := p.peek(); symbol != "" && !isOneOf(symbol, "-+@({") {
		return p.unexpected()
	}
	t := p.next()
	n := &Node{Token: t.Token, Start: t.start, End: p.end}
	switch {
	case t.Kind == Function:
		n.Kind = CallNode
		p.take("(")
		return p.applied(p.arguments(n))
	case t.Kind != Symbol:
		return p.leaf(n)
	case t.Text == "(":
		n.Kind, n.Args = GroupNode, []*Node{p.union()}
		return p.applied(p.closing(n, ")"))
	case t.Text == "{":
		return p.array(n)
	}
	n.Kind, n.Args = OperatorNode, []*Node{p.expression(signPower)}
	n.End = p.end
	return n
}

func (p *parser) leaf(n *Node) *Node {
	t := n.Token
	if t.Kind == Reference {
		n.Ref = p.refs
		p.refs++
	}
	switch {
	case t.Prefix == "#REF!":
		n.Value = Value{Kind: Error, Str: "#REF!"}
	case t.Kind == Reference:
		n.Kind = ReferenceNode
	case t.Kind == NumberToken:
		x, err := strconv.ParseFloat(t.Text, 64)
		if err != nil || t.Prefix != "" {
			return p.fail(n.Start, "has "+t.Prefix+t.Text+", which is not a number that a sheet can hold")
		}
		n.Value = Value{Kind: Number, Num: x}
	case t.Kind == TextToken && strings.Count(t.Text, `"`)%2 == 1, t.Kind == TableRef && !strings.HasSuffix(t.Text, "]"):
		return p.fail(n.Start, "never closes a quote or a square bracket")
	case t.Kind == TextToken:
		n.Value = Value{Kind: Text, Str: strings.ReplaceAll(t.Text[1:len(t.Text)-1], `""`, `"`)}
	case t.Kind == ErrorToken:
		n.Value = Value{Kind: Error, Str: strings.ToUpper(t.Text)}
	case t.Kind == TableRef:
		n.Kind = TableNode
	case t.Prefix == "" && strings.EqualFold(t.Text, "TRUE"):
		n.Value = Value{Kind: Bool, Num: 1}
	case t.Prefix == "" && strings.EqualFold(t.Text, "FALSE"):
		n.Value = Value{Kind: Bool}
	default:
		n.Kind = NameNode
	}
	return n
}

// arguments reads what follows the "(" of a call.
func (p *parser) arguments(n *Node) *Node {
	for more := p.peek() != ")" && len(p.tokens) > 0; more; more = p.take(",") {
		if p.peek() == "," || p.peek() == ")" {
			n.Args = append(n.Args, &Node{Kind: OmittedNode, Start: p.end, End: p.end})
		} else {
			n.Args = append(n.Args, p.expression(0))
		}
	}
	return p.closing(n, ")")
}

func (p *parser) applied(n *Node) *Node {
	for p.peek() == "(" && !p.tokens[0].spaced {
		p.next()
		n = p.arguments(&Node{Kind: ApplyNode, Args: []*Node{n}, Start: n.Start})
	}
	return n
}

func (p *parser) array(n *Node) *Node {
	n.Kind = ArrayNode
	for width := 1; ; width++ {
		n.Args = append(n.Args, p.element())
		if p.take(",") {
			continue
		}
		if n.Width = cmp.Or(n.Width, width); width != n.Width {
			return p.fail(n.Start, "has an array whose rows differ in length")
		}
		if width = 0; !p.take(";") {
			return p.closing(n, "}")
		}
	}
}

// element reads a constant in an array, where a sign is part of its number.
func (p *parser) element() *Node {
	n := p.expression(0)
	if n.Kind == OperatorNode && len(n.Args) == 1 && n.Args[0].Value.Kind == Number && isOneOf(n.Token.Text, "+-") {
		n.Kind, n.Value, n.Args = ConstantNode, n.Args[0].Value, nil
		if n.Token.Text == "-" {
			n.Value.Num = -n.Value.Num
		}
	}
	if n.Kind != ConstantNode {
		return p.fail(n.Start, "may have only numbers, texts, TRUE, FALSE and errors between { and }")
	}
	return n
}

func isOneOf(symbol, symbols string) bool { return strings.Contains(symbols, symbol) }
