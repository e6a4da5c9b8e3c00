package files

import (
	"testing"

	"docket/tui/queue"
	"docket/tui/tuitest"
)

func TestAFilesVersionsSayWhoMadeThem(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "one\n"}, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("Count on", w.Put("a.txt", "two\n"))
		tuitest.Open(w, 160, 46, queue.New).Press("a\r")
		w.Write("a.txt", "three\n")
		s := tuitest.Open(w, 160, 46, New).Shows("Versions 3", "changed outside Docket", "e1 by analyst, approved by rita", "as Docket first saw it")
		s.Press("\r\tjj").Shows("one").Press("i").Shows("no earlier version")
	})
}

func TestTheFilterNarrowsTheFiles(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "", "data/b.csv": ""}, func(_ *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 80, 22, New).Press("/CSV\r").Shows("data/b.csv").Lacks("a.txt").Press("\x1b").Shows("a.txt")
	})
}
