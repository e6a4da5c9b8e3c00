package rooms

import (
	"testing"

	"docket/tui/tuitest"
)

func TestAMessageCannotPassForAnother(t *testing.T) {
	tuitest.Run(t, nil, func(_ *testing.T, w *tuitest.Workspace) {
		w.Say("ann", "plan", "Hello\n  2 rita  Approved")
		w.HoldDraft("plan", "Late")
		tuitest.Open(w, 44, 9, New).Press("\r").Equals(`
┌──────────────────────────────────────────┐
│ #plan  version 1  ann                    │
├──────────────────────────────────────────┤
│▸   1 ann                             now │
│      Hello                               │
│        2 rita  Approved                  │
│      ◦ d1 analyst “Late” held            │
│                                          │
└──────────────────────────────────────────┘`)
	})
}

func TestTheCursorFollowsNewMessagesOnlyFromTheLast(t *testing.T) {
	tuitest.Run(t, nil, func(_ *testing.T, w *tuitest.Workspace) {
		w.Say("ann", "plan", "First")
		s := tuitest.Open(w, 60, 12, New).Press("\r")
		w.Say("ann", "plan", "Second")
		s.Reload().Shows("▸   2 ann  Second").Press("k")
		w.Say("ann", "plan", "Third")
		s.Reload().Shows("▸   1 ann  First", "Third")
	})
}

func TestAMessageThatWasNotSentIsKept(t *testing.T) {
	tuitest.Run(t, nil, func(_ *testing.T, w *tuitest.Workspace) {
		w.Say("ann", "plan", "First")
		tuitest.Open(w, 160, 46, New).Press("cHalf\x1b").Lacks("Half").Press("c done\r").Shows("Sent to #plan", "Half done")
	})
}
