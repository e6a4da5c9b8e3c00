package formula_test

import (
	"strings"
	"testing"

	"docket/parsers/sheet/formula"
)

func spell(n *formula.Node) string {
	if n.Kind == formula.ConstantNode {
		return n.Value.String()
	}
	words := []string{n.Token.Prefix + n.Token.Text}
	if len(n.Args) == 0 {
		return words[0]
	}
	for _, arg := range n.Args {
		words = append(words, spell(arg))
	}
	return "<" + strings.Join(words, "|") + ">"
}

func TestOperatorsBindAsInExcel(t *testing.T) {
	for text, want := range map[string]string{
		"1+2*3^4&5=6":           "<=|<&|<+|1|<*|2|<^|3|4>>>|5>|6>",
		"-2^2%":                 "<^|<-|2>|<%|2>>",
		"1-2-3":                 "<-|<-|1|2>|3>",
		"SUM((A1,B1),A:A 2:2)":  "<SUM|<(|<,|A1|B1>>|< |A:A|2:2>>",
		"-A1:INDEX(B:B, 2)":     "<-|<:|A1|<INDEX|B:B|2>>>",
		"@A1:A9 + Data!B2#":     "<+|<@|A1:A9>|<#|Data!B2>>",
		"IF(A1,,)":              "<IF|A1||>",
		"LAMBDA(x,x)(1)":        "<|<LAMBDA|x|x>|1>",
		`{1,-2;"a""b",true}`:    `<{|1|-2|a"b|TRUE>`,
		"#REF!A1+T[[#All],[x]]": "<+|#REF!|T[[#All],[x]]>",
	} {
		if root, err := formula.ParseTree(text); err != nil || spell(root) != want {
			t.Errorf("%s: %v", text, err)
			t.Log(spell(root))
		}
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add(`IF((A1,B:B 2:2)>={1,-2;3,4},LAMBDA(x,x%)(@T[a]),,"q""")`)
	f.Add(strings.Repeat("(", 9000))
	f.Fuzz(func(t *testing.T, text string) {
		root, err := formula.ParseTree(text)
		if err != nil {
			if err.Error() == "" {
				t.Error("a refusal says nothing")
			}
			return
		}
		refs := formula.Parse(text, 0, 0).Refs
		root.Walk(func(n *formula.Node) {
			if from, _ := n.Token.Points(); n.Start > n.End || n.End > len(text) || n.Kind == formula.ReferenceNode && refs[n.Ref].From != from {
				t.Errorf("%q has %+v", text, n)
			}
		})
	})
}
