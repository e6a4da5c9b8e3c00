package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers"
	"docket/themes"
)

// item prints an item in full.
func (p *printer) item(item *item.Item) {
	p.itemHead(item)
	if item.Draft != nil {
		p.draft(item.Draft)
	}
	if item.Call != nil {
		p.call(item)
	}
	if item.Edit == nil {
		return
	}
	if len(item.Evidence) > 0 {
		p.heading("Evidence")
		p.evidence(item.Evidence)
	}
	p.figures(item)
	p.comments(item.Comments)
	if s := item.Submission; s != nil {
		p.heading("Submission")
		p.sayf("  evidence state %s, staged state %s, submitted state %s", s.EvidenceState.Short(), s.StagedState.Short(), s.SubmittedState.Short())
		for _, blocker := range s.Overridden {
			p.sayf("  overridden %s: %s", blocker.Kind, blocker.Message)
		}
	}
	p.blank()
	const agentBytes = 36_000
	if !p.diffs(item.Files, p.defaultOptions(), func() bool { return p.forAgent && p.written > agentBytes }) {
		p.sayf("… the rest does not fit in one answer: %s", p.command("diff", item.ID, "--rev", strconv.Itoa(item.Rev)))
	}
}

func (p *printer) itemHead(item *item.Item) {
	p.block(styled.New(fmt.Sprintf("%s rev %d  ", item.ID, item.Rev), themes.Accent.Bold()), item.Summary)
	facts := fmt.Sprintf("%s · %s · task %s", item.Status, item.Agent, item.Task)
	if item.Edit != nil && item.LatestRev != item.Rev {
		facts += fmt.Sprintf(" · replaced by revision %d", item.LatestRev)
	}
	p.line(muted(facts))
	for _, blocker := range item.Obstacles() {
		p.line(styled.New("! "+string(blocker.Kind)+": ", themes.Warning.Bold()).Add(blocker.Message, themes.Style{}))
	}
	if item.Edit != nil {
		p.checks(item.Checks)
		p.names("Kept from agents: ", item.Withheld)
		p.reverted(item)
		p.reworks(item)
	}
	p.names("These also change its files, and the later one will need a rebase: ", item.Overlaps)
	for _, caution := range item.Cautions() {
		p.line(styled.New("! Look out: "+caution, themes.Warning.Style()))
	}
	if v := item.Verdict; v != nil {
		label := v.Words()
		if v.Note != "" {
			label += ": "
		}
		p.block(styled.Plain(label), v.Note)
	}
}

// checks prints those that passed in silence on one line, and what the others said
// where the blockers have not.
func (p *printer) checks(checks []stored.Check) {
	var passed []string
	for _, check := range checks {
		switch {
		case check.Status == stored.CheckPass && check.Detail == "":
			passed = append(passed, "✓ "+check.Name)
		case check.Status == stored.CheckPass:
			p.block(styled.New("✓ "+check.Name+"  ", themes.Good.Style()), check.Detail)
		case strings.Count(check.Detail, "\n") > 1:
			p.block(styled.New("! "+check.Name+"  ", themes.Warning.Style()), check.Detail)
		}
	}
	if len(passed) > 0 {
		p.line(styled.New(strings.Join(passed, "  "), themes.Good.Style()))
	}
}

func (p *printer) figures(item *item.Item) {
	const most = 10
	if r := item.Figures; r != nil && r.Summary() != "" {
		p.heading(r.Summary())
		doubtful := item.DoubtfulFigures()
		for _, f := range doubtful[:min(most, len(doubtful))] {
			p.line(styled.New("  ? "+item.FigureWords(f), themes.Changed.Style()))
		}
		if more := r.Near + r.Unsourced - most; more > 0 {
			p.sayf("  … and %d more", more)
		}
		for _, sentence := range r.LeftOut {
			p.line(muted("  " + sentence))
		}
	}
	if len(item.Uncited) > 0 {
		p.heading("Read, and not cited")
	}
	for _, r := range item.Uncited {
		p.say("  " + r.Cite)
	}
}

