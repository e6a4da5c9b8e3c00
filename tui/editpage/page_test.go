package editpage_test

import (
	"strings"
	"testing"

	"docket/core/stored"
	"docket/tui/queue"
	"docket/tui/tuitest"
)

func TestThePageOfAnEdit(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "same\nold\n"}, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("Renew", w.Put("a.txt", "same\nnew\n"))
		tuitest.Open(w, 44, 10, queue.New).Press("\r").Equals(`
┌──────────────────────────────────────────┐
│ e1 rev 1 · Renew · analyst               │
│ ✓ Nothing stands in the way              │
├─ a.txt  ~1 ────────────── change 1 of 1 ─┤
│    1 1 same                              │
│▸ - 2   old                               │
│  +   2 new                               │
│                                          │
├─ No evidence is cited ───────────────────┤
└──────────────────────────────────────────┘`)
	})
}

func TestAnApprovalNamesWhatHasNotBeenOnScreen(t *testing.T) {
	tuitest.Run(t, nil, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("Add", w.Put("a.txt", strings.Repeat("filler\n", 20)+"buried\n"), w.Put("b.txt", "bravo\n"))
		s := tuitest.Open(w, 80, 22, queue.New).Press("\ra").Shows("You have not looked at", "lines in a.txt, b.txt")
		s.Press("\x1bJ").Shows("buried").Press("J").Shows("bravo").Press("a").Shows("This writes 2 files").Lacks("not looked at")
	})
}

func TestAConflictIsMergedBeforeItCanBeApproved(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "1\n2\n3\n4\n5\n"}, func(t *testing.T, w *tuitest.Workspace) {
		w.Stage("First", w.Put("a.txt", "one\n2\n3\n4\n5\n"))
		w.Write("a.txt", "1\n2\n3\n4\nfive\n")
		s := tuitest.Open(w, 160, 46, queue.New).Press("a").Shows("This cannot be approved", "Merge it with b")
		s.Press("b").Shows("Revision 2: you merged it").Press("a\r").Shows("Approved e1")
		if got := w.Read("a.txt"); got != "one\n2\n3\n4\nfive\n" {
			t.Errorf("the file has %q", got)
		}
	})
}

func TestAFileThatChangesUnderTheDialogRefusesTheApproval(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "one\n"}, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("Count on", w.Put("a.txt", "two\n"))
		s := tuitest.Open(w, 160, 46, queue.New).Press("a")
		w.Write("a.txt", "mine\n")
		s.Press("\r").Shows("Nothing was written")
		w.RequireStatus("e1", stored.Pending)
	})
}

func TestACommentGoesWithTheVerdict(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "same\nold\n"}, func(t *testing.T, w *tuitest.Workspace) {
		w.Stage("Renew", w.Put("a.txt", "same\nnew\n"))
		s := tuitest.Open(w, 160, 46, queue.New).Press("cWhy?\r").Shows("unsent", "Why?")
		if got := w.Item("e1").Comments; len(got) > 0 {
			t.Errorf("before the verdict the edit has %v", got)
		}
		s.Press("s\r")
		if got := w.Item("e1").Comments; len(got) != 1 || got[0].Locator != "L2" || got[0].Text != "Why?" {
			t.Errorf("after it the edit has %v", got)
		}
	})
}
