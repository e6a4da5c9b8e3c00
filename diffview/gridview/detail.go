package gridview

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers"
	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
	"docket/parsers/sheet/formula"
	"docket/parsers/sheet/numfmt"
	"docket/themes"
)

type detailKey struct {
	page         *page
	at           griddiff.Spot
	width, lines int
}

// footer is the description of the cell under the cursor, in no more lines than there is room for.
func (m *model) footer(room int) []styled.Line {
	usual := min(room, 1+m.height/10, 3)
	key := detailKey{m.page, m.page.spot(), m.width, min(room, max(usual, m.height/2))}
	if key != m.detailFor {
		lines := m.page.describe(key.at, m.width, key.lines)
		if len(lines) > key.lines && key.lines > 0 {
			last := key.lines - 1
			lines[last] = styled.Join(lines[last], lines[last+1]).Truncate(m.width)
		}
		m.detail, m.detailFor = styled.Block(lines, m.width, min(key.lines, max(usual, len(lines)))), key
		for i := range m.detail {
			m.detail[i] = m.detail[i].On(themes.Bar)
		}
	}
	return m.detail
}

// Detail is the description of the cell under the cursor, with nothing cut.
func (m *model) Detail(width int) []styled.Line {
	const anyNumber = 1 << 20
	if m.page.empty() {
		return nil
	}
	return m.page.describe(m.page.spot(), width, anyNumber)
}

// describe says what a cell is and was, what is wrong with it, and what it feeds.
func (p *page) describe(at griddiff.Spot, width, most int) []styled.Line {
	side := p.newest(at)
	row, col, ok := p.Address(side, at)
	if !ok {
		return nil
	}
	address := styled.New(" "+formula.CellAt(row, col).String()+"  ", themes.Accent.Bold())
	indent := styled.Space(address.Width(), themes.Plain)
	body := styled.Join(p.labels(at), p.valuesWithin(at, max(40, width*max(1, most-1)/3)))
	code, feeds := p.code(at), p.dependentsLine(at)
	if code.Width() > 0 && address.Width()+body.Width()+code.Width()+3 <= width {
		body, code = styled.Join(body, styled.Plain("   "), code), styled.Line{}
	}
	lines := wrapHanging(address, body, width)
	if code.Width() > 0 {
		lines = append(lines, wrapHanging(indent, code, width)...)
	}
	if last := len(lines) - 1; lines[last].Width()+feeds.Width()+3 <= width {
		lines[last], feeds = styled.Spread(lines[last], feeds, width), styled.Line{}
	}
	lines = append(lines, p.sentences(at, width)...)
	if last := len(lines) - 1; feeds.Width() > 0 && lines[last].Width()+feeds.Width()+3 <= width {
		lines[last] = styled.Spread(lines[last], feeds, width)
	} else if feeds.Width() > 0 && len(lines) < most {
		lines = append(lines, styled.Join(indent, feeds))
	}
	return lines
}

func (p *page) sentences(at griddiff.Spot, width int) (lines []styled.Line) {
	explained := p.Explain(at)
	if m, _ := p.MarkAt(at); explained != "" {
		lines = editSentence(&griddiff.Edit{Op: doc.OpChange, Flags: m.Flags}, explained, width)
	}
	edits := slices.Concat(p.editsOver(rows, int(at.Row)), p.editsOver(cols, int(at.Col)))
	here := p.editsAt(at)
	for i := range here {
		if here[i].Worded() {
			edits = append(edits, &here[i])
		}
	}
	for _, e := range edits {
		if sentence := p.Sentence(e); explained == "" || e.Worded() || !strings.Contains(sentence, explained) {
			lines = append(lines, editSentence(e, sentence, width)...)
		}
	}
	return lines
}

// labels names a cell by its row and its column, as in "Hosting · Cost".
func (p *page) labels(at griddiff.Spot) styled.Line {
	const widest = 24
	side := p.newest(at)
	row, col, _ := p.Address(side, at)
	names := []string{p.Sheets[side].RowLabel(row, col)}
	if heading := p.Headings[side]; heading != none && row > heading {
		names = append(names, p.Sheets[side].ColumnLabel(heading, col))
	}
	var line styled.Line
	for _, name := range names {
		name = strings.Join(strings.Fields(parsers.Prefix(name, 8*widest)), " ")
		if name != "" && line.Width() > 0 {
			line = line.Add(" · ", themes.Muted.Style())
		}
		line = styled.Join(line, styled.New(name, themes.Muted.Style()).Truncate(widest))
	}
	if line.Width() == 0 {
		return line
	}
	return line.Add("  ", themes.Style{})
}

// value spells a version's cell in full, with its raw number where the format hides digits.
func (p *page) value(side int, at griddiff.Spot, raw bool) string {
	c, _ := p.Cell(side, at)
	r := p.Result(side, at)
	switch {
	case c.Empty():
		return ""
	case r.State == grid.Unknown:
		return griddiff.NeedsRecalculation
	}
	sheet := p.Sheets[side]
	shown, plain := sheet.Show(c, r.Value), r.String()
	if marked := sheet.Marked(c, shown); marked != shown {
		return oneLine(marked)
	}
	if m, _ := p.MarkAt(at); r.Kind == formula.Text && (plain == "" || plain != strings.TrimSpace(plain) || m.Flags&griddiff.FlagType != 0) {
		return "“" + oneLine(plain) + "”"
	}
	if raw && strings.ReplaceAll(shown, ",", "") != plain && shown != plain || shown == "" {
		shown = strings.TrimSpace(shown + " (" + plain + ")")
	}
	return oneLine(shown)
}

func (p *page) values(at griddiff.Spot) styled.Line { return p.valuesWithin(at, 120) }

