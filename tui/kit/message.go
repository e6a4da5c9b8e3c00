package kit

import (
	"fmt"
	"strings"
	"time"

	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
)

// MessageLines draws a message. Its text is indented, so that none of it can pass
// for another message.
func MessageLines(m stored.Message, now time.Time, width int) []styled.Line {
	ink := themes.Accent
	if m.Person {
		ink = themes.Good
	}
	number := Muted(fmt.Sprintf("%3d ", m.Seq))
	head := styled.Join(number, styled.New(m.From, ink.Bold()).Truncate(width/2))
	if marks := m.Marks(); m.Forced {
		head = head.Add(" ("+marks+")", themes.Warning.Style())
	} else if marks != "" {
		head = head.Add(" ("+marks+")", themes.Muted.Style())
	}
	age := Muted(" " + Age(now, m.At))
	if len(m.Text) < width && !strings.Contains(m.Text, "\n") {
		if line := head.Add("  "+m.Text, themes.Style{}); line.Width()+age.Width() < width {
			return []styled.Line{styled.Spread(line, age, width)}
		}
	}
	indent := styled.Space(number.Width(), themes.Plain)
	return append([]styled.Line{styled.Spread(head.Truncate(width-age.Width()), age, width)}, WrapTextBeside(indent, m.Text, width)...)
}

// Divider is a line across a conversation, with a few words in it.
func Divider(text string, ink themes.Ink, width int) styled.Line {
	line := styled.New("── "+text+" ", ink.Bold())
	return line.Add(strings.Repeat("─", max(0, width-line.Width())), ink.Style())
}
