//go:build unix

package endtoend_test

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"
)

const (
	planBefore = "# Plan\nBudget: 100\nOwner: Ana\n"
	planAfter  = "# Plan\nBudget: 1205\nOwner: Ana\n"
)

// stagedPlan has e1 waiting: a change to plan.md that cites rates.txt.
func stagedPlan(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, files{"plan.md": planBefore, "rates.txt": "hosting 18400\nlicence 1205\n"})
	w.run(0, "stage", "-m", "Raise the budget", w.put("plan.md", planAfter), "--cite", w.cite("rates.txt", "L2"), "--as", "analyst")
	return w
}

func TestScreenFollowsTheWorkspace(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"plan.md": planBefore, "data/rates.txt": "hosting 18400\nlicence 1205\n"})
	term := w.open(wide).sees("Nothing waits for you", "docket demo")
	w.run(0, "stage", "-m", "Raise the budget", w.put("plan.md", planAfter), "--cite", w.cite("data/rates.txt", "L2"), "--as", "analyst")
	term.sees("Raise the budget", "Budget: 100", "Budget: 1205", "✓ fresh", "licence 1205")

	w.write("data/rates.txt", "hosting 18400\nlicence 1240\n")
	term.sees("! stale", "then licence 1205", "now licence 1240", "Blocked: L2 in data/rates.txt changed")
	term.press(enter+tab+enter).sees("As it was read", "hosting 18400").press(esc).loses("As it was read")

	waiter := w.command("wait", "e1", "--json", "--as", "analyst")
	var output bytes.Buffer
	waiter.Stdout = &output
	w.check(waiter.Start())
	term.press(esc).loses("open the source")
	term.press("cUse the new rate").confirm().sees("Comment kept")
	term.press("sNearly").confirm().sees("Sent e1 back to analyst")
	if code := exitCode(waiter.Wait()); code != 3 {
		t.Fatalf("wait gave exit %d", code)
	}
	answer{t, output.String()}.has("outcome", "sent-back", "note", "Nearly", "comments.0.locator", "L2", "comments.0.text", "Use the new rate", "verdict.by", "rita")
	term.quit()
}

func TestAChangeMadeOutsideDocketShows(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"deep/down/a.txt": "one\n", "b.txt": "b\n"})
	term := w.open(wide).sees("Nothing waits for you", "state ")
	w.write("deep/down/a.txt", "two\n")
	term.sees("deep/down/a.txt changed outside Docket", "Files !1").quit()

	w.check(os.Remove(w.path("b.txt")))
	term = w.open(narrow).sees("2 files changed outside Docket").press(filesTab).sees("- b.txt", "~ deep/down/a.txt")
	term.press(" ").sees("Mark 2 changes as seen").confirm().sees("Marked 2 changes").loses("Files !").quit()
	w.run(0, "verify")
}

func TestApprovalByKeys(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.open(narrow).sees("Raise the budget")
	// At this width the item is out of sight, so the first key only shows it.
	term.press("a").sees("press a again", "Budget: 1205")
	term.pressAlone(" ").sees("Nothing is written until you approve")
	term.press("a").sees("This writes 1 file", "plan.md").press(" ").sees("Press Enter to approve")
	w.holds(files{"plan.md": planBefore})
	term.confirm().sees("Approved e1", "Nothing waits for you").quit()
	w.holds(files{"plan.md": planAfter})
}

func TestOverrideNeedsAReason(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	w.write("rates.txt", "hosting 18400\nlicence 1240\n")
	term := w.open(wide).sees("! stale", "Budget: 1205")
	term.press("a").confirm().sees("Say why this may go ahead")
	term.press("Agreed by phone").confirm().sees("Approved e1").quit()
	w.json(0, "show", "e1").has("submission.override", "Agreed by phone")
}

func TestRevisionWhileReadingRefusesTheApproval(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.open(wide).sees("Budget: 1205").press("a").sees("This writes 1 file")
	w.run(0, "stage", "-m", "Raise it further", "--revises", "e1", w.put("plan.md", "# Plan\nBudget: 9000\n"), "--as", "analyst")
	term.sees("Revision 2 has arrived").confirm().sees("Nothing was written")
	term.press("a").sees("which you had not seen", "Budget: 9000")
	w.holds(files{"plan.md": planBefore})
	term.press("a").sees("Approve e1, revision 2").confirm().sees("Approved e1").quit()
	w.holds(files{"plan.md": "# Plan\nBudget: 9000\n"})
}

func TestArrivalsLeaveTheCursorAlone(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.open(wide).sees("Budget: 1205").press("r").sees("Reject e1")
	w.run(0, "stage", "-m", "Something else", w.put("other.txt", "x\n"))
	term.sees("Something else").confirm().sees("Rejected e1").quit()
	w.json(0, "list").has("items.len", "1", "items.0.id", "e2")
}

func TestUnsentCommentsSurviveQuitting(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	w.open(wide).sees("Budget: 1205").press("vjcBoth of these").confirm().sees("Comment kept").quit()
	w.json(0, "show", "e1").has("status", "pending", "comments", "[]")
	w.open(wide).sees("unsent", "Both of these").press("s").confirm().sees("Sent e1 back").quit()
	w.json(3, "wait", "e1").has("comments.0.locator", "L2-3", "comments.0.text", "Both of these")
}

