package print

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core/edit"
	"docket/core/figures"
	"docket/core/item"
	"docket/core/place"
	"docket/core/policy"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/parsers"
	"docket/themes"
)

// Item prints an item in full.
func (p *Printer) Item(it *item.Item) {
	p.itemHead(it)
	if it.Draft != nil {
		p.draft(it.Draft)
	}
	if it.Call != nil {
		p.call(it)
	}
	if it.Edit == nil {
		return
	}
	if len(it.Evidence) > 0 {
		p.heading("Evidence")
		p.Evidence(it.Evidence)
	}
	p.figures(it)
	p.comments(it.Comments)
	if s := it.Submission; s != nil {
		p.heading("Submission")
		p.Sayf("  evidence state %s, staged state %s, submitted state %s", s.EvidenceState.Short(), s.StagedState.Short(), s.SubmittedState.Short())
		for _, blocker := range s.Overridden {
			p.Sayf("  overridden %s: %s", blocker.Kind, blocker.Message)
		}
	}
	p.Blank()
	const agentBytes = 36_000
	if !p.Diffs(it.Files, p.DefaultOptions(), func() bool { return p.ForAgent && p.written > agentBytes }) {
		p.Sayf("… the rest does not fit in one answer: %s", p.Command("diff", it.ID, "--rev", strconv.Itoa(it.Rev)))
	}
}

func (p *Printer) itemHead(it *item.Item) {
	p.block(styled.New(fmt.Sprintf("%s rev %d  ", it.ID, it.Rev), themes.Accent.Bold()), it.Summary)
	facts := fmt.Sprintf("%s · %s · task %s", it.Status, it.Agent, it.Task)
	if it.Edit != nil && it.LatestRev != it.Rev {
		facts += fmt.Sprintf(" · replaced by revision %d", it.LatestRev)
	}
	p.Hint(facts)
	for _, blocker := range it.Obstacles() {
		p.line(styled.New("! "+string(blocker.Kind)+": ", themes.Warning.Bold()).Add(blocker.Message, themes.Style{}))
	}
	if it.Edit != nil {
		p.checks(it.Checks)
		p.Names("Kept from agents: ", it.Withheld)
		p.reverted(it)
		p.reworks(it)
		for _, l := range it.LeftOut {
			p.line(styled.New("Left out, "+map[bool]string{true: "in ", false: "at "}[l.Locator == ""]+place.Name(l.Path, l.Locator)+": ", themes.Changed.Style()).Add(l.Why, themes.Style{}))
		}
	}
	if it.CombinedInto != "" {
		p.Sayf("It is part of %s, whose verdict is its own. What that writes: %s", it.CombinedInto, p.Command("show", it.CombinedInto))
	}
	p.Names("These also change its files, and the later one will need a rebase: ", it.Overlaps)
	if len(it.Overlaps) > 0 && !p.ForAgent && it.Combines == nil && it.CombinedInto == "" {
		p.Hint("To give them one verdict: " + p.Command(append([]string{"combine", it.ID}, it.Overlaps...)...))
	}
	for _, caution := range it.Cautions() {
		p.warn("Look out: " + caution)
	}
	if v := it.Verdict; v != nil {
		label := v.Words()
		if v.Note != "" {
			label += ": "
		}
		p.block(styled.Plain(label), v.Note)
	}
}

// checks prints those that passed with what each covered, several to a line if that
// is short, and what the others said where the blockers have not.
func (p *Printer) checks(checks []stored.Check) {
	const short, perLine = 28, 2
	var passed, covered []string
	for _, check := range checks {
		switch {
		case check.Status == stored.CheckPass && len(check.Detail) <= short && !strings.Contains(check.Detail, "\n"):
			passed, covered = append(passed, "✓ "+check.Name), append(covered, check.Detail)
		case check.Status == stored.CheckPass:
			p.block(styled.New("✓ "+check.Name+"  ", themes.Good.Style()), check.Detail)
		case strings.Count(check.Detail, "\n") > 1:
			p.block(styled.New("! "+check.Name+"  ", themes.Warning.Style()), check.Detail)
		}
	}
	var b styled.Builder
	for i, name := range passed {
		b.Add(name, themes.Good.Style())
		if covered[i] != "" {
			b.Add(" ("+covered[i]+")", themes.Muted.Style())
		}
		if i%perLine < perLine-1 && i < len(passed)-1 {
			b.Add("  ", themes.Style{})
			continue
		}
		p.line(b.Line())
		b = styled.Builder{}
	}
}

