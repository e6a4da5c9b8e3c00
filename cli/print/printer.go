// Package print writes the answers of commands: as text for a person, or as JSON.
// All that it is given is made safe for a terminal.
package print

import (
	"bufio"
	"fmt"
	"strings"

	"docket/diffview/styled"
	"docket/themes"
)

// A Printer writes text for a person. A failure to write is reported when Out is flushed.
type Printer struct {
	Out   *bufio.Writer
	Theme *themes.Theme
	// Width is 0 for a pipe.
	Width int
	// Command spells a docket command line that the reader can run.
	Command func(args ...string) string
	// ForAgent cuts long answers short, and words them for an agent.
	ForAgent bool
	// written counts bytes of text.
	written int
}

func (p *Printer) line(line styled.Line) {
	text := line.Render(p.Theme)
	p.written += len(text) + 1
	_, _ = p.Out.WriteString(text)
	_ = p.Out.WriteByte('\n')
}

// Say prints one line.
func (p *Printer) Say(text string) { p.line(styled.Plain(text)) }

// Sayf prints one line, from a format.
func (p *Printer) Sayf(format string, args ...any) { p.Say(fmt.Sprintf(format, args...)) }

// Hint prints a line of less weight.
func (p *Printer) Hint(text string) { p.line(muted(text)) }

// Success prints a line that says that something was done.
func (p *Printer) Success(text string) { p.line(styled.New("✓ "+text, themes.Good.Style())) }

func (p *Printer) warn(text string) { p.line(styled.New("! "+text, themes.Warning.Style())) }

// Paragraph prints a text that may have several lines.
func (p *Printer) Paragraph(text string) { p.block(styled.Line{}, text) }

// Labelled prints a text after a label, with its later lines indented.
func (p *Printer) Labelled(label, text string) { p.block(muted(label+"  "), text) }

// Blank prints an empty line.
func (p *Printer) Blank() { p.Say("") }

func (p *Printer) heading(text string) {
	p.Blank()
	p.line(styled.New(text, themes.Text.Bold()))
}

// block prints text of several lines after a label. Later lines are indented, so
// that none of them can pass for a line of Docket's own. Tabs stay tabs.
func (p *Printer) block(label styled.Line, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		_, _ = p.Out.WriteString(label.Render(p.Theme))
		for i, piece := range strings.Split(line, "\t") {
			if i > 0 {
				_ = p.Out.WriteByte('\t')
			}
			_, _ = p.Out.WriteString(styled.Safe(piece))
		}
		p.Blank()
		label = styled.Space(label.Width(), themes.Plain)
	}
}

// table prints rows in columns.
func (p *Printer) table(rows [][]styled.Line) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.Width())
		}
	}
	for _, row := range rows {
		var b styled.Builder
		for i, cell := range row[:len(row)-1] {
			if widths[i] > 0 {
				b.Append(cell.Fit(widths[i] + 2))
			}
		}
		b.Append(row[len(row)-1])
		p.line(b.Line().TrimRight())
	}
}

// PlainTable prints rows of text in columns, under their headings.
func (p *Printer) PlainTable(headings []string, rows ...[]string) {
	lines := make([][]styled.Line, 1+len(rows))
	for _, heading := range headings {
		lines[0] = append(lines[0], muted(heading))
	}
	for i, row := range rows {
		for _, cell := range row {
			lines[i+1] = append(lines[i+1], styled.Plain(cell))
		}
	}
	p.table(lines)
}

func muted(text string) styled.Line { return styled.New(text, themes.Muted.Style()) }

// Names warns of a list of names, of which it gives the first few.
func (p *Printer) Names(lead string, names []string) {
	const most = 20
	if n := len(names); n > most {
		names = append(names[:most:most], fmt.Sprintf("and %d more", n-most))
	}
	if len(names) > 0 {
		p.line(styled.New("! "+lead+strings.Join(names, ", "), themes.Warning.Style()))
	}
}
