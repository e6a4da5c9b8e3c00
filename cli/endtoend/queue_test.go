//go:build unix

package endtoend_test

import (
	"os"
	"strings"
	"testing"
)

// lists waits until the queue has just these items, in this order.
func (term *terminal) lists(ids ...string) *terminal {
	term.t.Helper()
	return term.until("list "+strings.Join(ids, " "), func(screen string) bool {
		var listed []string
		for line := range strings.Lines(screen) {
			words := strings.Fields(strings.TrimLeft(line, "│▸↳ "))
			if strings.HasPrefix(line, "│") && len(words) > 1 && len(words[0]) == 2 && words[0][0] == 'e' && words[0][1] <= '9' {
				listed = append(listed, words[0])
			}
		}
		return strings.Join(listed, " ") == strings.Join(ids, " ")
	})
}

// fourEdits has e1 and e3 by zoe, e2 and e4 by abe. e2 is stale.
func fourEdits(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, files{"a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n", "d.txt": "d\n", "rates.txt": "one\n", "terms.txt": "net 30\n"})
	w.run(0, "stage", "-m", "Alpha", w.put("a.txt", "alpha\n"), "--as", "zoe")
	w.run(0, "stage", "-m", "Bravo", w.put("b.txt", "bravo\n"), "--cite", w.cite("rates.txt", "L1"), "--as", "abe")
	w.run(0, "stage", "-m", "Charlie", w.put("c.txt", "charlie\n"), "--cite", w.cite("terms.txt", "L1"), "--as", "zoe")
	w.run(0, "stage", "-m", "Delta", w.put("d.txt", "delta 4,250\n"), "--as", "abe")
	w.write("rates.txt", "two\n")
	return w
}

func TestTheQueueIsFilteredAsOneTypesAndSorted(t *testing.T) {
	t.Parallel()
	term := fourEdits(t).open(narrow).lists("e1", "e2", "e3", "e4")
	term.press("/agent:abe").lists("e2", "e4").press(" -is:stale").lists("e4").press(esc).lists("e1", "e2", "e3", "e4")
	term.press("/is:ready"+enter).loses("Filter the queue").lists("e1", "e3", "e4").sees("3 of 4")
	term.press("Snewest"+enter).lists("e4", "e3", "e1").press(esc).lists("e4", "e3", "e2", "e1")
	term.press("Sblocked"+enter).lists("e2", "e1", "e3", "e4")
	term.press("psort agent"+enter).sees("EDITS 2 · abe", "EDITS 2 · zoe").lists("e2", "e4", "e1", "e3")
	term.press("/file:zoe" + enter).sees("Nothing matches").quit()
}

func TestCleanEditsAreApprovedAfterOneSummary(t *testing.T) {
	t.Parallel()
	w := fourEdits(t)
	w.run(0, "stage", "-m", "Echo", w.put("a.txt", "echo\n"))
	term := w.open(wide).sees("alpha", "! overlaps e5").press("cGood").confirm().sees("Comment kept").press(esc).sees("Space pick")
	term.press("*").sees("approve 3", "reject 5").press("a")
	term.sees("Approve 3 edits", "not looked at 2 of 3 files", "e3 c.txt", "e4 d.txt", "2 of your 5 picks will not be approved",
		"e2 It is blocked", "e5 e1 changes a.txt too", "e4 4,250 at L1 in d.txt has no cited source", "This writes 3 files", "1 comment will go").loses("still to compare")
	w.holds(files{"a.txt": "a\n"})
	term.confirm().sees("Approved 3 edits: 3 files written").lists("e2", "e5").quit()
	w.holds(files{"a.txt": "alpha\n", "b.txt": "b\n", "c.txt": "charlie\n", "d.txt": "delta 4,250\n"})
	w.json(0, "wait", "e1").has("comments.0.text", "Good", "submission.reviewer", "rita")
}

