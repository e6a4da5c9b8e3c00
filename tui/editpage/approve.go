package editpage

import (
	"fmt"
	"slices"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Approve implements kit.Page. The approval names the item as it stands when the
// dialog opens, so whatever moves after that refuses it.
func (p *Page) Approve(done func(*item.Item) tea.Cmd) tea.Cmd {
	it, desk := p.item, p.env.Desk
	if i := slices.IndexFunc(it.Obstacles(), func(b stored.Blocker) bool { return !b.Kind.Overridable() }); i >= 0 {
		return p.env.Warn("This cannot be approved: " + it.Obstacles()[i].Message + ". " + blockerAdvice(it.Obstacles()[i]))
	}
	form := &kit.Form{Env: p.env, Title: fmt.Sprintf("Approve %s, revision %d", it.ID, it.Rev), Verb: "approve", MustScrollToEnd: true}
	if len(it.Obstacles()) > 0 {
		form.Input, form.Verb = kit.NewInput("Reason:", ""), "approve anyway"
	}
	form.Body = func(width int) []styled.Line { return p.approvalLines(it, width) }
	form.Submit = func(reason string) tea.Cmd {
		switch {
		case slices.ContainsFunc(p.whole, (*file).waiting):
			form.Problem = "Some files are still being compared. Press Enter again when they are done."
		case form.Input != nil && reason == "":
			form.Problem = "Say why this may go ahead. The reason is kept with the approval."
		default:
			approval := item.Approval{ID: it.ID, Rev: it.Rev, Saw: it.Saw, Override: reason, Comments: p.notes.Copy().Comments}
			return kit.Commit(form, "Writing…", func() (*item.Item, error) { return desk.Approve(approval) }, done)
		}
		return nil
	}
	return p.env.Open(form)
}

func blockerAdvice(b stored.Blocker) string {
	if b.Kind == stored.WaitsFor {
		return "Decide on " + b.Edit + " first."
	}
	return fmt.Sprintf("Merge it with %s, send it back with %s, or reject it with %s.", keymap.Rebase.Key(), keymap.SendBack.Key(), keymap.Reject.Key())
}

// approvalLines has the doubts first, since a long list of files may scroll.
func (p *Page) approvalLines(it *item.Item, width int) []styled.Line {
	var written, unseen []styled.Line
	for _, f := range p.whole {
		written = append(written, f.summary(width)...)
		switch {
		case f.err != nil:
			unseen = append(unseen, kit.WrapTextBeside(styled.New("? ", themes.Warning.Bold()), f.change.Path+" could not be compared: "+f.err.Error(), width)...)
		case f.waiting():
			unseen = append(unseen, kit.Muted(p.env.Spinner()+" "+f.change.Path+" is still being compared…"))
		default:
			for _, note := range diffview.Notes(f.diff.Diff) {
				written = append(written, kit.WrapBeside(styled.Plain("  "), note, width)...)
			}
			for _, line := range diffview.Unseen(f.diff.Diff) {
				if f.diff.Warning == "" {
					line = styled.Join(line, kit.Muted(" in "+f.change.Path))
				}
				unseen = append(unseen, line.Wrap(width)...)
			}
		}
	}
	lines := kit.LimitRows(styled.Paragraphs(kit.OneLine(it.Summary), themes.Style{}, width), 2, width, "…")
	lines = append(lines, kit.Section("In the way", obstacleLines(it, width))...)
	lines = append(lines, kit.Section("Look out", cautionLines(it, width))...)
	lines = append(lines, kit.Section("Figures not traced", p.untracedLines(it, width))...)
	lines = append(lines, p.missedLines(width)...)
	lines = append(lines, kit.Section("Changed, but not compared", unseen)...)
	lines = append(lines, kit.Section("This writes "+phrase.Plural(len(p.whole), "file"), written)...)
	if n := len(p.notes.Comments); n > 0 {
		lines = append(lines, styled.Line{}, kit.Muted(phrase.Plural(n, "comment")+" will go to "+it.Agent+" with the approval."))
	}
	return lines
}
