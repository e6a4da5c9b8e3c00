package calc

import (
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/sheet/formula"
)

type nodeKind uint8

const (
	constantNode nodeKind = iota
	referenceNode
	nameNode
	// operatorNode has one or two arguments, and a groupNode one, in brackets.
	operatorNode
	groupNode
	callNode
	arrayNode
	// omittedNode is an argument that was left out, as in IF(A1,,2).
	omittedNode
)

type node struct {
	kind  nodeKind
	value formula.Value
	// token is the name, the operator or the function, and index that of a Ref, or an array's width.
	token    formula.Token
	index    int
	function function
	args     []*node
}

// A program is a parsed formula. Its root is nil if the formula has anything that is not understood.
type program struct {
	root   *node
	proven bool
}

type parser struct {
	tokens           []formula.Token
	refs, depth      int
	failed, unproven bool
}

func compile(f *formula.Formula) program {
	p := &parser{}
	for t := range formula.Tokens(f.Source()) {
		if t.Kind != formula.Space {
			p.tokens = append(p.tokens, t)
		}
	}
	root := p.expression(0)
	if p.failed || len(p.tokens) > 0 || f.Traits&(formula.Volatile|formula.External) != 0 {
		return program{}
	}
	return program{root, !p.unproven}
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 || p.tokens[0].Kind != formula.Symbol {
		return ""
	}
	return p.tokens[0].Text
}

func (p *parser) take(symbol string) bool {
	if p.peek() != symbol {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) expect(symbol string) { p.failed = !p.take(symbol) || p.failed }

// How tightly operators bind. A sign binds tighter than a power, so -2^2 is 4.
const percentPower, signPower, rangePower = 6, 7, 8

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
	case ":":
		return rangePower
	}
	return 0
}

func (p *parser) expression(above int) *node {
	const mostTerms = 8192
	p.depth++
	if p.depth > doc.MaxDepth || len(p.tokens) == 0 || len(p.tokens) > mostTerms {
		p.failed = true
		return nil
	}
	left := p.operand()
	for !p.failed && powerOf(p.peek()) > above {
		n := &node{kind: operatorNode, token: p.tokens[0], args: []*node{left}}
		p.tokens = p.tokens[1:]
		if n.token.Text != "%" {
			n.args = append(n.args, p.expression(powerOf(n.token.Text)))
		}
		left = n
	}
	p.depth--
	return left
}

func (p *parser) operand() *node {
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch upper := strings.ToUpper(t.Text); {
	case t.Prefix == "#REF!":
		if t.Kind == formula.Reference {
			p.refs++
		}
		return &node{value: errRef()}
	case t.Kind == formula.NumberToken:
		x, err := strconv.ParseFloat(t.Text, 64)
		p.failed = p.failed || err != nil
		return &node{value: number(x)}
	case t.Kind == formula.TextToken && len(t.Text) > 1:
		return &node{value: text(strings.ReplaceAll(t.Text[1:len(t.Text)-1], `""`, `"`))}
	case t.Kind == formula.ErrorToken:
		return &node{value: failure(upper)}
	case t.Kind == formula.Reference:
		p.refs++
		return &node{kind: referenceNode, index: p.refs - 1}
	case t.Kind == formula.Name && (upper == "TRUE" || upper == "FALSE"):
		return &node{value: truth(upper == "TRUE")}
	case t.Kind == formula.Name || t.Kind == formula.TableRef:
		return &node{kind: nameNode, token: t}
	case t.Kind == formula.Function && t.Prefix == "":
		return p.call(t)
	case t.Text == "-" || t.Text == "+":
		return &node{kind: operatorNode, token: t, args: []*node{p.expression(signPower)}}
	case t.Text == "(":
		defer p.expect(")")
		return &node{kind: groupNode, args: []*node{p.expression(0)}}
	case t.Text == "{":
		return p.array()
	}
	p.failed = true
	return nil
}

func (p *parser) call(t formula.Token) *node {
	name := formula.FunctionName(t.Text)
	n := &node{kind: callNode, function: functionOf(name)}
	p.expect("(")
	for more := !p.take(")"); more && !p.failed; {
		if p.peek() == "," || p.peek() == ")" {
			n.args = append(n.args, &node{kind: omittedNode})
		} else {
			n.args = append(n.args, p.expression(0))
		}
		more = p.take(",")
		if !more {
			p.expect(")")
		}
	}
	// Without its prefix in the file, Excel does not know a newer function.
	bare := formula.Prefix(name) != "" && !strings.HasPrefix(strings.ToLower(t.Text), "_xlfn.")
	p.failed = p.failed || bare || n.function.each == nil && n.function.whole == nil || len(n.args) < n.function.least || len(n.args) > n.function.most
	p.unproven = p.unproven || !Proven(name)
	return n
}

func (p *parser) array() *node {
	n := &node{kind: arrayNode}
	for !p.failed {
		n.args = append(n.args, p.expression(0))
		if p.take(",") {
			continue
		}
		if n.index == 0 {
			n.index = len(n.args)
		}
		p.failed = p.failed || len(n.args)%n.index != 0
		if !p.take(";") {
			p.expect("}")
			break
		}
	}
	return n
}
