package files

import (
	"os"
	"path/filepath"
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

func TestChangesMadeOutsideComeFirst(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "a\n", "y.txt": "old\n", "z.txt": "z\n"}, func(_ *testing.T, w *tuitest.Workspace) {
		w.Stage("Count on", w.Put("y.txt", "staged\n"))
		w.Write("y.txt", "new\n")
		w.Check(os.Remove(filepath.Join(w.Reviewer.Root(), "z.txt")))
		s := tuitest.Open(w, 30, 8, New)
		var err error
		s.Env.Outside, err = w.Reviewer.Audit.Outside()
		w.Check(err)
		s.Reload().Equals(`
┌────────────────────────────┐
│ CHANGED OUTSIDE DOCKET 2   │
│▸ ~ y.txt                   │
│  - z.txt                   │
│                            │
│ OTHER FILES                │
│  a.txt                     │
└────────────────────────────┘`)
		s.Resize(160, 46).Reload().Shows("This was changed outside Docket", "old", "new").Press("j").Shows("This was removed outside Docket")
	})
}

func TestTheFilterNarrowsTheFiles(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"a.txt": "", "data/b.csv": ""}, func(_ *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 80, 22, New).Press("/CSV\r").Shows("data/b.csv").Lacks("a.txt").Press("\x1b").Shows("a.txt")
	})
}