func (p *Printer) figures(it *item.Item) {
	const most = 10
	if r := it.Figures; r != nil && r.Summary() != "" {
		p.heading(r.Summary())
		shown := r.Ranked()[:min(most, r.Total()-r.Traced, len(r.Figures))]
		for _, f := range shown {
			switch f.Status {
			case figures.Computed:
				p.line(styled.Plain("  = " + it.FigureWords(f)))
			case figures.Doubtful:
				p.line(styled.New("  ! "+it.FigureWords(f), themes.Warning.Style()))
			default:
				p.line(styled.New("  ? "+it.FigureWords(f), themes.Changed.Style()))
			}
		}
		if more := r.Total() - r.Traced - len(shown); more > 0 {
			p.Sayf("  … and %d more", more)
		}
		for _, sentence := range r.LeftOut {
			p.Hint("  " + sentence)
		}
	}
	if len(it.Uncited) > 0 {
		p.heading("Read, and not cited")
	}
	for _, r := range it.Uncited {
		p.Say("  " + r.Cite)
	}
}

func (p *Printer) reworks(it *item.Item) {
	for _, r := range it.Reworks {
		p.line(styled.New(fmt.Sprintf("In revision %d, %s %s.", r.Rev, r.By, r.What), themes.Changed.Style()))
	}
}

func (p *Printer) comments(comments []stored.Comment) {
	if len(comments) > 0 {
		p.heading("Comments")
	}
	for _, c := range comments {
		head := styled.New("  "+c.Cite, themes.Accent.Style()).Add("  "+parsers.Prefix(c.Quote, 80), themes.Muted.Style()).TrimRight()
		if c.Now != nil {
			head = head.Add("  ("+strings.TrimSuffix(c.Fate()+": "+c.Now.Locator, ": ")+")", themes.Changed.Style())
		}
		p.line(head)
		p.block(styled.Plain("    "+c.By+": "), c.Text)
	}
}

// Evidence prints citations, with how each stands.
func (p *Printer) Evidence(list []item.Evidence) {
	const shown = 300
	quote := func(label, text string) {
		if len(text) > shown {
			text = parsers.Prefix(text, shown) + "…"
		}
		if text != "" {
			p.block(muted("      "+label), text)
		}
	}
	for _, ev := range list {
		mark, ink := "✓", themes.Good
		if ev.Blocks {
			mark, ink = "!", themes.Warning
		}
		line := styled.New(fmt.Sprintf("  %s %-6s ", mark, ev.Freshness), ink.Bold()).Add(ev.Cite, themes.Style{})
		if ev.Now != nil {
			line = line.Add("  now "+ev.Now.Cite, themes.Muted.Style())
		}
		p.line(line)
		if then, now, changed := ev.ThenAndNow(); changed {
			quote("then  ", then)
			quote("now   ", cmp.Or(now, "(empty)"))
		} else {
			quote("", ev.Text)
		}
	}
}

// Items prints a line for each item.
func (p *Printer) Items(items []*item.Item) {
	const summaryCells = 70
	rows := make([][]styled.Line, len(items))
	for i, it := range items {
		status := styled.Plain(string(it.Status))
		if it.Draft != nil {
			status = status.Add(" in #"+it.Room, themes.Style{})
		}
		if it.CombinedInto != "" {
			status = status.Add(" in "+it.CombinedInto, themes.Style{})
		}
		var kinds []string
		if it.Call != nil {
			kinds = policy.Names(it.Rules)
			if it.Count > 1 {
				status = status.Add(fmt.Sprintf(" ×%d", it.Count), themes.Style{})
			}
		}
		for _, blocker := range it.Obstacles() {
			if !slices.Contains(kinds, string(blocker.Kind)) {
				kinds = append(kinds, string(blocker.Kind))
			}
		}
		if len(kinds) > 0 {
			status = status.Add(" ! "+strings.Join(kinds, ", "), themes.Warning.Style())
		}
		rows[i] = []styled.Line{
			styled.New(it.ID, themes.Accent.Bold()), muted(fmt.Sprintf("rev %d", it.Rev)), muted(it.Agent), status,
			styled.Plain(parsers.Prefix(it.Summary, 8*summaryCells)).Truncate(summaryCells),
		}
	}
	p.table(rows)
}

func (p *Printer) reverted(it *item.Item) {
	for _, sentence := range it.SinceApproval()[:len(it.Reverted)] {
		p.line(styled.New("! reverted: ", themes.Warning.Bold()).Add(sentence, themes.Style{}))
	}
}

// Staged prints an edit that was just staged.
func (p *Printer) Staged(it *item.Item) {
	if it.Repeated {
		p.Sayf("This edit, or its key, was staged before as %s. Nothing new was stored.", it.ID)
	} else {
		p.Sayf("Staged as %s. Nothing is written until a reviewer approves it.", it.ID)
	}
	p.Blank()
	p.Item(it)
	if it.Status.Waiting() {
		p.Blank()
		p.Sayf("Next: %s", p.Command("wait", it.ID))
	}
}

// Impact prints the edits that relied on what has changed in a file.
func (p *Printer) Impact(impact edit.Impact) {
	if len(impact.Edits) == 0 {
		p.Sayf("No waiting or approved edit relied on anything that has changed in %s.", impact.Path)
	}
	for _, it := range impact.Edits {
		p.Items([]*item.Item{it})
		p.reverted(it)
		p.Evidence(it.Evidence)
	}
}
