package tui

import (
	"testing"

	"docket/core/item"
)

func TestANoticeIsOneLineOfText(t *testing.T) {
	items := []*item.Item{{ID: "e1", Agent: "ann", Summary: "Pay\nnow\x07"}, {ID: "e2"}}
	if got, want := noticeOf(items), "2 items wait for you. e1 from ann: Pay ↵ now‹^G›"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyATerminalThatShowsNoticesIsSentOne(t *testing.T) {
	for environ, want := range map[[2]string]string{
		{"TERM=xterm-kitty"}: "\x1b]9;hi\x1b\\", {"TERM=xterm-256color"}: "", {"TERM_PROGRAM=iTerm.app", "TMUX=1"}: "",
	} {
		if got := noticeSequence(environ[:], "hi"); got != want {
			t.Errorf("%v: got %q, want %q", environ, got, want)
		}
	}
}
