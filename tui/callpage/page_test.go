package callpage_test

import (
	"testing"

	"docket/core/stored"
	"docket/tui/queue"
	"docket/tui/tuitest"
)

func stoppedRefund(t *testing.T, test func(*tuitest.Workspace, *tuitest.Screen)) {
	t.Helper()
	tuitest.Run(t, tuitest.Files{"policy.toml": tuitest.RefundPolicy}, func(_ *testing.T, w *tuitest.Workspace) {
		w.StopRefund("A1", 150)
		test(w, tuitest.Open(w, 60, 18, queue.New).Press("\r"))
	})
}

func TestThePageShowsTheArgumentsTheRuleAndItsFacts(t *testing.T) {
	stoppedRefund(t, func(_ *tuitest.Workspace, s *tuitest.Screen) {
		s.Equals(`
┌──────────────────────────────────────────────────────────┐
│ g1 rev 1 · refund · analyst                              │
│ ! Blocked by the policy: within-total                    │
│ Tried just now                                           │
├─ The call ───────────────────────────────────────────────┤
│ ! amount    150                                          │
│   order_id  A1                                           │
│                                                          │
│ Why it was stopped                                       │
│   ! within-total                                         │
│     That is more than was paid.                          │
│     args.amount = 150                                    │
│     orders[A1].total = 100                               │
│                                                          │
│ Facts that the rules used                                │
│   orders[A1]  total=100                                  │
│     just now, from call 1: get_order order_id=A1         │
└──────────────────────────────────────────────────────────┘`)
	})
}

func TestAnApprovalNeedsAReason(t *testing.T) {
	stoppedRefund(t, func(w *tuitest.Workspace, s *tuitest.Screen) {
		s.Press("a\r").Shows("In spite of", "Say why this may go ahead")
		w.RequireStatus("g1", stored.Blocked)
		s.Press("Goodwill\r").Shows("analyst may make this call once")
		w.RequireStatus("g1", stored.Approved)
	})
}

func TestAnAmendmentIsCheckedAsItIsTypedAndApprovesNothing(t *testing.T) {
	stoppedRefund(t, func(_ *tuitest.Workspace, s *tuitest.Screen) {
		s.Press("eamount\r").Shows("amount: 150").Press("x").Shows("same form as 150")
		s.Press("\x7f\x7f").Shows("These arguments break no rule").Press("\r").Shows("g1 rev 2", "was 150", "Press a to approve it")
	})
}
