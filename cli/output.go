package cli

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"docket/core"
	"docket/core/edit"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stop"
	"docket/diffview/styled"
	"docket/themes"
)

// answer prints a value as JSON, or else calls text.
func (a *app) answer(value any, text func(*printer)) error {
	if a.json {
		return a.writeJSON(value)
	}
	text(&printer{out: a.out, theme: a.theme(), width: a.width(), command: a.commandLine, forAgent: !a.actor().Reviewer})
	return nil
}

// writeJSON also escapes what JSON allows but a terminal would act on: C1
// controls, bidi overrides and the like.
func (a *app) writeJSON(value any) error {
	data, err := reply.Marshal(value)
	if err != nil {
		return err
	}
	plain := 0
	for i := 0; i < len(data); {
		if data[i] < 0x7f {
			i++
			continue
		}
		r, size := utf8.DecodeRune(data[i:])
		if styled.ASCII() || unicode.In(r, unicode.Cc, unicode.Cf) {
			_, _ = a.out.Write(data[plain:i])
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(a.out, `\u%04x`, unit)
			}
			plain = i + size
		}
		i += size
	}
	_, _ = a.out.Write(data[plain:])
	return a.out.WriteByte('\n')
}

// A printer writes text for a person. All that it is given is made safe for a
// terminal. A failure to write is reported when the output is flushed.
type printer struct {
	out   *bufio.Writer
	theme *themes.Theme
	// width is 0 for a pipe.
	width    int
	command  func(args ...string) string
	forAgent bool
	// written counts bytes of text.
	written int
}

func (p *printer) line(line styled.Line) {
	text := line.Render(p.theme)
	p.written += len(text) + 1
	_, _ = p.out.WriteString(text)
	_ = p.out.WriteByte('\n')
}

func (p *printer) say(text string) { p.line(styled.Plain(text)) }

func (p *printer) sayf(format string, args ...any) { p.say(fmt.Sprintf(format, args...)) }

func (p *printer) blank() { p.say("") }

func (p *printer) heading(text string) {
	p.blank()
	p.line(styled.New(text, themes.Text.Bold()))
}

// block prints text of several lines after a label. Later lines are indented, so
// that none of them can pass for a line of Docket's own. Tabs stay tabs.
func (p *printer) block(label styled.Line, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		_, _ = p.out.WriteString(label.Render(p.theme))
		for i, piece := range strings.Split(line, "\t") {
			if i > 0 {
				_ = p.out.WriteByte('\t')
			}
			_, _ = p.out.WriteString(styled.Safe(piece))
		}
		p.blank()
		label = styled.Space(label.Width(), themes.Plain)
	}
}

// table prints rows in columns.
func (p *printer) table(rows [][]styled.Line) {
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

func muted(text string) styled.Line { return styled.New(text, themes.Muted.Style()) }

// stop prints the outcome first and the options last, with the answer between them.
func (p *printer) stop(stop *stop.Stop) {
	p.block(styled.New(strings.ToUpper(strings.ReplaceAll(stop.Outcome, "-", " "))+": ", themes.Warning.Bold()), stop.Reason)
	switch answer := stop.Answer.(type) {
	case *item.Item:
		p.stoppedItem(stop.Outcome, answer)
	case *edit.Clashes:
		p.clashes(answer)
	case *room.Hold:
		p.arrivals(answer.Room, answer.Arrivals)
	case *core.Acknowledged:
		p.inboxItems(answer.Items)
	case *gate.Clearance:
		p.stoppedCall(stop.Reason, answer)
	case *gate.Observed:
		p.observed(answer)
	case *edit.EvidenceList:
		p.blank()
		p.evidence(answer.Evidence)
	}
	p.heading("Options")
	for _, option := range stop.Options {
		p.line(styled.New("  "+option.Name, themes.Accent.Bold()).Add(": "+option.About, themes.Style{}))
		p.say("    " + option.Command)
	}
}
