package editpage

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"
)

// header says what is asked, and whether anything is wrong.
func (p *Page) header(height int) []styled.Line {
	width := p.width - 2
	lines := []styled.Line{kit.Title(p.item, width)}
	var warnings []styled.Line
	for _, concern := range p.warnings() {
		warnings = append(warnings, concern.Wrap(width)...)
	}
	if len(warnings) == 0 {
		warnings = []styled.Line{kit.Marked("✓", themes.Good, "Nothing stands in the way")}
	}
	most := max(2, height/6)
	if len(warnings) <= most {
		warnings = p.withCounts(warnings, width)
	}
	lines = append(lines, kit.LimitRows(warnings, most, width+1, keymap.Details.Key()+": more")...)
	for i := range lines {
		lines[i] = kit.Pad(lines[i])
	}
	return lines
}

// withCounts puts the count of figures and the checks that passed beside the first
// concern that has room. The figures get a line of their own before they give way.
func (p *Page) withCounts(warnings []styled.Line, width int) []styled.Line {
	count := p.figureCount(false)
	var tallies []styled.Line
	for _, passed := range append(p.passedChecks(), styled.Line{}) {
		tallies = append(tallies, styled.Join(count, passed))
	}
	for _, tally := range append(tallies, p.figureCount(true)) {
		if i := slices.IndexFunc(warnings, func(line styled.Line) bool { return line.Width()+tally.Width()+2 <= width }); i >= 0 {
			warnings[i] = styled.Spread(warnings[i], tally, width)
			return warnings
		}
	}
	if count.Width() > 0 {
		warnings = append(warnings, count)
	}
	return warnings
}

// warnings are a line for each thing that the reviewer must know before the diff.
func (p *Page) warnings() []styled.Line {
	var lines []styled.Line
	if p.inRound() {
		lines = append(lines, kit.Marked("◐", themes.Accent, p.roundNotice()))
	}
	for _, b := range p.item.Obstacles() {
		lines = append(lines, kit.Marked("!", themes.Warning, "Blocked: "+kit.OneLine(b.Message)))
	}
	if cautions := p.item.Cautions(); len(cautions) > 0 {
		line := kit.Marked("!", themes.Warning, "Look out: "+cautions[0])
		for _, caution := range cautions[1:] {
			line = line.Add("; "+caution, themes.Warning.Style())
		}
		lines = append(lines, line)
	}
	if ids := p.item.Overlaps; len(ids) > 0 {
		lines = append(lines, kit.Marked("!", themes.Changed, "Also changed by "+strings.Join(ids, ", ")+": whichever you approve second will need a merge"))
	}
	if p.offersReapply() {
		lines = append(lines, kit.Marked("→", themes.Accent, "Press "+keymap.Reapply.Key()+" to make the same changes in the original, and keep what was lost"))
	}
	if left := p.item.LeftOut; len(left) > 0 {
		lines = append(lines, kit.Marked("!", themes.Changed, fmt.Sprintf("Reapplied, with %s of the saved file left out. %s says which", phrase.Plural(len(left), "change"), keymap.Details.Key())))
	}
	if whole := p.item.CombinedInto; whole != "" {
		lines = append(lines, kit.Marked("→", themes.Changed, "It is part of "+whole+", which shows what is written"))
	}
	if s := p.item.Submission; s != nil {
		for _, b := range s.Overridden {
			lines = append(lines, kit.Marked("!", themes.Warning, "Overridden: "+kit.OneLine(b.Message)))
		}
	}
	for _, r := range p.item.Reworks {
		if r.Kind == "combine" {
			lines = append(lines, kit.Marked("←", themes.Changed, fmt.Sprintf("%s %s; its verdict is theirs", r.By, r.What)))
		} else if r.Rev == p.item.Rev {
			lines = append(lines, kit.Marked("←", themes.Changed, fmt.Sprintf("In this revision, %s %s", r.By, r.What)))
		}
	}
	if len(p.item.Withheld) > 0 {
		lines = append(lines, kit.Marked("?", themes.Changed, "The agent could not see: "+strings.Join(p.item.Withheld, "; ")))
	}
	if line, decided := kit.LastVerdict(p.item); decided {
		lines = append(lines, line)
	}
	return lines
}

