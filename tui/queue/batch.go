package queue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
)

// A batch is the summary of several edits, before they are approved together.
type batch struct {
	*Tab
	form *kit.Form
	// edits are as they stood when the summary opened: whatever moves after that refuses that one.
	edits []*item.Item
	rest  []item.Skipped
	// todo are the files still to compare, and compared has what was found in the others.
	todo     []stored.FileChange
	compared map[stored.FileChange]comparison
	began    time.Time
	tried    atomic.Int64
	stopped  atomic.Bool

	lines []styled.Line
	// drawn is the width of lines, or 0 if they are out of date.
	drawn int
}

// A comparison is what a summary keeps of a diff.
type comparison struct {
	stat            styled.Line
	unseen, flagged []styled.Line
}

// partitionPicks parts picks into the edits that can be approved together, as they stand now, and the rest.
func (t *Tab) partitionPicks(picks []*item.Item) ([]*item.Item, []item.Skipped) {
	byID := make(map[string]*item.Item, len(t.items))
	for _, it := range t.items {
		byID[it.ID] = it
	}
	var current []*item.Item
	var moved []item.Skipped
	for _, picked := range picks {
		switch now := byID[picked.ID]; {
		case now == nil:
			moved = append(moved, item.Skipped{Item: picked, Why: "it has left the queue"})
		case now.Rev != picked.Rev:
			moved = append(moved, item.Skipped{Item: picked, Why: fmt.Sprintf("revision %d arrived after you picked it", now.Rev)})
		default:
			current = append(current, now)
		}
	}
	clean, rest := item.Partition(current)
	return clean, append(moved, rest...)
}

func (t *Tab) approveAll(picks []*item.Item) tea.Cmd {
	clean, rest := t.partitionPicks(picks)
	if len(clean) == 0 {
		return t.env.Warn(fmt.Sprintf("%s: %s. No pick is ready, and %s drops them.", rest[0].Item.ID, rest[0].Why, keymap.Back.Key()))
	}
	b := &batch{Tab: t, edits: t.withNotes(clean), rest: rest, compared: map[stored.FileChange]comparison{}}
	for _, it := range b.edits {
		b.todo = append(b.todo, it.Changes...)
	}
	b.form = &kit.Form{Env: t.env, Title: "Approve " + counted(clean), Verb: "approve " + counted(clean), Body: b.body, Submit: b.submit}
	b.form.Stop = func() { b.stopped.Store(true) }
	t.env.Open(b.form)
	return b.compareMore()
}

// compareMore works out a few more diffs, for as long as the summary is open.
func (b *batch) compareMore() tea.Cmd {
	const atOnce = 16
	some, desk := b.todo[:min(atOnce, len(b.todo))], b.env.Desk
	if len(some) == 0 || !slices.Contains(b.env.Dialogs, kit.Dialog(b.form)) {
		return nil
	}
	return kit.Do(b.env, func() (found []comparison, _ error) {
		for _, change := range some {
			found = append(found, comparisonOf(desk.Files.Compare(change)))
		}
		return found, nil
	}, func(found []comparison, err error) tea.Cmd {
		for i, change := range some {
			if err != nil {
				b.compared[change] = comparisonOf(item.FileDiff{}, err)
			} else {
				b.compared[change] = found[i]
			}
		}
		if b.todo, b.drawn = b.todo[len(some):], 0; len(b.todo) == 0 {
			b.form.Problem = ""
		}
		return b.compareMore()
	})
}

func comparisonOf(diff item.FileDiff, err error) comparison {
	if err != nil {
		return comparison{unseen: []styled.Line{styled.New("? ", themes.Warning.Bold()).Add("It could not be compared: "+err.Error(), themes.Style{})}}
	}
	const listed = 3
	c, count := comparison{stat: diffview.Stat(diff.Diff), unseen: diffview.Unseen(diff.Diff)}, 0
	for change := range diff.Diff.Changes() {
		if !change.NeedsAttention() {
			continue
		}
		if count++; count <= listed {
			why := cmp.Or(change.Detail, strings.Join(change.Flags, ", "))
			c.flagged = append(c.flagged, styled.Plain(place.Name(diff.Path, change.Locator)+": "+kit.OneLine(why)))
		}
	}
	if count > listed {
		c.flagged = append(c.flagged, kit.Muted(fmt.Sprintf("and %d more in %s", count-listed, diff.Path)))
	}
	return c
}

func (b *batch) body(width int) []styled.Line {
	if b.form.Busy != "" {
		b.form.Busy = progressText(int(b.tried.Load()), len(b.edits), time.Since(b.began))
	}
	if b.drawn != width {
		b.lines, b.drawn = b.summary(width), width
	}
	return b.lines
}

// progressText says how far a run has got, and how long the rest should take.
func progressText(done, total int, elapsed time.Duration) string {
	const cells = 20
	bar := progress.New(progress.WithWidth(cells), progress.WithoutPercentage(), progress.WithColorProfile(termenv.Ascii))
	text := fmt.Sprintf("Writing %d of %d  %s", done+1, total, bar.ViewAs(float64(done)/float64(total)))
	if done > 0 && elapsed > time.Second {
		text += fmt.Sprintf("  about %d s left", 1+int(elapsed.Seconds())*(total-done)/done)
	}
	return text
}