func TestHostileTextLeavesTheTerminalAlone(t *testing.T) {
	t.Parallel()
	const hostile = "\x1b]0;owned\x07\x1b[?1049l\r\u202eevil\u200b"
	w := newWorkspace(t, files{"a.txt": "plain\n"})
	w.run(0, "stage", "-m", "Summary "+hostile, w.put("a.txt", "content "+hostile+"\n"), w.put("name \u202e.txt", "x\n"))
	term := w.open(wide).sees("content", "owned", "evil").press("d").sees("All about e1").press("q").loses("All about e1")
	if regexp.MustCompile("\x1b]0;|\x1b\\[\\?1049l|\u202e|\u200b").MatchString(term.output()) {
		t.Fatalf("it reached the terminal: %q", term.output())
	}
	term.quit()
}

func TestWideCharactersKeepBothSidesInLine(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "中文字 one\n🙂👍 one\ne\u0301e\u0301 one\n\ttab\tone\n"})
	w.run(0, "stage", "-m", "Widths", w.put("a.txt", "中文字 two\n🙂👍 two\ne\u0301e\u0301 two\n\ttab\ttwo\n"))
	term := w.open(wide).sees("中文字 two", "No evidence is cited", "? help")
	term.mu.Lock()
	for y := 2; y < wide.height-2; y++ {
		if edge := term.emulator.CellAt(wide.width-1, y).Content; edge != "│" && edge != "┤" {
			t.Errorf("row %d ends in %q", y, edge)
		}
	}
	term.mu.Unlock()
	term.quit()
}

func TestHelpSearchMouseAndResize(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	w.run(0, "stage", "-m", "Start the notes", w.put("notes.txt", strings.Repeat("filler\n", 200)+"needle\n"))
	term := w.open(wide).sees("Budget: 1205")
	term.press("?").sees("Decide", "never approves").press("q").loses("never approves")
	term.press("\x1b[<0;6;6M").sees("filler")
	term.press(enter + "/NEEDLE" + enter).sees("needle")
	term.press("/absent" + enter).sees("was not found")
	term.press("!").sees("No command is on that key")
	term.resize(80, 24).loses("EDITS").sees("needle")
	term.resize(20, 5).resize(160, 48).sees("EDITS 2", "needle").quit()
}

func TestColoursFollowTheTerminal(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	colours := func(options terminalOptions) map[string]bool {
		options.width, options.height = wide.width, wide.height
		term := w.open(options).sees("Budget: 1205").press("?").sees("Decide")
		seen := len(term.output())
		term.press("q").loses("Decide").sees("Budget: 1205").quit()
		found := map[string]bool{}
		for _, colour := range regexp.MustCompile(`[34]8;[25];[\d;]+`).FindAllString(term.output()[seen:], -1) {
			found[colour] = true
		}
		return found
	}
	dark, light := colours(terminalOptions{}), colours(terminalOptions{light: true})
	if len(dark) == 0 || len(light) == 0 {
		t.Fatalf("%d colours on dark, %d on light", len(dark), len(light))
	}
	for colour := range light {
		if dark[colour] {
			t.Errorf("%s is used on both backgrounds", colour)
		}
	}
	if none := colours(terminalOptions{env: []string{"NO_COLOR=1"}}); len(none) > 0 {
		t.Errorf("NO_COLOR gave %v", none)
	}
}

func TestOnlyTheScreenQueriesTheTerminal(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	silent := terminalOptions{width: 120, height: 40, silent: true}
	for _, args := range [][]string{{"status"}, {"show", "e1"}, {"--help"}} {
		term := w.open(silent, args...)
		term.exits(0)
		if query := regexp.MustCompile("\x1b(\\]|\\[[0-9]*[nc])").FindString(term.output()); query != "" {
			t.Errorf("docket %s asked the terminal: %q", args[0], term.output())
		}
	}
	// The screen asks, and works with no answer. A caller at a terminal is the reviewer.
	w.open(silent).sees("Budget: 1205").quit()
	w.open(silent, "approve", "e1").sees("approved by rita").exits(0)
}

func TestOutsideAWorkspaceTheScreenOffersOne(t *testing.T) {
	t.Parallel()
	w := newFolder(t, files{"a.txt": "a\n"})
	w.open(narrow).sees("Try the demo").press("j" + enter).sees("Nothing waits for you").quit()
	w.json(0, "status").has("files", "1")
}

func TestDemoAnswersASendBackAndLeavesNothing(t *testing.T) {
	t.Parallel()
	w, temp := newFolder(t, nil), t.TempDir()
	options := wide
	options.env = []string{"TMPDIR=" + temp}
	term := w.open(options, "demo").sees("agents are scripted", "Update Q3 costs", "! stale", "Licences")
	term.press("sKeep the formula").confirm().sees("Sent e1 back").sees("Update Q3 costs, with").quit()
	for _, dir := range []string{w.dir, temp} {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%s was left in %s", left[0].Name(), dir)
		}
	}
}
