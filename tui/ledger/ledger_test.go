package ledger

import (
	"testing"

	"docket/tui/tuitest"
)

func TestTheLedgerShowsRulesAndEachTasksFacts(t *testing.T) {
	tuitest.Run(t, tuitest.Files{"policy.toml": tuitest.RefundPolicy}, func(_ *testing.T, w *tuitest.Workspace) {
		w.StopRefund("A1", 150)
		w.StopRefund("B2", 150)
		s := tuitest.Open(w, 160, 46, New).Shows("within-total", "2 facts")
		s.Press("j").Shows("orders[A1]", "orders[B2]", "from call 2").Press("/B2\r").Lacks("orders[A1]").Press("\r").Shows(`"total": 100`)
	})
}

func TestWithNoPolicyTheLedgerSaysWhatItIsFor(t *testing.T) {
	tuitest.Run(t, nil, func(_ *testing.T, w *tuitest.Workspace) {
		tuitest.Open(w, 80, 22, New).Shows("The gate has seen no calls").Press("\r").Shows("nothing here to use that key on")
	})
}