func (p *printer) reworks(item *item.Item) {
	for _, r := range item.Reworks {
		p.line(styled.New(fmt.Sprintf("In revision %d, %s %s.", r.Rev, r.By, r.What), themes.Changed.Style()))
	}
}

// stoppedItem prints as much of an item as the outcome calls for.
func (p *printer) stoppedItem(outcome string, item *item.Item) {
	switch {
	case outcome == stop.OutcomeBlocked:
		p.blank()
		p.item(item)
	case item.Draft != nil && item.Arrivals != nil && outcome == stop.OutcomeRefused:
		p.arrivals(item.Room, *item.Arrivals)
	case item.Edit != nil && outcome != stop.OutcomeWaiting && !item.Status.Waiting():
		p.latestComments(item)
	}
}

func (p *printer) latestComments(item *item.Item) {
	p.comments(slices.DeleteFunc(slices.Clone(item.Comments), func(c stored.Comment) bool { return c.Rev != item.Rev }))
}

func (p *printer) comments(comments []stored.Comment) {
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

func (p *printer) evidence(list []item.Evidence) {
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

func (p *printer) defaultOptions() view.Options {
	const splitFrom = 110
	return view.Options{Split: p.width >= splitFrom, Wrap: true}
}

func fileTitle(f item.FileDiff) styled.Line {
	mark, ink := diffview.StatusMark(f.Status)
	name := f.Path
	if f.From != "" {
		name = f.From + " → " + f.Path
	}
	return styled.New(mark+" ", ink.Bold()).Add(name, themes.Text.Bold())
}

// diffs prints each file's changes, and reports false if full cut them short.
func (p *printer) diffs(files []item.FileDiff, options view.Options, full func() bool) bool {
	for i, f := range files {
		if i > 0 {
			p.blank()
		}
		p.line(styled.Join(fileTitle(f), muted("  "+string(f.Status)+"  "+f.Hashes()+"  "), diffview.Stat(f.Diff)))
		for _, note := range diffview.Notes(f.Diff) {
			p.line(note)
		}
		if !f.Diff.Identical && (f.Diff.Content == nil || f.Diff.Content.Stat().Total() > 0) {
			for line := range diffview.New(f.Diff, string(f.Before), string(f.After)).Print(p.width, options) {
				if full() {
					return false
				}
				p.line(line)
			}
		}
		if f.Diff.Content != nil {
			for _, part := range diffview.Unseen(f.Diff) {
				p.line(part)
			}
		}
	}
	return true
}

// stat prints a line for each file.
func (p *printer) stat(files []item.FileDiff) {
	rows := make([][]styled.Line, len(files))
	for i, f := range files {
		rows[i] = []styled.Line{fileTitle(f), muted(string(f.Status)), diffview.Stat(f.Diff)}
	}
	p.table(rows)
}

func (p *printer) items(items []*item.Item) {
	const summaryCells = 70
	rows := make([][]styled.Line, len(items))
	for i, item := range items {
		status := styled.Plain(string(item.Status))
		if item.Draft != nil {
			status = status.Add(" in #"+item.Room, themes.Style{})
		}
		var kinds []string
		if item.Call != nil {
			if kinds = policy.Names(item.Rules); item.Count > 1 {
				status = status.Add(fmt.Sprintf(" ×%d", item.Count), themes.Style{})
			}
		}
		for _, blocker := range item.Obstacles() {
			if !slices.Contains(kinds, string(blocker.Kind)) {
				kinds = append(kinds, string(blocker.Kind))
			}
		}
		if len(kinds) > 0 {
			status = status.Add(" ! "+strings.Join(kinds, ", "), themes.Warning.Style())
		}
		rows[i] = []styled.Line{
			styled.New(item.ID, themes.Accent.Bold()), muted(fmt.Sprintf("rev %d", item.Rev)), muted(item.Agent), status,
			styled.Plain(parsers.Prefix(item.Summary, 8*summaryCells)).Truncate(summaryCells),
		}
	}
	p.table(rows)
}
