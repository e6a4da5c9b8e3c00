//go:build unix

package endtoend_test

import (
	"strings"
	"testing"
)

func TestAnApprovalNamesWhatWasNeverOnScreen(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "start\n", "b.txt": "b\n"})
	w.run(0, "stage", "-m", "Long", w.put("a.txt", "start\n"+strings.Repeat("more\n", 20)+"buried\n"), w.put("b.txt", "bravo\n"))
	term := w.open(narrow).sees("Long").press(enter).sees("more to see", "J see more")
	term.press("a").sees("You have not looked at", "changed lines in a.txt, b.txt").press(esc).loses("This writes")
	term.press(esc).sees("Space pick").press(" a").sees("or only at a part", "changed lines in a.txt").press(esc).loses("This writes")
	term.press(enter + "J").sees("buried").loses("more to see").press("J").sees("bravo").loses("J see more")
	term.press("a").sees("This writes 2 files").loses("not looked at").confirm().sees("Approved e1").quit()
}

func TestARoundDoesNotStandForARevisionThatNobodyReviewed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "a\n", "b.txt": "b\n"})
	slipped := "slipped in\n" + strings.Repeat("more\n", 9)
	w.run(0, "stage", "-m", "First", w.put("a.txt", "alpha\n"), w.put("b.txt", slipped))
	w.run(0, "stage", "-m", "Second", "--revises", "e1", w.put("a.txt", "alpha\n"), w.put("b.txt", slipped+"harmless\n"))
	term := w.open(wide).sees("alpha").press("i").sees("nobody reviewed that one", "harmless")
	term.press("a").sees("You have not looked at", "! b.txt").press(esc).loses("This writes").press("sAgain").confirm().sees("Sent e1 back").quit()

	w.run(0, "stage", "-m", "Third", "--revises", "e1", w.put("a.txt", "alpha\n"), w.put("b.txt", slipped+"mended\n"))
	term = w.open(wide).sees("alpha").press("i").sees("since revision 2 is shown.", "mended")
	term.press("a").sees("You saw only what changed since revision 2", "◐ b.txt").loses("not looked at").press(ctrlC).exits(0)
}

func TestALongMessageIsReadToItsEndBeforeItIsPosted(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	w.run(0, "room", "send", "talk", "Hello", "--as", "ann", "--seen", "0")
	w.run(3, "room", "send", "talk", strings.Repeat("Fine.\n", 22)+"Buried.", "--as", "bob", "--seen", "0")
	term := w.open(narrow).sees("d1").press(enter).sees("Draft by bob").press("a").sees("Enter read on")
	term.confirm().sees("Buried.", "Enter post")
	w.json(0, "show", "d1").has("status", "held")
	term.confirm().sees("Posted d1").quit()
}

func TestAnUndoPassesOverALeftoverLockFileWithAReason(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"prices.csv": "ink,10\n"})
	w.run(0, "stage", "-m", "Raise", w.put("prices.csv", "ink,12\n"))
	term := w.open(narrow).sees("Raise").press(enter).sees("ink").press("a").sees("This writes").confirm().sees("Approved e1")
	w.write(".~lock.prices.csv#", "Ann Lee,ann,host,01.10.2026 09:00,file:///home/ann;")
	term.press("u").sees("Undo the verdict on e1").confirm().sees("prices.csv is open in", "Reason:")
	w.holds(files{"prices.csv": "ink,12\n"})
	term.press("Left by a crash").confirm().sees("Undone").quit()
	w.holds(files{"prices.csv": "ink,10\n"})
	contains(t, w.run(0, "log"), "Left by a crash")
}