// summary counts the doubts first, since the lists below may scroll.
func (b *batch) summary(width int) []styled.Line {
	var unlooked, unseen, flagged, untraced, written []styled.Line
	files, unlookedFiles, unseenFiles, doubtful := 0, 0, 0, 0
	for _, it := range b.edits {
		id := styled.New(it.ID+" ", themes.Accent.Bold())
		written = append(written, kit.Title(it, width))
		var paths []string
		for _, change := range it.Changes {
			if files++; !b.seen.Whole(change) {
				paths = append(paths, b.seen.Missed(change))
			}
			for _, line := range b.compared[change].unseen {
				unseen = append(unseen, kit.WrapBeside(id, styled.Join(line, kit.Muted(" in "+change.Path)), width)...)
			}
			for _, line := range b.compared[change].flagged {
				flagged = append(flagged, kit.WrapBeside(id, line, width)...)
			}
			unseenFiles += min(1, len(b.compared[change].unseen))
			written = append(written, kit.Indent(styled.Plain("   "), kit.ChangeLines(change, b.compared[change].stat, width-3))...)
		}
		for _, figure := range it.UnsupportedFigures() {
			untraced, doubtful = append(untraced, kit.WrapTextBeside(id, it.FigureWords(figure), width)...), doubtful+1
		}
		if unlookedFiles += len(paths); len(paths) > 0 {
			unlooked = append(unlooked, kit.WrapTextBeside(id, strings.Join(paths, ", "), width)...)
		}
	}
	var lines []styled.Line
	note := func(mark string, ink themes.Ink, format string, args ...any) {
		lines = append(lines, kit.Marked(mark, ink, fmt.Sprintf(format, args...)).Wrap(width)...)
	}
	if unlookedFiles > 0 {
		note("!", themes.Warning, "You have not looked at %d of %s, or only at a part.", unlookedFiles, phrase.Plural(files, "file"))
	} else {
		note("✓", themes.Good, "Every change has been on your screen.")
	}
	if unseenFiles > 0 {
		note("?", themes.Warning, "Something changed and was not compared in %s.", phrase.Plural(unseenFiles, "file"))
	}
	if len(flagged) > 0 {
		note("!", themes.Warning, "Some changes are marked for your attention.")
	}
	if doubtful > 0 {
		note("?", themes.Changed, "%s not traced to a source.", phrase.Plural(doubtful, "figure"))
	}
	if len(b.rest) > 0 {
		note("!", themes.Warning, "%d of your %d picks will not be approved.", len(b.rest), len(b.rest)+len(b.edits))
	}
	if len(b.todo) > 0 {
		note("?", themes.Muted, "%s still to compare.", phrase.Plural(len(b.todo), "file"))
	}
	return slices.Concat(lines, commentsLine(b.edits), kit.Section("Left out", skippedLines(b.rest, width)), kit.Section("You have not looked at", unlooked),
		kit.Section("Changed, but not compared", unseen), kit.Section("Marked for your attention", flagged), kit.Section("Figures not traced", untraced),
		kit.Section("This writes "+phrase.Plural(files, "file"), written))
}

// skippedLines gives a reason once for all the items in a row that have it.
func skippedLines(skipped []item.Skipped, width int) []styled.Line {
	var lines []styled.Line
	var ids []string
	for i, s := range skipped {
		if ids = append(ids, s.Item.ID); i+1 < len(skipped) && skipped[i+1].Why == s.Why {
			continue
		}
		label, why := styled.New(strings.Join(ids, ", ")+" ", themes.Accent.Bold()), styled.Plain(kit.Sentence(kit.OneLine(s.Why)))
		if label.Width() <= width/3 {
			lines = append(lines, kit.WrapBeside(label, why, width)...)
		} else {
			lines = slices.Concat(lines, why.Add(":", themes.Style{}).Wrap(width), label.Wrap(width))
		}
		ids = nil
	}
	return lines
}

func (b *batch) submit(string) tea.Cmd {
	if len(b.todo) > 0 {
		b.form.Problem = "Some files are still being compared. Press Enter again when they are done."
		return nil
	}
	type result struct {
		approved []*item.Item
		failed   []item.Skipped
	}
	desk := b.env.Desk
	b.began = time.Now()
	return kit.Commit(b.form, "Writing…", func() (r result, _ error) {
		r.approved, r.failed = desk.ApproveAll(b.edits, func(tried int) bool {
			b.tried.Store(int64(tried))
			return !b.stopped.Load()
		})
		return r, nil
	}, func(r result) tea.Cmd {
		b.report(r.approved, r.failed)
		return b.decidedAll(r.approved)
	})
}

// report says what was written. What failed stays on screen until it is closed.
func (b *batch) report(approved []*item.Item, failed []item.Skipped) {
	var ids []string
	files := 0
	for _, it := range approved {
		ids, files = append(ids, it.ID), files+len(it.Changes)
	}
	if len(failed) == 0 {
		done := fmt.Sprintf("Approved %s: %s written.", counted(approved), phrase.Plural(files, "file"))
		if len(b.rest) > 0 {
			done += fmt.Sprintf(" %d of the picks left out.", len(b.rest))
		}
		b.env.Confirm(done)
		return
	}
	b.env.Show(fmt.Sprintf("%d of %s approved", len(approved), counted(b.edits)), func(width int) []styled.Line {
		lines := kit.Section("Not approved", skippedLines(failed, width))[1:]
		if len(ids) > 0 {
			lines = append(lines, kit.Section("Approved, with "+phrase.Plural(files, "file")+" written", kit.WrapTextBeside(styled.New("✓ ", themes.Good.Bold()), strings.Join(ids, ", "), width))...)
		}
		return append(lines, kit.Section("Left out", skippedLines(b.rest, width))...)
	})
}