// valuesWithin is a cell's value or, if that changed, both and the size of the change.
// Of long texts it gives some bytes from where they differ; 0 is no limit.
func (p *page) valuesWithin(at griddiff.Spot, bytes int) styled.Line {
	m, _ := p.MarkAt(at)
	then, now := p.value(before, at, false), p.value(after, at, false)
	v, w := p.Result(before, at), p.Result(after, at)
	if m.Kind == griddiff.Noted || then == now && v.Equal(w.Value) {
		return styled.Plain(p.value(p.newest(at), at, bytes > 0))
	}
	if then == now {
		then, now = p.value(before, at, true), p.value(after, at, true)
	}
	if bytes > 0 && max(len(then), len(now)) > bytes {
		then, now = parsers.Window(then, now, bytes)
	}
	inThen, inNow := align.Words(then, now)
	if m.Kind == griddiff.Derived {
		inThen, inNow = nil, nil
	}
	line := styled.Join(picked(then, inThen, themes.RemovedWord), styled.New(" → ", themes.Muted.Style()), picked(now, inNow, themes.AddedWord))
	x, wasFigure := p.Sheets[before].Book.Figure(v.Value)
	y, isFigure := p.Sheets[after].Book.Figure(w.Value)
	if c, _ := p.Cell(after, at); wasFigure && isFigure && !formula.SameNumber(x, y) {
		line = line.Add("  "+difference(x, y, p.Sheets[after].Book.Style(c.Style).Format), themes.Changed.Style())
	}
	return line
}

func picked(text string, spans []align.Span, paper themes.Paper) styled.Line {
	if text == "" {
		return styled.New("empty", themes.Muted.Style())
	}
	return view.Emphasised(text, spans, paper)
}

// difference is the size of a change, as in "+1,400 (+3.0%)".
func difference(x, y float64, format *numfmt.Format) string {
	sign, size := map[bool]string{true: "+", false: "-"}[y > x], math.Abs(y-x)
	switch {
	case format.IsDate() && size >= 1:
		return sign + grouped(size, 2) + map[bool]string{true: " day", false: " days"}[size == 1]
	case format.IsDate():
		return sign + grouped(size*24, 2) + " h"
	case strings.Contains(format.Code, "%"):
		return sign + grouped(size*100, 2) + " points"
	case x == 0 || x < 0 != (y < 0) || size/math.Abs(x) < 0.0005:
		return sign + grouped(size, 2)
	}
	return fmt.Sprintf("%s%s (%s%s%%)", sign, grouped(size, 2), sign, grouped(100*size/math.Abs(x), 1))
}

// grouped spells a size with commas and up to some decimals, or two digits of a smaller one.
func grouped(size float64, decimals int) string {
	if size < math.Pow10(1-decimals) || size >= 1e15 {
		return strconv.FormatFloat(size, 'g', 2, 64)
	}
	return message.NewPrinter(language.English).Sprint(number.Decimal(size, number.MaxFractionDigits(decimals)))
}

// code is a cell's formula or, if it was typed over, what was typed in each version.
func (p *page) code(at griddiff.Spot) styled.Line {
	_, f := p.Cell(before, at)
	_, g := p.Cell(after, at)
	if f == nil && g == nil {
		return styled.Line{}
	}
	both := p.formulas(at)
	if m, _ := p.MarkAt(at); m.Kind != griddiff.Typed {
		return both[p.newest(at)]
	}
	return styled.Join(both[before], styled.New(" → ", themes.Muted.Style()), both[after])
}

// formulas gives what was typed in each version, with the tokens that differ picked out.
func (p *page) formulas(at griddiff.Spot) (lines [2]styled.Line) {
	var tokens [2][]formula.Token
	var keys [2][]string
	for side := range lines {
		c, f := p.Cell(side, at)
		if row, _, _ := p.Address(side, at); c.Empty() {
			lines[side] = styled.New("empty", themes.Muted.Style())
		} else if f == nil {
			lines[side] = styled.Plain(oneLine(p.Sheets[side].Typed(row, c)))
		} else {
			tokens[side], keys[side] = p.Tokens(side, at)
		}
	}
	differs := [2][]bool{make([]bool, len(keys[before])), make([]bool, len(keys[after]))}
	if m, _ := p.MarkAt(at); m.Kind == griddiff.Typed && keys[before] != nil && keys[after] != nil {
		for _, h := range align.Of(keys[before], keys[after]) {
			copy(differs[before][h.A:], slices.Repeat([]bool{true}, h.ALen))
			copy(differs[after][h.B:], slices.Repeat([]bool{true}, h.BLen))
		}
	}
	for side := range lines {
		for i, t := range tokens[side] {
			style := themes.Style{Ink: tokenInks[t.Kind]}
			text := oneLine(t.Prefix + t.Text)
			token := styled.New(text, style)
			if differs[side][i] {
				token = view.Emphasised(text, []align.Span{{End: len(text)}}, view.WordPapers[side])
			}
			lines[side] = styled.Join(lines[side], token)
		}
	}
	return lines
}

var tokenInks = [formula.TableRef + 1]themes.Ink{formula.NumberToken: themes.Number, formula.TextToken: themes.String, formula.ErrorToken: themes.Danger, formula.Function: themes.Function}

// dependentsLine names the first few formulas that read a cell.
func (p *page) dependentsLine(at griddiff.Spot) styled.Line {
	const most = 3
	found := p.trace(at, true)
	if len(found) == 0 {
		return styled.Line{}
	}
	var names []string
	for _, to := range found[:min(most, len(found))] {
		names = append(names, to.From(p.Sheets[p.newest(at)]))
	}
	if len(found) > most {
		names[most-1] += fmt.Sprintf(" and %d more", len(found)-most)
	}
	return styled.New("feeds "+strings.Join(names, ", ")+" ", themes.Muted.Style())
}
