package textview

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/alecthomas/chroma/v2"

	"docket/diffview/view"
	"docket/themes"
)

func inked(v view.View, ink themes.Ink) string {
	return styledAs(v.Render(true), func(s themes.Style) bool { return s.Ink == ink })
}

func TestACommentThatOpensOutOfViewKeepsItsColour(t *testing.T) {
	const comment = "\n/*\n*\nfunc inside\n\n*/\nfunc outside() {}\n"
	for _, windows := range []int{1, 600} {
		// The comment opens just before the last window does.
		v := NewSource(parse(t, strings.Repeat("var x int\n", windows*windowLines-3)+comment), "dir/MAIN.GO")
		v.Layout(40, 4, view.Options{})
		v.Move(view.Bottom)
		wantText(t, "comment", inked(v, themes.Comment), "func inside */")
		wantText(t, "keyword", inked(v, themes.Keyword), "func")
	}
	wantText(t, "plain text", inked(NewSource(parse(t, comment), "notes.txt"), themes.Keyword), "")
}

func TestALineTooLongToLexSparesItsNeighbours(t *testing.T) {
	v := NewSource(parse(t, "if "+strings.Repeat("(", 2*maxLexedLine)+"\n\xff\u00e9\nfor x {}\n"), "a.go")
	wantText(t, "keyword", inked(v, themes.Keyword), "for")
}

// A faultyLexer gives whatever its function does.
type faultyLexer struct {
	chroma.Lexer
	next chroma.Iterator
}

func (l faultyLexer) Tokenise(*chroma.TokeniseOptions, string) (chroma.Iterator, error) {
	return l.next, nil
}

func TestAFaultyLexerCostsOnlyTheColours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		for name, next := range map[string]chroma.Iterator{
			"hangs":   func() chroma.Token { <-release; return chroma.EOF },
			"panics":  func() chroma.Token { panic("unknown state") },
			"invents": func() chroma.Token { return chroma.Token{Type: chroma.Keyword, Value: "other\n"} },
		} {
			m := newModel(compare(t, "", "func a\n"), "a.go", false)
			m.syntax[newSide].lexer = func() chroma.Lexer { return faultyLexer{next: next} }
			m.Layout(40, 1, view.Options{})
			wantText(t, name, screen(m)+inked(m, themes.Keyword), "▸ +   1 func a\n")
		}
	})
}
