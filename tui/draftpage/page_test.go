package draftpage_test

import (
	"strings"
	"testing"

	"docket/core/stored"
	"docket/tui/queue"
	"docket/tui/tuitest"
)

func heldDraft(t *testing.T, text string, test func(*tuitest.Workspace, *tuitest.Screen)) {
	t.Helper()
	tuitest.Run(t, nil, func(_ *testing.T, w *tuitest.Workspace) {
		w.Say("ann", "plan", "It is 12 now")
		w.HoldDraft("plan", text)
		test(w, tuitest.Open(w, 80, 14, queue.New).Press("\r"))
	})
}

func TestThePageShowsWhatArrivedWhileTheDraftWasWritten(t *testing.T) {
	heldDraft(t, "It is 10", func(_ *tuitest.Workspace, s *tuitest.Screen) {
		s.Equals(`
┌──────────────────────────────────────────────────────────────────────────────┐
│ d1 rev 1 · Message for #plan · analyst                                       │
│ ! The room moved while analyst wrote. It may still revise or drop this       │
│ Written at version 0 · the room is at 1 · held once · expires in 23h         │
├─ #plan ──────────────────────────────────────────────────────────────────────┤
│ The room was empty.                                                          │
│ ── 1 message arrived after analyst read the room ─────────────────────────── │
│   1 ann  It is 12 now                                                    now │
├─ Draft by analyst ───────────────────────────────────────────────────────────┤
│ It is 10                                                                     │
│                                                                              │
│                                                                              │
│                                                                              │
└──────────────────────────────────────────────────────────────────────────────┘`)
	})
}

func TestAMessageThatArrivesUnderTheDialogRefusesThePost(t *testing.T) {
	heldDraft(t, "It is 10", func(w *tuitest.Workspace, s *tuitest.Screen) {
		s.Press("a").Shows("After version 1")
		w.Say("ann", "plan", "Hold on")
		s.Press("\r").Shows("Nothing was posted").Reload().Shows("Hold on").Press("a\r")
		w.RequireStatus("d1", stored.Sent)
	})
}

func TestALongDraftIsPostedOnlyOnceItsEndIsInView(t *testing.T) {
	heldDraft(t, strings.Repeat("filler\n", 12)+"buried", func(w *tuitest.Workspace, s *tuitest.Screen) {
		s.Press("a").Lacks("buried").Press("\r").Shows("buried")
		w.RequireStatus("d1", stored.Held)
		s.Press("\r")
		w.RequireStatus("d1", stored.Sent)
	})
}
