package history_test

import (
	"testing"

	"docket/core/stored"
	"docket/tui/history"
	"docket/tui/kit"
	"docket/tui/queue"
	"docket/tui/tuitest"
)

func approvedEdit(t *testing.T, test func(*testing.T, *tuitest.Workspace, *tuitest.Screen)) {
	t.Helper()
	tuitest.Run(t, tuitest.Files{"a.txt": "one\n"}, func(t *testing.T, w *tuitest.Workspace) {
		w.Stage("Count on", w.Put("a.txt", "two\n"))
		tuitest.Open(w, 160, 46, queue.New).Press("a\r")
		test(t, w, tuitest.Open(w, 160, 46, func(env *kit.Env) *history.Tab { return history.New(t.Context(), env) }))
	})
}

func TestTheHistoryTakesNoVerdictAndCanBeSearched(t *testing.T) {
	approvedEdit(t, func(_ *testing.T, _ *tuitest.Workspace, s *tuitest.Screen) {
		s.Shows("e1 Count on", "approved", "two").Press("r").Shows("This has left the queue")
		s.Press("/absent\r").Shows("Nothing matches").Press("\x1b/a.txt\r").Shows("e1 Count on")
	})
}

func TestUndoSaysWhatItWillRestore(t *testing.T) {
	approvedEdit(t, func(t *testing.T, w *tuitest.Workspace, s *tuitest.Screen) {
		s.Press("u").Shows("a.txt goes back to what it was before").Press("\r").Shows("Undone")
		if w.RequireStatus("e1", stored.Pending); w.Read("a.txt") != "one\n" {
			t.Errorf("the file has %q", w.Read("a.txt"))
		}
	})
}

func TestUndoLeavesALaterSaveAlone(t *testing.T) {
	approvedEdit(t, func(t *testing.T, w *tuitest.Workspace, s *tuitest.Screen) {
		w.Write("a.txt", "mine\n")
		s.Press("u\r").Lacks("Undone")
		if w.RequireStatus("e1", stored.Approved); w.Read("a.txt") != "mine\n" {
			t.Errorf("the file has %q", w.Read("a.txt"))
		}
	})
}
