package kit

import (
	"fmt"

	"docket/core/item"
	"docket/core/stored"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/themes"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// Title is the first row of an item's page: what is asked, and by whom.
func Title(it *item.Item, width int) styled.Line {
	line := styled.New(fmt.Sprintf("%s rev %d", it.ID, it.Rev), themes.Accent.Bold()).
		Add(" · ", themes.Muted.Style()).Add(OneLine(it.Summary), themes.Text.Bold())
	by := Muted(" · " + it.Agent).Truncate(width / 3)
	if task := Muted(" · task " + it.Task); it.Task != it.Agent && line.Width()+by.Width()+task.Width() <= width {
		by = styled.Join(by, task)
	}
	return styled.Join(line.Truncate(width-by.Width()), by)
}

// LastVerdict is the row that recalls an item's latest verdict, if it has one.
func LastVerdict(it *item.Item) (styled.Line, bool) {
	v := it.Verdict
	if v == nil {
		return styled.Line{}, false
	}
	line := Marked("←", themes.Changed, v.Words())
	if v.Note != "" {
		line = line.Add(": "+OneLine(v.Note), themes.Style{})
	}
	return line, true
}

// Section returns lines under a heading, or nothing if there are none.
func Section(title string, lines []styled.Line) []styled.Line {
	if len(lines) == 0 {
		return nil
	}
	return append([]styled.Line{{}, Heading(title)}, lines...)
}

// Copy asks the terminal to put a text on the clipboard. Not every terminal
// will, so the text is shown too.
func (e *Env) Copy(text string) tea.Cmd {
	e.Say("Sent to the clipboard: " + text)
	return e.Write(ansi.SetSystemClipboard(text))
}

// ChangeName is a changed file's path, after its old one if it moves.
func ChangeName(change stored.FileChange) string {
	if change.From != "" {
		return change.From + " → " + change.Path
	}
	return change.Path
}

// ChangeLines say what happens to a file, between which versions, and with what counts.
func ChangeLines(change stored.FileChange, stat styled.Line, width int) []styled.Line {
	mark, ink := diffview.StatusMark(change.Status())
	line := styled.Plain(ChangeName(change)).Add("  "+string(change.Status()), ink.Style()).Add("  "+change.Hashes()+"  ", themes.Muted.Style())
	return WrapBeside(styled.New(mark+" ", ink.Bold()), styled.Join(line, stat).TrimRight(), width)
}
