// Package expr checks and runs the CEL expressions of a policy.
//
// cel-go parses them. They are typed and evaluated here, because rules need what
// its evaluator lacks: exact decimals that mix with whole numbers, facts fetched
// on demand that may be unknown, and a record of the values behind a result.
// Package celtest holds the results to those of cel-go's interpreter.
package expr

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"docket/core/policy/value"
	"docket/core/tomlfile"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser"
)

// Limits on one expression, with its definitions written out.
const (
	maxLength = 20_000
	maxDepth  = 64
	maxNodes  = 20_000
)

// A Library is all that a policy's expressions can name.
type Library struct {
	Zone        *time.Location
	Tables      map[string]value.Value
	Definitions map[string]*Definition
	Ledger      map[string]*Collection
	// Args has the type of each tool's arguments, for the history of calls.
	Args map[string]*value.Type

	parser *parser.Parser
	parsed map[string]*ast.AST
}

// A Collection is one kind of fact. With no key there is a single such fact.
type Collection struct {
	Key  []string
	Type *value.Type
}

// A Definition is an expression with a name, written out wherever it is used.
type Definition struct {
	Params []string
	Body   Text
}

// Text is an expression, and where it stands in the file.
type Text struct {
	Code string
	Node *tomlfile.Node
	// Below is how many lines into the node's text it starts.
	Below int
}

// TextOf takes a node's whole value as an expression.
func TextOf(node *tomlfile.Node) Text {
	switch node.Raw.(type) {
	case bool, int64, float64:
		return Text{Code: fmt.Sprint(node.Raw), Node: node}
	}
	return Text{Code: node.Text(), Node: node}
}

// A Scope compiles expressions that share their variables.
type Scope struct {
	*Library
	Vars map[string]*value.Type
	// Tool is named in a mistake about its arguments.
	Tool string
}

// With returns the scope with one more variable.
func (s Scope) With(name string, t *value.Type) Scope {
	vars := map[string]*value.Type{name: t}
	for other, t := range s.Vars {
		if other != name {
			vars[other] = t
		}
	}
	s.Vars = vars
	return s
}

// An Expr is a compiled expression.
type Expr struct {
	Type *value.Type
	eval func(*Run) (value.Value, error)
}

// Compile checks an expression, and records its mistakes in its file.
func (s Scope) Compile(text Text) *Expr {
	c := compiler{Scope: s, nodes: new(int)}
	return c.text(text)
}

// CompileAs is Compile for an expression that must give one kind of value.
func (s Scope) CompileAs(text Text, want *value.Type) *Expr {
	e := s.Compile(text)
	if !fits(e.Type, want.Kind) {
		text.Node.FailBelow(text.Below, "", fmt.Sprintf("%s should give %s, and gives %s", text.Node.Name(), want, e.Type))
	}
	return e
}

// Parse checks an expression's syntax, and returns nil after recording a mistake.
func (l *Library) Parse(text Text) *ast.AST {
	if tree, ok := l.parsed[text.Code]; ok {
		return tree
	}
	if l.parser == nil {
		// NewParser fails only on a bad option.
		l.parser, _ = parser.NewParser(parser.MaxRecursionDepth(maxDepth), parser.ExpressionSizeCodePointLimit(maxLength), parser.ErrorRecoveryLimit(2))
		l.parsed = map[string]*ast.AST{}
	}
	tree, errs := l.parser.Parse(common.NewTextSource(text.Code))
	if list := errs.GetErrors(); len(list) > 0 {
		line := min(max(list[0].Location.Line()-1, 0), strings.Count(strings.TrimSpace(text.Code), "\n"))
		cause, _, _ := strings.Cut(strings.TrimPrefix(list[0].Message, "Syntax error: "), " expecting")
		cause = strings.NewReplacer("mismatched input '<EOF>'", "it ends too soon", "mismatched input", "unexpected",
			"extraneous input", "unexpected", "token recognition error at:", "unexpected", "'<EOF>'", "the end").Replace(cause)
		text.Node.FailBelow(text.Below+line, syntaxAdvice(text.Code), "this expression cannot be read: "+value.Clip(cause, 100))
		return nil
	}
	l.parsed[text.Code] = tree
	return tree
}

func syntaxAdvice(code string) string {
	words := strings.Fields(strings.ToLower(code))
	switch {
	case strings.ContainsAny(code, "“”‘’"):
		return `Use straight quotes, " or '`
	case strings.ContainsAny(code, "\u00a0\u202f"):
		return "It has a no-break space, as pasted text may; type the spaces again"
	case strings.ContainsAny(code, "–—−"):
		return "Write a plain - for minus"
	case slices.Contains(words, "="):
		return "Write == to compare"
	case slices.Contains(words, "and"), slices.Contains(words, "or"), slices.Contains(words, "not"):
		return "Write && for and, || for or, and ! for not"
	case strings.Count(code, "(") != strings.Count(code, ")"), strings.Count(code, "[") != strings.Count(code, "]"):
		return "Close every bracket"
	}
	return `A condition looks like: args.amount <= 100 && order.status == "open"`
}

// A compiler works through one text.
type compiler struct {
	Scope
	source Text
	tree   *ast.AST
	// locals are the variables of loops, and a definition's parameters.
	locals map[string]*Expr
	// within lists the definitions being written out.
	within []string
	nodes  *int
}

func (c compiler) text(text Text) *Expr {
	if c.source, c.tree = text, c.Parse(text); c.tree == nil {
		return invalid()
	}
	return c.compile(c.tree.Expr())
}

// invalid stands for an expression with a mistake. Its type fits everywhere, so
// one mistake is reported once. A policy that holds one is never run.
func invalid() *Expr { return constant(nil, value.AnyType) }

func constant(v value.Value, t *value.Type) *Expr {
	return &Expr{t, func(*Run) (value.Value, error) { return v, nil }}
}

func (c compiler) fail(at ast.Expr, suggestion, format string, args ...any) *Expr {
	line := max(c.tree.SourceInfo().GetStartLocation(at.ID()).Line()-1, 0)
	c.source.Node.FailBelow(c.source.Below+line, suggestion, fmt.Sprintf(format, args...))
	return invalid()
}

// unparse writes part of an expression for a message.
func (c compiler) unparse(e ast.Expr) string {
	text, err := parser.Unparse(e, c.tree.SourceInfo())
	if err != nil {
		return "this"
	}
	return value.Clip(text, 60)
}

func (c compiler) bind(name string, e *Expr) compiler {
	locals := make(map[string]*Expr, len(c.locals)+1)
	maps.Copy(locals, c.locals)
	locals[name] = e
	c.locals = locals
	return c
}

func fits(t *value.Type, kinds ...value.Kind) bool {
	return t.Kind == value.Any || slices.Contains(kinds, t.Kind) || slices.Contains(kinds, value.Any)
}

// as compiles a part that must be of one kind.
func (c compiler) as(e ast.Expr, want *value.Type) *Expr {
	compiled := c.compile(e)
	if !fits(compiled.Type, want.Kind) {
		return c.fail(e, "", "%s should be %s, and is %s", c.unparse(e), want, compiled.Type)
	}
	return compiled
}
