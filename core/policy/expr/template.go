package expr

import (
	"strings"

	"docket/core/policy/value"
	"docket/core/tomlfile"
)

// maxFilled is how many characters of one value a message shows.
const maxFilled = 200

// A Template is text with {expressions} in it.
type Template struct {
	// texts has one more entry than holes: they take turns.
	texts []string
	holes []*Expr
}

// Template compiles a node's text. Doubled braces stand for themselves.
func (s Scope) Template(node *tomlfile.Node) *Template {
	whole := node.Text()
	t := &Template{}
	var plain strings.Builder
	for i := 0; i < len(whole); i++ {
		switch rest := whole[i:]; {
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			plain.WriteByte(rest[0])
			i++
		case rest[0] == '{':
			below, end := strings.Count(whole[:i], "\n"), closing(rest)
			if end < 0 {
				node.FailBelow(below, "Close it with }, or write {{ for a brace", node.Name()+" has a { that is never closed")
				return &Template{texts: []string{""}}
			}
			t.texts, t.holes = append(t.texts, plain.String()), append(t.holes, s.Compile(Text{rest[1:end], node, below}))
			plain.Reset()
			i += end
		default:
			plain.WriteByte(rest[0])
		}
	}
	t.texts = append(t.texts, plain.String())
	return t
}

// closing finds the brace that closes the one that text starts with, or gives -1.
func closing(text string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// Fill writes the text on one line. A value that cannot be worked out is shown as unknown.
func (t *Template) Fill(r *Run) string {
	defer func(strict bool) { r.Strict = strict }(r.Strict)
	r.Strict = false
	var b strings.Builder
	for i, hole := range t.holes {
		b.WriteString(t.texts[i])
		if v, err := hole.Eval(r); err != nil || r.addCostOf(v) != nil {
			b.WriteString("(unknown)")
		} else {
			b.WriteString(value.Clip(value.Text(v), maxFilled))
		}
	}
	b.WriteString(t.texts[len(t.holes)])
	return strings.Join(strings.Fields(b.String()), " ")
}
