package queue

import (
	"fmt"
	"testing"
	"time"

	"docket/core/stored"
	"docket/tui/kit"
	"docket/tui/tuitest"
)

// A storingKey is the last of some keys that store something, after others that lead up to them.
type storingKey struct{ name, before, keys string }

func storingKeys() []storingKey {
	return []storingKey{
		{"approve", "", "a\r"},
		{"approve, with the dialog open", "a", "\r"},
		{"reject", "", "rubbish\r"},
		{"send back", "s", "some text\r"},
		{"approve several", "*", "a\r"},
		{"reject several", "", "  r\r"},
		{"undo", "jr\r", "u\r"},
		{"merge", "j", "b"},
		{"leave out", "", "x\r"},
		{"post a draft", "jj", "a\r"},
		{"approve a call", "jjj", "all right\r"},
		{"amend a call", "jjjeamount\r", "0\r"},
	}
}

// everyKind has a ready edit, one with a conflict, a draft and a call. queue describes them as they stand.
func everyKind(t *testing.T, test func(t *testing.T, s *tuitest.Screen, queue func() string)) {
	t.Helper()
	tuitest.Run(t, tuitest.Files{"policy.toml": tuitest.RefundPolicy, "b.txt": "1\n2\n3\n4\n5\n"}, func(t *testing.T, w *tuitest.Workspace) {
		w.Stage("Add", w.Put("a.txt", "a\n"), w.Put("c.txt", "c\n"))
		w.Stage("First", w.Put("b.txt", "one\n2\n3\n4\n5\n"))
		w.Write("b.txt", "1\n2\n3\n4\nfive\n")
		w.Say("ann", "plan", "Hello")
		w.HoldDraft("plan", "Late")
		w.StopRefund("A1", 150)
		test(t, tuitest.Open(w, 120, 30, New), func() string {
			all, err := w.Reviewer.Queue()
			w.Check(err)
			var state string
			for _, it := range all {
				state += fmt.Sprintf("%s rev %d %s; ", it.ID, it.Rev, it.Status)
			}
			return state
		})
	})
}

func TestABurstDecidesNothingThatTheSameKeysTypedDo(t *testing.T) {
	for _, c := range storingKeys() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			everyKind(t, func(t *testing.T, s *tuitest.Screen, queue func() string) {
				s.Press(c.before)
				before := queue()
				s.Type(c.keys+"k", 5*time.Millisecond).Wait(time.Second).Shows(kit.TooFast)
				if queue() != before {
					t.Errorf("a burst made it %s", queue())
				}
			})
			everyKind(t, func(t *testing.T, s *tuitest.Screen, queue func() string) {
				s.Press(c.before)
				before := queue()
				// This is 200 words a minute.
				if s.Type(c.keys, 60*time.Millisecond).Wait(time.Second).Lacks(kit.TooFast); queue() == before {
					t.Errorf("fast typing did nothing:\n%s", s.Frame())
				}
			})
		})
	}
}

func TestTheLastPieceOfAPasteIsPartOfIt(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		s := tuitest.Open(w, 120, 30, New).Type("a pear", 0).Wait(100 * time.Millisecond).Press("\r").Shows(kit.TooFast + " Press Enter to approve.")
		w.RequireStatus("e1", stored.Pending)
		s.Press("\r")
		w.RequireStatus("e1", stored.Approved)
	})
}

func TestAPasteKeepsItsLinesInANote(t *testing.T) {
	twoEdits(t, func(t *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 120, 30, New).Press("s").Type("One\rand two\r", 0).Wait(time.Second).Press("\r")
		if note := w.Item("e1").Verdict.Note; note != "One\nand two" {
			t.Errorf("the note is %q", note)
		}
	})
}

func TestABurstMarksNothingAsSeen(t *testing.T) {
	twoEdits(t, func(_ *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 120, 30, New).Press("\r").Type("k k", 0).Wait(time.Second).Lacks("✓ seen").Press(" ").Shows("✓ seen")
	})
}
