package queue_test

import (
	"testing"

	"docket/core/stored"
	"docket/tui/queue"
	"docket/tui/tuitest"
)

func TestEditsToOneFileAreCombinedAndACellIsCorrected(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.csv": "item,cost\nink,10\npen,20\n"}, func(t *testing.T, w *tuitest.Workspace) {
		w.Stage("Ink", w.Put("a.csv", "item,cost\nink,11\npen,20\n"))
		w.Stage("Pen", w.Put("a.csv", "item,cost\nink,10\npen,21\n"))
		s := tuitest.Open(w, 120, 30, queue.New).Press("C").Shows("Combine 2 edits").Press("\r").Shows("Combined as e3", "Ink; Pen")
		s.Press("C").Shows("Take e3 apart").Press("\r").Shows("e1, e2 wait in the queue again")
		w.RequireStatus("e3", stored.Withdrawn)
		s.Press("C\r]e").Shows("Amend B3 in a.csv", "Value: 21").Press("5\r").Shows("Revision 2: you amended B3 in a.csv")
		s.Press("e").Shows("Amend B3 in a.csv", "Value: 215").Press("\r").Shows("Nothing was changed")
		s.Press("a\r")
		if w.RequireStatus("e2", stored.Approved); w.Read("a.csv") != "item,cost\nink,11\npen,215\n" {
			t.Errorf("the file is %q", w.Read("a.csv"))
		}
	})
}

func TestEditsThatClashAreShownAndNotCombined(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "base\n"}, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("One", w.Put("a.txt", "first\n"))
		w.Stage("Two", w.Put("a.txt", "second\n"))
		tuitest.Open(w, 80, 24, queue.New).Press("  C\r").Shows("These edits cannot be merged", "was           base", "e2 has        second", "the rest have first")
	})
}
