//go:build unix

package endtoend_test

import (
	"strings"
	"testing"

	"docket/tui/kit"
)

func TestAPasteGivesNoVerdict(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	for _, paste := range []string{
		"an apple\r", "a\r\r\r", "really\r\n", "see the quote\r", "*a\r", "papprove\r\r", "quirk\r",
		"a" + strings.Repeat("k", 255) + "\r", "r\x1b[200~marked\x1b[201~\r", "\x1b[200~x\x1b[201~a\r\x1b[201~",
	} {
		term := w.open(wide).sees("Budget: 1205").press(paste).sees(kit.TooFast + " Press Enter")
		w.json(0, "show", "e1").has("status", "pending")
		term.press(ctrlC).exits(0)
	}
	term := w.open(wide).sees("Budget: 1205").press("a").sees("This writes 1 file").press("\rmore").sees(kit.TooFast)
	w.holds(files{"plan.md": planBefore})
	term.press(enter).sees("Approved e1").quit()
}
