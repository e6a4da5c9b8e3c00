package queue

import (
	"testing"

	"docket/core/edit"
	"docket/core/stored"
	"docket/tui/tuitest"
)

// twoEdits has e1 and e2 waiting.
func twoEdits(t *testing.T, test func(*testing.T, *tuitest.Workspace)) {
	t.Helper()
	tuitest.Run(t, tuitest.Files{"a.txt": "one\n", "b.txt": "red\n"}, func(t *testing.T, w *tuitest.Workspace) {
		w.Stage("Count on", w.Put("a.txt", "two\n"))
		w.Stage("Repaint", w.Put("b.txt", "blue\n"))
		test(t, w)
	})
}

func TestTheListOnANarrowScreen(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		w.Say("ann", "plan", "Hello")
		w.HoldDraft("plan", "Late")
		tuitest.Open(w, 36, 11, New).Press(" ").Equals(`
┌──────────────────────────────────┐
│ EDITS 2                          │
│  e1 ■ Count on                   │
│     analyst · now · ready        │
│▸ e2 Repaint                      │
│     analyst · now · ready        │
│                                  │
│ HELD DRAFTS 1                    │
│  d1 #plan “Late”                 │
│     analyst · now · held once    │
└──────────────────────────────────┘`)
	})
}

func TestAVerdictWaitsUntilTheItemHasBeenOnScreen(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		s := tuitest.Open(w, 80, 22, New).Press("a").Shows("press a again", "two").Lacks("This writes")
		s.Press("a\r").Shows("Approved e1", "blue")
		w.RequireStatus("e1", stored.Approved)
		w.RequireStatus("e2", stored.Pending)
	})
}

func TestARevisionNeverTakesThePlaceOfTheOneOnScreen(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		s := tuitest.Open(w, 160, 46, New).Shows("two")
		_, err := w.Agent.Stage(edit.Spec{Summary: "Further", Revises: "e1", Put: []edit.Put{w.Put("a.txt", "three\n")}})
		w.Check(err)
		s.Reload().Shows("Revision 2 has arrived", "two").Lacks("three")
		s.Press("a").Shows("which you had not seen", "three").Lacks("This writes")
	})
}

func TestSendingBackNeedsANoteWhichMayHaveLines(t *testing.T) {
	twoEdits(t, func(t *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 160, 46, New).Press("s\r").Shows("Write a note").Press("No.\nSorry\r").Shows("Sent e1 back")
		if note := w.Item("e1").Verdict.Note; note != "No.\nSorry" {
			t.Errorf("the note is %q", note)
		}
	})
}

func TestNoVerdictReachesAPickThatIsFilteredOut(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 160, 46, New).Press("*/repaint\rr\r").Shows("1 edit rejected")
		w.RequireStatus("e1", stored.Pending)
		w.RequireStatus("e2", stored.Rejected)
	})
}

func TestABatchSaysWhatWasNotLookedAt(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 160, 46, New).Press("*a").Shows("You have not looked at 1 of 2 files", "e2 b.txt").Press("\r").Shows("Approved 2 edits")
	})
}

func TestEveryFrameFillsItsSize(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "中文字 कि 1\ufe0f\u20e3 one\n"}, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("幅 🙂 ☰ \u202e", w.Put("a.txt", "中文字 क्षि 👨\u200d👩\u200d👧 two\n"))
		s := tuitest.Open(w, 160, 46, New)
		for _, keys := range []string{"\r", "a", "\x1bs中🙂", "\x1bL"} {
			s.Press(keys)
			for width := 20; width < 130; width += 7 {
				s.Resize(width, 3+width%23) // It checks the size of each frame.
			}
		}
	})
}