func TestWhatMovesUnderASummaryIsNotApproved(t *testing.T) {
	t.Parallel()
	w := fourEdits(t)
	term := w.open(narrow).sees("Delta").press("ppick ready" + enter).sees("3 edits picked")
	term.press("a").sees("Approve 3 edits", "not looked at 3 of 3").loses("still to compare")
	w.run(0, "stage", "-m", "Alpha again", "--revises", "e1", w.put("a.txt", "other\n"), "--as", "zoe")
	// The cited line stands, so nothing blocks e3. But it is not what was shown.
	w.write("terms.txt", "net 30\nunless late\n")
	term.confirm().sees("1 of 3 edits approved", "e1 Nothing was written: you saw revision 1", "e3 Nothing was written", "✓ e4")
	term.press(enter).loses("Not approved").lists("e1", "e2", "e3").quit()
	w.holds(files{"a.txt": "a\n", "c.txt": "c\n", "d.txt": "delta 4,250\n"})
}

func TestAPickIsOfOneRevision(t *testing.T) {
	t.Parallel()
	w := fourEdits(t)
	term := w.open(narrow).sees("Delta").press(" ").sees("approve 1")
	w.run(0, "stage", "-m", "Alpha again", "--revises", "e1", w.put("a.txt", "other\n"), "--as", "zoe")
	term.sees("Alpha again").press("a").sees("revision 2 arrived after you picked it").quit()
	w.holds(files{"a.txt": "a\n"})
}

func TestEditsAreSentBackTogetherWithTheirComments(t *testing.T) {
	t.Parallel()
	w := fourEdits(t)
	term := w.open(wide).sees("alpha").press("cNot this").confirm().sees("Comment kept").press(esc).sees("Space pick")
	term.press("  sLater").confirm().sees("2 edits sent back").quit()
	w.json(3, "wait", "e1").has("outcome", "sent-back", "note", "Later", "comments.0.text", "Not this")
	w.json(3, "wait", "e2").has("note", "Later", "comments", "[]")
}

func TestAChainStandsInOrder(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "0\n"})
	base := w.json(0, "stage", "-m", "First", w.put("a.txt", "1\n")).field("files.0.after")
	w.run(0, "stage", "-m", "Apart", w.put("b.txt", "b\n"))
	base = w.json(3, "stage", "-m", "Second", "--put=a.txt@"+base+"="+w.outside("2\n")).field("files.0.after")
	w.run(3, "stage", "-m", "Third", "--put=a.txt@"+base+"="+w.outside("3\n"))
	term := w.open(narrow).lists("e1", "e3", "e4", "e2").sees("↳ e3 Second", "after e1", " ↳ e4 Third", "after e3")
	term.press("Snewest"+enter).lists("e2", "e1", "e3", "e4")
	w.run(0, "approve", "e1", "--reviewer", "rita")
	term.loses("↳ e3").sees("↳ e4").quit()
}

func TestNothingIsApprovedInAWindowTooShortToShowIt(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.open(wide).sees("Budget: 1205").press("a").sees("This writes 1 file").resize(40, 5).sees("] 2  3  4  5").loses("This writes")
	term.confirm().sees("too short").resize(80, 24).sees("This writes 1 file")
	w.holds(files{"plan.md": planBefore})
	term.confirm().sees("Approved e1").quit()
}

func TestASummaryNamesTheChangesThatNeedAttention(t *testing.T) {
	t.Parallel()
	w := newFolder(t, nil)
	w.run(0, "demo", ".", "--no-tui")
	w.open(wide).sees("Renew the hosting").press("*a").sees("e4", "a change is not tracked").press(ctrlC).exits(0)
}

func TestARunOfApprovalsCanBeStopped(t *testing.T) {
	t.Parallel()
	// Once the file hold is there, the check waits for it to go.
	w := newWorkspace(t, files{"docket.toml": "[[check]]\nname = 'slow'\nfiles = ['*.txt']\nrun = ['sh', '-c', 'while [ -e hold ]; do touch ../held; sleep 0.05; done']\n"})
	for _, name := range []string{"a.txt", "b.txt", "c.txt"} {
		w.run(0, "stage", "-m", "Add "+name, w.put(name, "new\n"))
	}
	w.write("hold", "")
	term := w.open(narrow).sees("Add c.txt").press("*a").sees("Approve 3 edits").loses("still to compare").confirm().sees("Writing 1 of 3", "Esc stop")
	term.until("run the check", func(string) bool { return w.read("../held") == "" }).press(esc + "j").settles()
	w.check(os.Remove(w.path("hold")))
	term.sees("1 of 3 edits approved", "e2, e3 Not tried, since you stopped").press(ctrlC).exits(0)
	w.holds(files{"a.txt": "new\n", "b.txt": "absent", "c.txt": "absent"})
}