// passedChecks returns them by name, and as a count for where that does not fit.
func (p *Page) passedChecks() []styled.Line {
	var b styled.Builder
	count := 0
	for _, check := range p.item.Checks {
		if check.Status == stored.CheckPass {
			b.Add("  ✓ ", themes.Good.Style())
			b.Add(check.Name, themes.Muted.Style())
			count++
		}
	}
	return []styled.Line{b.Line(), styled.New("  ✓ ", themes.Good.Style()).Add(phrase.Plural(count, "check")+" passed", themes.Muted.Style())}
}

// details is all that the header and the rows above the diff may have cut short.
func (p *Page) details(width int) []styled.Line {
	it := p.item
	lines := styled.Paragraphs(it.Summary, themes.Text.Bold(), width)
	lines = append(lines, kit.Muted(fmt.Sprintf("Revision %d by %s, for the task %s, %s. Workspace state then: %s.",
		it.Rev, it.Agent, it.Task, kit.Ago(p.env.Desk.Now(), it.Updated), it.BaseState.Short())).Wrap(width)...)
	lines = append(lines, kit.Section("In the way", obstacleLines(it, width))...)
	lines = append(lines, kit.Section("Look out", cautionLines(it, width))...)
	if len(it.Withheld) > 0 {
		lines = append(lines, kit.Section("The agent could not see", styled.Paragraphs(strings.Join(it.Withheld, "\n"), themes.Style{}, width))...)
	}
	var left []styled.Line
	for _, l := range it.LeftOut {
		left = append(left, kit.WrapTextBeside(kit.Muted("• "), place.Name(l.Path, l.Locator)+": "+l.Why, width)...)
	}
	lines = append(lines, kit.Section("Left out when it was reapplied", left)...)
	var checks []styled.Line
	const nameWidth = len("no-hidden-content")
	for _, check := range it.Checks {
		name := fmt.Sprintf("%-*s  ", nameWidth, check.Name)
		label, detail := kit.Marked("✓", themes.Good, name), check.Detail
		if check.Status != stored.CheckPass {
			label, detail = kit.Marked("!", themes.Warning, name), check.Outcome()+": "+detail
		}
		checks = append(checks, kit.WrapTextBeside(label, detail, width)...)
	}
	lines = append(lines, kit.Section("Checks", checks)...)
	lines = append(lines, kit.Section("Figures: a match is not a proof", p.figureDetails(width))...)
	if v := it.Verdict; v != nil {
		lines = append(lines, kit.Section(v.Words(), styled.Paragraphs(v.Note, themes.Style{}, width))...)
	}
	var files []styled.Line
	for _, f := range p.whole {
		files = append(files, f.summary(width)...)
		if f.view != nil {
			for _, line := range diffview.Asides(f.diff.Diff) {
				files = append(files, kit.WrapBeside(styled.Plain("  "), line, width)...)
			}
		}
	}
	return append(lines, kit.Section("Files", files)...)
}

func obstacleLines(it *item.Item, width int) []styled.Line {
	var lines []styled.Line
	for _, b := range it.Obstacles() {
		lines = append(lines, kit.WrapTextBeside(styled.New("! ", themes.Warning.Bold()), b.Message, width)...)
	}
	return lines
}

func cautionLines(it *item.Item, width int) []styled.Line {
	var lines []styled.Line
	for _, caution := range it.Cautions() {
		lines = append(lines, kit.WrapTextBeside(styled.New("! ", themes.Warning.Bold()), diffview.Sentence(caution), width)...)
	}
	return lines
}
