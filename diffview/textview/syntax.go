package textview

import (
	"path"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"docket/parsers/align"
	"docket/parsers/shape/text"
	"docket/themes"
)

const (
	// A file of up to wholeFileBytes is lexed from its top, so that every string
	// and comment is right. A longer one is lexed in windows, each from a line
	// shortly before it that looks like the start of something.
	wholeFileBytes = 96 << 10
	windowLines    = 32
	leadLines      = 64
	// maxLexedLine is the length in bytes past which a line has no colours.
	maxLexedLine = 1000
	// lexTimeLimit is how long a frame waits for colours before the file goes without.
	lexTimeLimit = time.Second
)

// lazyLexer returns a function that finds the lexer for a file's name, or nil.
func lazyLexer(name string) func() chroma.Lexer {
	return sync.OnceValue(func() chroma.Lexer {
		name := path.Base(name)
		lexer := lexers.Match(name)
		if lexer == nil {
			lexer = lexers.Match(strings.ToLower(name))
		}
		if lexer == nil || lexer.Config().Name == "plaintext" {
			return nil
		}
		return lexer
	})
}

// A token is an ink, and the offset in its line at which that ends.
type token struct {
	end int
	ink themes.Ink
}

// A highlighter gives the syntax colours of one version. Only colours come from
// the lexer, never text, so a fault in it cannot hide anything.
type highlighter struct {
	document *text.Document
	lexer    func() chroma.Lexer
	windows  map[int]*window
	gaveUp   bool
}

// tokens returns the colours of a line; what lies past the last has none.
func (h *highlighter) tokens(line int) []token {
	if h == nil || h.gaveUp || !lexable(h.document.At(line)) || h.lexer() == nil {
		return nil
	}
	w := h.window(line)
	if line-w.first >= len(w.lines) && !w.ended {
		// A lexer is regular expressions, and one match cannot be interrupted.
		done := make(chan struct{})
		go func() {
			defer close(done)
			w.lexThrough(line, h.lexer(), time.Now().Add(2*lexTimeLimit))
		}()
		select {
		case <-done:
		case <-time.After(lexTimeLimit):
			h.gaveUp, h.windows = true, nil
			return nil
		}
	}
	if line-w.first >= len(w.lines) {
		return nil
	}
	return w.lines[line-w.first]
}

func lexable(line string) bool { return len(line) <= maxLexedLine && utf8.ValidString(line) }

func (h *highlighter) window(line int) *window {
	start, end := 0, h.document.Len()
	if h.document.Size() > wholeFileBytes {
		start = line - line%windowLines
		end = min(end, start+windowLines+leadLines)
	}
	if w, ok := h.windows[start]; ok {
		return w
	}
	w := &window{first: h.leadIn(start)}
	var source strings.Builder
	for i := w.first; i < end; i++ {
		if l := h.document.At(i); lexable(l) {
			source.WriteString(l)
		}
		source.WriteByte('\n')
	}
	w.rest = source.String()
	if h.windows == nil || len(h.windows) >= cacheSize/8 {
		h.windows = map[int]*window{}
	}
	h.windows[start] = w
	return w
}

// leadIn returns the nearest line, at or before start, that follows a blank one and is not indented.
func (h *highlighter) leadIn(start int) int {
	for i := start; i > 0 && i > start-leadLines; i-- {
		if l := h.document.At(i); l != "" && l[0] > ' ' && h.document.At(i-1) == "" {
			return i
		}
	}
	return max(0, start-leadLines)
}

// A window is some lines, lexed only as far as they have been asked for.
type window struct {
	first int
	// rest is the text not yet given to a line.
	rest  string
	next  chroma.Iterator
	ended bool
	lines [][]token
	// partial holds the tokens of the line being lexed, which has come to offset.
	partial []token
	offset  int
}

func (w *window) lexThrough(line int, lexer chroma.Lexer, deadline time.Time) {
	defer func() {
		if recover() != nil { // Chroma reports a lexer's faults by panicking.
			w.ended = true
		}
	}()
	if w.next == nil {
		var err error
		w.next, err = lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, w.rest)
		w.ended = err != nil
	}
	for !w.ended && w.first+len(w.lines) <= line {
		t := w.next()
		if t == chroma.EOF || !strings.HasPrefix(w.rest, t.Value) || time.Now().After(deadline) {
			w.ended = true
			return
		}
		for piece := range strings.Lines(t.Value) {
			w.take(piece, inkOf(t.Type))
		}
	}
}

func (w *window) take(piece string, ink themes.Ink) {
	endsLine := strings.HasSuffix(piece, "\n")
	w.offset += len(piece)
	if last := len(w.partial) - 1; last >= 0 && w.partial[last].ink == ink {
		w.partial[last].end = w.offset
	} else if endsLine || align.BetweenGraphemes(w.rest, len(piece)) {
		w.partial = append(w.partial, token{w.offset, ink})
	}
	w.rest = w.rest[len(piece):]
	if endsLine {
		w.lines, w.partial, w.offset = append(w.lines, w.partial), nil, 0
	}
}

func inkOf(t chroma.TokenType) themes.Ink {
	switch t {
	case chroma.KeywordType, chroma.NameClass, chroma.NameBuiltin, chroma.NameAttribute, chroma.NameException:
		return themes.Type
	case chroma.NameFunction, chroma.NameDecorator, chroma.NameTag, chroma.GenericHeading, chroma.GenericSubheading:
		return themes.Function
	case chroma.KeywordConstant, chroma.NameConstant, chroma.LiteralDate:
		return themes.Number
	case chroma.OperatorWord, chroma.CommentPreproc, chroma.GenericStrong, chroma.GenericEmph:
		return themes.Keyword
	}
	switch {
	case t.InCategory(chroma.Keyword):
		return themes.Keyword
	case t.InCategory(chroma.Comment):
		return themes.Comment
	case t.InSubCategory(chroma.LiteralString):
		return themes.String
	case t.InSubCategory(chroma.LiteralNumber):
		return themes.Number
	}
	return themes.Text
}
