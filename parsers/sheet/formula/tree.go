package formula

import (
	"fmt"
	"unicode/utf8"
)

// NodeKind is the role of a Node.
type NodeKind uint8

// The kinds of node.
const (
	// ConstantNode has a Value. A reference to a deleted sheet is the constant #REF!.
	ConstantNode NodeKind = iota
	ReferenceNode
	NameNode
	TableNode
	// CallNode has the function as its Token.
	CallNode
	// ApplyNode calls its first argument with the others, as in LAMBDA(x,x+1)(2).
	ApplyNode
	// OperatorNode has one or two arguments. Its Token's Text is one of + - * / ^ & = <> < > <= >= % : , # @ or a space.
	OperatorNode
	// GroupNode has one argument, in brackets.
	GroupNode
	// ArrayNode has constants, row by row.
	ArrayNode
	// OmittedNode is an argument that was left out, as in IF(A1,,2).
	OmittedNode
)

// A Node is an expression in a formula.
type Node struct {
	Kind  NodeKind
	Token Token
	Value Value
	Args  []*Node
	// Width is the number of an ArrayNode's columns.
	Width int
	// Ref is a ReferenceNode's index in the Refs of the same text's Formula.
	Ref int
	// Start and End are the offsets of the expression in the text.
	Start, End int
}

// Walk visits a node and all that is under it, in the order of the text.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// A SyntaxError says what is wrong with a formula, and where.
type SyntaxError struct {
	// Text is the formula without its "=", and Offset a place in it.
	Text    string
	Offset  int
	Problem string
}

func (e *SyntaxError) Error() string {
	const shown = 24
	rest := []rune(e.Text[e.Offset:])
	if len(rest) == 0 {
		return "the formula " + e.Problem
	}
	if len(rest) > shown {
		rest = append(rest[:shown], '…')
	}
	// People count from 1, and count the "=".
	return fmt.Sprintf("the formula %s (at character %d: %s)", e.Problem, utf8.RuneCountInString(e.Text[:e.Offset])+2, string(rest))
}

// Points returns the two ends of a Reference, as they are written.
func (t Token) Points() (from, to Point) { return t.from, t.to }
