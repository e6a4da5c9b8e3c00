package editpage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"docket/core/figures"
	"docket/core/item"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// An entry of the pane below the diff is a citation, a figure that is not traced, a comment,
// or something that was read and not cited.
type entry struct {
	// index is the citation's place among the edit's.
	index    int
	evidence *item.Evidence
	figure   *figures.Figure
	uncited  *item.Reference
	comment  *stored.Comment
	unsent   bool
}

// entries has what blocks first, so that it is in view however small the pane.
func (p *Page) entries() []entry {
	var blocking, rest []entry
	for i, ev := range p.item.Evidence {
		if ev.Blocks {
			blocking = append(blocking, entry{index: i, evidence: &p.item.Evidence[i]})
		} else {
			rest = append(rest, entry{index: i, evidence: &p.item.Evidence[i]})
		}
	}
	for _, f := range p.listedFigures() {
		rest = append(rest, entry{figure: &f})
	}
	// In a later round, what was asked for comes before the evidence that was seen before.
	all := slices.Concat(blocking, p.comments(), rest)
	if len(p.item.Comments) == 0 {
		all = slices.Concat(blocking, rest, p.comments())
	}
	for _, r := range p.item.Uncited {
		all = append(all, entry{uncited: &r})
	}
	return all
}

func (p *Page) entry() entry {
	entries := p.entries()
	if len(entries) == 0 {
		return entry{}
	}
	return entries[min(p.evidence.Index(), len(entries)-1)]
}

func (p *Page) fillEvidence() {
	entries := p.entries()
	p.inEvidence = p.inEvidence && len(entries) > 0
	listed, here, firstHighlighted := make([]kit.Entry, len(entries)), p.figuresHere(), ""
	width := p.width - kit.ListGutter
	for i, e := range entries {
		key := strconv.Itoa(i)
		if e.evidence != nil {
			key = e.evidence.Cite
		}
		var lines []styled.Line
		matches, highlighted := e.figureMatches(here)
		switch open := p.inEvidence && i == p.evidence.Index(); {
		case e.comment != nil:
			lines = commentLines(e, width, open)
		case e.figure != nil && open:
			lines = p.figureLine(*e.figure).Wrap(width)
		case e.figure != nil:
			lines = []styled.Line{p.figureLine(*e.figure)}
		case e.uncited != nil:
			lines = []styled.Line{kit.Muted("· read, and not cited: " + e.uncited.Path + "  @" + e.uncited.Hash.Short())}
		case highlighted && e.evidence.Freshness != stored.Stale:
			lines = []styled.Line{matchLine(e.evidence, matches)}
		case open:
			lines = p.openEvidenceLines(e.evidence, width)
		default:
			lines = evidenceLines(e.evidence, width)
		}
		if highlighted {
			lines[0], firstHighlighted = kit.Highlighted(lines[0], width, false), cmp.Or(firstHighlighted, key)
		}
		listed[i] = kit.Entry{Key: key, Height: len(lines), Draw: func(int) []styled.Line { return lines }}
	}
	if !p.inEvidence {
		p.evidence = kit.List{} // At rest it shows its top, where a new blocker is, or else what is highlighted.
	}
	p.evidence.Set(listed)
	p.evidence.Select(firstHighlighted)
}

func (p *Page) evidenceRule(focused bool) kit.Row {
	title := kit.PaneTitle(fmt.Sprintf("Evidence %d", len(p.item.Evidence)), focused)
	if len(p.item.Evidence) == 0 {
		title = kit.PaneTitle("No evidence is cited", focused)
	}
	if p.notes == nil && len(p.item.Evidence) > 0 {
		title = styled.Join(title, kit.Muted(", as it stood then"))
	}
	if n := len(p.comments()); n > 0 {
		title = styled.Join(title, kit.Muted(" · "), kit.PaneTitle(fmt.Sprintf("Comments %d", n), focused))
	}
	more := styled.Line{}
	if p.evidence.Rows() > p.evidenceRows && !focused {
		more = kit.Muted(keymap.NextPane.Key() + ": more")
	}
	return kit.Rule(title, more, p.width)
}

// source is a citation's freshness, place and hash.
func source(ev *item.Evidence) styled.Line {
	mark, ink := "✓", themes.Good
	if ev.Blocks {
		mark, ink = "!", themes.Warning
	}
	line := styled.New(fmt.Sprintf("%s %-6s ", mark, ev.Freshness), ink.Bold()).Add(ev.Path+"  ", themes.Style{})
	if ev.Locator != "" {
		line = line.Add(ev.Locator+"  ", themes.Accent.Style())
	}
	return line.Add("@"+ev.Hash.Short()+"  ", themes.Muted.Style())
}

