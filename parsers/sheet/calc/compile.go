package calc

import (
	"cmp"
	"strings"

	"docket/parsers/sheet/formula"
)

// An expr is a part of a formula, ready to be worked out in any cell that the formula was filled into.
type expr struct {
	kind exprKind
	args []*expr

	constant operand
	// token and name are those of a reference, a name or a function. ref is a reference's index in its formula.
	token formula.Token
	name  string
	ref   int
	// symbol is an operator. last is set if the formula ends with it.
	symbol string
	last   bool
	// params has the letter of each of a function's arguments.
	function *function
	params   []byte
	// reason is why a declinedExpr cannot be worked out.
	reason string

	// What a reference or a name was found to mean is kept.
	resolved         bool
	sheet, lastSheet int
	definition       *Definition
}

type exprKind uint8

const (
	constantExpr exprKind = iota
	referenceExpr
	nameExpr
	callExpr
	// applyExpr calls its first argument, a LAMBDA, with the others.
	applyExpr
	unaryExpr
	binaryExpr
	// rangeExpr has an operator on references.
	rangeExpr
	declinedExpr
)

func compile(f *formula.Formula) *expr {
	tree, err := formula.ParseTree(f.Source())
	if err != nil {
		return declined("is not a formula that Docket can read")
	}
	root := compileNode(tree)
	root.last = tree.Kind == formula.OperatorNode
	return root
}

func declined(reason string) *expr { return &expr{kind: declinedExpr, reason: reason} }

func compileAll(nodes []*formula.Node) []*expr {
	all := make([]*expr, len(nodes))
	for i, n := range nodes {
		all[i] = compileNode(n)
	}
	return all
}

func compileNode(n *formula.Node) *expr {
	switch n.Kind {
	case formula.ConstantNode:
		return &expr{constant: of(n.Value)}
	case formula.OmittedNode:
		return &expr{constant: operand{is: isOmitted}}
	case formula.ArrayNode:
		a := &array{rows: len(n.Args) / n.Width, cols: n.Width, stored: len(n.Args) / n.Width}
		for _, element := range n.Args {
			a.values = append(a.values, element.Value)
		}
		return &expr{constant: ofArray(a)}
	case formula.ReferenceNode:
		return &expr{kind: referenceExpr, token: n.Token, ref: n.Ref}
	case formula.NameNode, formula.TableNode:
		return compileName(n.Token)
	case formula.GroupNode:
		return compileNode(n.Args[0])
	case formula.ApplyNode:
		return &expr{kind: applyExpr, args: compileAll(n.Args)}
	case formula.CallNode:
		return compileCall(n.Token, compileAll(n.Args))
	}
	e := &expr{kind: binaryExpr, symbol: n.Token.Text, args: compileAll(n.Args)}
	switch {
	case e.symbol == "#":
		return builtIn("ANCHORARRAY", e.args)
	case e.symbol == "@":
		return builtIn("SINGLE", e.args)
	case len(e.args) == 1:
		e.kind = unaryExpr
	case e.symbol == ":" || e.symbol == "," || e.symbol == " ":
		e.kind = rangeExpr
	}
	return e
}

func compileName(t formula.Token) *expr {
	name := strings.ToUpper(t.Text)
	if function, ok := strings.CutPrefix(name, "_XLETA."); ok {
		return &expr{constant: operand{is: isLambda, lambda: &lambda{builtIn: formula.FunctionName(function)}}}
	}
	return &expr{kind: nameExpr, token: t, name: strings.TrimPrefix(strings.TrimPrefix(name, "_XLPM."), "_XLOP.")}
}

func compileCall(t formula.Token, args []*expr) *expr {
	name := formula.FunctionName(t.Text)
	signature, known := formula.SignatureOf(name)
	switch written := strings.ToLower(t.Text); {
	case known && t.Prefix == "" && signature.Prefix != "" && !strings.HasPrefix(written, "_xl"):
		// Without its prefix Excel does not know a newer function. It is still compiled, for Classify.
		return &expr{constant: of(failure(errName)), args: []*expr{builtIn(name, args)}}
	case known && t.Prefix == "":
		return builtIn(name, args)
	case strings.HasPrefix(written, "_xl") && !strings.HasPrefix(written, "_xlpm."):
		return declined("uses a function of an add-in, or one that Docket does not know")
	}
	t.Kind = formula.Name
	return &expr{kind: applyExpr, args: append([]*expr{compileName(t)}, args...)}
}

func builtIn(name string, args []*expr) *expr {
	f, ok := functions()[name]
	e := &expr{kind: callExpr, name: name, function: &f, args: args}
	signature, _ := formula.SignatureOf(name)
	if !ok {
		e.kind, e.reason = declinedExpr, "uses "+name+", which Docket does not work out"
	} else if !signature.Takes(len(args)) {
		return declined("gives " + name + " too few or too many arguments")
	}
	f.params = cmp.Or(f.params, "r")
	for i := range args {
		if e.params = append(e.params, f.param(i)); f.param(i) == 'N' && i < signature.Min && args[i].constant.is == isOmitted {
			args[i] = &expr{constant: of(failure(errNA))}
		}
	}
	return e
}
