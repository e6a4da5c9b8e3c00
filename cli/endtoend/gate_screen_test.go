//go:build unix

package endtoend_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"docket/docs/policies"
)

// shop has the starter policy, and an agent that has read two orders.
func shop(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, files{"policy.toml": policies.Starter})
	w.readsOrder("A1", 100)
	w.readsOrder("B2", 900)
	return w
}

func (w *workspace) readsOrder(id string, total int) {
	w.run(0, "ledger", "observe", "get_order", "--as", "clerk", "--args", fmt.Sprintf(`{"order_id":%q}`, id), "--result", fmt.Sprintf(`{"status":"sent","total":%d}`, total))
}

func refund(id string, amount int) []string {
	return []string{"gate", "check", "refund", "--as", "clerk", "--args", fmt.Sprintf(`{"order_id":%q,"amount":%d}`, id, amount)}
}

func TestACallApprovedByKeyIsAllowedOnce(t *testing.T) {
	t.Parallel()
	w := shop(t)
	w.json(3, refund("A1", 150)...).has("outcome", "blocked", "id", "g1")
	term := w.open(wide).sees("Blocked by the policy: refund-within-total", "orders[A1].total = 100", "from call 1: get_order order_id=A1")
	w.run(3, refund("A1", 150)...)
	term.sees("×2").press("a").confirm().sees("Say why this may go ahead")
	term.press("Goodwill").confirm().sees("Approved g1", "Nothing waits for you")
	w.json(0, refund("A1", 150)...).has("outcome", "allowed", "status", "used")
	w.json(3, refund("A1", 150)...).has("id", "g2")

	term.sees("g2 rev 1").press("aAgain").confirm().sees("Approved g2")
	w.json(3, refund("A1", 151)...).has("id", "g3")
	w.readsOrder("A1", 90)
	w.json(3, refund("A1", 150)...).has("id", "g4")

	// g3 is on screen with the total as it was.
	term.sees("g3 rev 1", "total = 100").press("aFine").confirm().sees("Nothing was approved", "Revision 2 has arrived")
	term.press(enter).sees("g3 rev 2", "total = 90")
	term.press(ledgerTab).sees("often overridden").press("j").sees("orders[B2]", "total=90", "from call 3")
	term.press("/B2" + enter).loses("orders[A1]").press(enter).sees(`"total": 900`).press(esc).loses(`"total"`).quit()
}

const ledgerTab = "4"

func TestAmendingShowsTheVerdictFirst(t *testing.T) {
	t.Parallel()
	w := shop(t)
	w.run(3, refund("A1", 150)...)
	term := w.open(narrow).sees("g1").press("e").sees("Amend which argument?").press(enter).sees("amount: 150")
	term.press("x").sees("Write it in the same form as 150")
	term.press("\x7f\x7f").sees("These arguments break no rule").confirm().sees("Amended g1", "g1 rev 2", "was 150")
	term.press("aA slip").confirm().sees("Approved g1").quit()
	w.json(0, "wait", "g1").has("args.amount", "15", "asked.amount", "150")
	w.json(3, refund("A1", 150)...).has("instead.amount", "15")
	w.json(0, refund("A1", 15)...).has("status", "used")
}

func TestManyCallsAreTurnedDownWithOneNote(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for _, args := range [][]string{refund("A1", 150), refund("B2", 300), refund("A1", 160), refund("B2", 400), refund("A1", 170)} {
		w.run(3, args...)
	}
	term := w.open(narrow).sees("GATE 5").press("m").sees("GATE 3 · refund-within-total", "GATE 2 · large-refund")
	term.press("*").sees("reject 3").press("a").sees("one at a time")
	w.readsOrder("A1", 90)
	w.run(3, refund("A1", 170)...)
	term.sees("×2").press("s").confirm().sees("Say what should change")
	term.press("Too much").confirm().sees("2 calls sent back", "were left: g5")
	term.press("g  ").sees("reject 2").press("rNo").confirm().sees("2 calls rejected").quit()
	w.json(3, "wait", "g3").has("outcome", "sent-back", "note", "Too much")
	w.json(3, "wait", "g4").has("outcome", "rejected", "note", "No")
	w.json(0, "list").has("items.len", "1", "items.0.id", "g5")
}

func TestArgumentsStayText(t *testing.T) {
	t.Parallel()
	w := shop(t)
	w.run(3, "gate", "check", "mail", "--args", `{"to\u001b[2J":"a\u001b]0;title\u0007\u202eb","body":"one\ntwo","n":"7"}`)
	term := w.open(wide).sees("unknown-tool", `"7"`, "]0;title", "[2J")
	term.quit()
}

func TestAListLeavesLongArgumentsOut(t *testing.T) {
	t.Parallel()
	w, body := shop(t), strings.Repeat("word ", 2000)
	w.run(3, "gate", "check", "mail", "--args", `{"body":"`+body+`"}`)
	w.json(0, "list").has("items.0.args_omitted", "10011")
	w.json(0, "show", "g1").has("args.body", body)
}

func TestOneOfManyRacersUsesAGrant(t *testing.T) {
	t.Parallel()
	w := shop(t)
	w.run(3, refund("A1", 150)...)
	w.run(0, "approve", "g1", "--reviewer", "rita", "--override", "Once")
	codes := make([]int, 6)
	var racers sync.WaitGroup
	for i := range codes {
		racers.Go(func() { codes[i], _ = try(w.command(refund("A1", 150)...)) })
	}
	racers.Wait()
	if slices.Sort(codes); !slices.Equal(codes, []int{0, 3, 3, 3, 3, 3}) {
		t.Errorf("exit codes %v", codes)
	}
	w.json(0, "list").has("items.len", "1", "items.0.count", "5")
}

func TestFiftyRetriesAreOneItem(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	w.run(0, "gate", "init")
	if codes := w.together(50, func(int) []string { return []string{"gate", "check", "refund", "--args", `{"n":1}`} }); codes[3] != 50 {
		t.Fatalf("the checks gave %v", codes)
	}
	w.json(0, "list").has("items.len", "1", "items.0.count", "50")
}