// evidenceLines is a citation at rest: one row, or more where then and now need them.
func evidenceLines(ev *item.Evidence, width int) []styled.Line {
	head := source(ev)
	then, now, stale := ev.ThenAndNow()
	if !stale {
		text := styled.Plain(kit.OneLine(ev.Text))
		if ev.Text != "" {
			text = styled.Join(kit.Muted("“"), text, kit.Muted("”"))
		}
		return []styled.Line{styled.Join(head, text)}
	}
	a, b := diffview.Contrast(kit.OneLine(then), kit.OneLine(cmp.Or(now, "(empty)")))
	a, b = styled.Join(kit.Muted("then "), a), styled.Join(kit.Muted("now "), b, kit.Muted("  @"+ev.Now.Hash.Short()))
	gap := styled.Plain("   ")
	if both := styled.Join(a, gap, b); head.Width()+both.Width() <= width {
		return []styled.Line{styled.Join(head, both)}
	} else if both.Width()+2 <= width {
		return []styled.Line{head, kit.Pad(kit.Pad(both))}
	}
	return []styled.Line{head, kit.Pad(kit.Pad(a)), styled.Join(gap, b)}
}

// openEvidenceLines is the citation under the cursor, with its text and where it came from.
func (p *Page) openEvidenceLines(ev *item.Evidence, width int) []styled.Line {
	const textRows = 3
	more := keymap.Enter.Key() + ": all"
	lines := []styled.Line{source(ev)}
	if then, now, stale := ev.ThenAndNow(); stale {
		a, b := diffview.Contrast(kit.OneLine(then), kit.OneLine(cmp.Or(now, "(empty)")))
		lines = append(lines, kit.LimitRows(kit.WrapBeside(kit.Muted("  then "), a, width), textRows, width, more)...)
		lines = append(lines, kit.LimitRows(kit.WrapBeside(kit.Muted("  now  "), b, width), textRows, width, more)...)
	} else if ev.Text != "" {
		lines = append(lines, kit.LimitRows(kit.WrapTextBeside(styled.Plain("  "), ev.Text, width), 2*textRows, width, more)...)
	}
	origin := "Cited without a reading by this agent."
	if r := ev.Read; r != nil {
		origin = fmt.Sprintf("Read by %s %s, with %s.", r.By, kit.Ago(p.env.Desk.Now(), r.At), ev.Parser)
	}
	if ev.Why != "" {
		origin += " Since then: " + ev.Why + "."
	}
	if ev.Now != nil {
		origin += " It is now " + ev.Now.Cite + "."
	}
	return append(lines, kit.WrapBeside(styled.Plain("  "), kit.Muted(origin), width)...)
}

func (p *Page) actOnEvidence(action keymap.Action) (tea.Cmd, bool) {
	e := p.entry()
	switch isMove, moved := p.evidence.Move(action); {
	case moved:
		return nil, true
	case isMove, action == keymap.Left, action == keymap.Right:
		return p.env.Say(kit.EdgeMessage(action)), true
	case action == keymap.Enter:
		return p.openEntry(), true
	case action == keymap.Copy && e.evidence != nil:
		return p.env.Copy(e.evidence.Cite), true
	case action == keymap.Copy && e.comment != nil:
		return p.env.Copy(e.comment.Cite), true
	case action == keymap.Comment && e.unsent:
		return p.askComment(e.comment.Path, e.comment.Hash, e.comment.Locator), true
	case action == keymap.Comment && e.evidence != nil:
		return p.askComment(e.evidence.Path, e.evidence.Hash, e.evidence.Locator), true
	}
	return nil, false
}

// openEntry shows the place of the entry under the cursor.
func (p *Page) openEntry() tea.Cmd {
	e := p.entry()
	if r := e.uncited; r != nil {
		return p.env.OpenSource(kit.Source{Label: "as it was read", Path: r.Path, Hash: r.Hash})
	}
	if e.figure != nil {
		if p.inEvidence = !p.goToFigure(e.figure); p.inEvidence {
			return p.env.Say("That place is not on screen")
		}
		return nil
	}
	if c := e.comment; c != nil {
		if p.goToComment(c) {
			p.inEvidence = false
			return nil
		}
		return p.env.OpenSource(kit.Source{Label: "as commented on", Path: c.Path, Hash: c.Hash, Locator: c.Locator})
	}
	sources := []kit.Source{{Label: "as it was read", Path: e.evidence.Path, Hash: e.evidence.Hash, Locator: e.evidence.Locator}}
	if now := e.evidence.Now; now != nil {
		sources = append(sources, kit.Source{Label: "as it is now", Path: now.Path, Hash: now.Hash, Locator: now.Locator})
	}
	return p.env.OpenSource(sources...)
}
