//go:build unix

package proxy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"docket/docs/policies"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAllButCallsPassesUntouched(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t).connect()
	l.exchange(` { "id" : "a\u0031", "method":"x/new", "novel":[1.50,"<&>"], "params":{"_meta":{"n":12345678901234567890}}}`+"\r", `{"id":"a1","error":{"code":1,"message":"é"}}`)
	passes(l.server, l.client, "not JSON at all")
	passes(l.client, l.server, cancel(99))
	// The server has its own ids, and may ask while a call waits for it.
	passes(l.client, l.server, call(1, "search_help", `{"q":"`+strings.Repeat("long ", 100_000)+`"}`))
	passes(l.server, l.client, `{"jsonrpc":"2.0","id":1,"method":"roots/list"}`)
	passes(l.client, l.server, result(1, `{"roots":[]}`))
	passes(l.server, l.client, text(1, strings.Repeat("long ", 100_000)))
	l.client.out.Close()
	if status := l.status(); status != 0 {
		t.Errorf("exit %d", status)
	}
}

func TestAWriteIsJudgedOnWhatWasRead(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	l := w.connect()
	if old := l.stopped(refund(1, 20), `"id":1`, `"isError":true`, "as g1", `call get_order {\"order_id\":\"A1\"}`); strings.Contains(old, "resultType") {
		t.Errorf("an older client got %s", old)
	}
	l.stopped(`{"id":"n","method":"tools/call","params":{"name":"wipe","_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}}`, `"resultType":"complete"`, "unknown-tool")
	l.exchange(call(2, "get_order", `{"order_id":"A1"}`), result(2, `{"isError":true,"structuredContent":{"status":"sent","total":300}}`))
	l.stopped(refund(3, 20), "read-first")
	l.reads(4).exchange(refund(5, 200), `{"id":5,"error":{"code":-32602,"message":"no"}}`)
	l.exchange(refund(6, 200), text(6, "done"))
	l.stopped(refund(7, 150), "has 100 left", "orders[A1].total = 300", "Tell the customer")
	w.connect().stopped(refund(1, 20), "read-first")
}

func TestTwoRefundsTogetherAreJudgedInTurn(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t).connect()
	l.client.say(call(1, "get_order", `{"order_id":"A1"}`), call(2, "search_help", "null"), refund(3, 200), refund(4, 150))
	l.server.hears("get_order")
	l.server.hears("search_help")
	passes(l.server, l.client, text(2, "help"))
	l.quiet()
	passes(l.server, l.client, text(1, `{"status":"sent","total":300}`))
	l.server.hears(`"id":3`)
	l.quiet()
	passes(l.server, l.client, text(3, "done"))
	l.client.hears(`"id":4`, "has 100 left")
}

func TestANamedTaskIsSerialAcrossProcesses(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	first, second := w.connect("--task", "t").reads(1), w.connect("--task", "t")
	passes(first.client, first.server, refund(2, 200))
	second.client.say(refund(1, 150))
	second.quiet()
	passes(first.server, first.client, text(2, "done"))
	if refusal := second.client.hears("has 100 left"); strings.Contains(refusal, "no answer") {
		t.Error(refusal)
	}
}

func TestAHeldCallWaitsForItsVerdict(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	l := w.connect().reads(1)
	hold := func(id, amount int, item string) {
		l.client.say(refund(id, amount))
		l.log.hears("held for review as " + item)
	}
	hold(2, 210, "g1")
	l.reads(3)
	w.run("reject", "g1", "-m", "Too much")
	l.client.hears(`"id":2`, "rejected by rita: Too much", "do not make this call again")

	hold(4, 220, "g2")
	l.client.say(cancel(4))
	l.quiet()
	w.run("approve", "g2", "--override", "Late")
	l.reads(5).quiet()

	hold(6, 230, "g3")
	w.run("gate", "amend", "g3", "--args", `{"order_id":"A1","amount":205}`)
	w.run("approve", "g3", "--rev", "2", "--override", "Less")
	l.client.hears(`"id":6`, `these arguments: {\"amount\":205`)

	hold(7, 240, "g4")
	w.run("approve", "g4", "--override", "Fine")
	l.server.hears(refund(7, 240))
	contains(t, w.run("show", "g4"), `"status":"used"`)
}

func TestAGrantOutlastsARequestForInput(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	l := w.connect("--wait", "10ms").reads(1)
	l.stopped(refund(2, 250), "held for a person's review as g1", "docket wait g1")
	w.run("approve", "g1", "--override", "Fine")
	again := func(id int) string {
		return strings.Replace(refund(id, 250), `"name"`, `"requestState":"s","inputResponses":{},"name"`, 1)
	}
	l.exchange(refund(3, 250), result(3, `{"resultType":"input_required","requestState":"s"}`))
	l.exchange(again(4), result(4, `{"resultType":"complete","isError":true}`))
	l.stopped(again(5), "review as g2")
}

func TestAWriteWithNoAnswerMakesItsFactsUnknown(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(link){
		"cancelled": func(l link) { passes(l.client, l.server, cancel(2)) },
		"timed out": func(l link) {
			l.client.hears(`"id":2`, "silent for 1s", "may or may not have run")
			l.server.hears("notifications/cancelled")
		},
		"run as a task":      func(l link) { passes(l.server, l.client, result(2, `{"task":{"taskId":"x"}}`)) },
		"timed out upstream": func(l link) { passes(l.server, l.client, `{"id":2,"error":{"code":-32001,"message":"late"}}`) },
		"closed upstream":    func(l link) { passes(l.server, l.client, `{"id":2,"error":{"code":-32000,"message":"gone"}}`) },
		"failed inside":      func(l link) { passes(l.server, l.client, `{"id":2,"error":{"code":-32603,"message":"oops"}}`) },
		"a time-out as text": func(l link) {
			passes(l.server, l.client, result(2, `{"isError":true,"content":[{"type":"text","text":"The bank timed out"}]}`))
		},
		"server dies": func(l link) {
			l.server.out.Close()
			l.client.hears(`"id":2`, "exit status 7", "may or may not have run")
		},
		"proxy is ended":  func(l link) { _ = l.process.Process.Signal(syscall.SIGTERM) },
		"proxy is killed": func(l link) { _ = l.process.Process.Kill() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, timeout := newWorkspace(t), "0"
			next, other := w.connect("--task", "t").reads(1), w.connect().reads(1)
			if name == "timed out" {
				timeout = "1s"
			}
			l := w.connect("--task", "t", "--timeout", timeout)
			passes(l.client, l.server, refund(2, 200))
			lose(l)
			other.stopped(refund(2, 20), "read-first", "another task's refund")
			other.reads(3).stopped(refund(4, 150), "has 100 left", "may or may not have run")
			next.stopped(refund(2, 20), "read-first", "refund got no answer")
			next.reads(3).stopped(refund(4, 150), "has 100 left", "may or may not have run")
			next.exchange(refund(5, 20), text(5, "done"))
		})
	}
}

func TestALateFailureClearsTheDoubt(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t).connect().reads(1)
	passes(l.client, l.server, refund(2, 200))
	passes(l.client, l.server, cancel(2))
	passes(l.server, l.client, result(2, `{"isError":true}`))
	l.reads(3).exchange(refund(4, 200), text(4, "done"))
}

func TestUnclearLinesAreRefused(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t).connect().reads(1)
	for line, want := range map[string]string{
		`{"id":2,"method":`:      `"id":null,"error":{"code":-32700`,
		"{\"id\":\"\xff\"}":      "UTF-8",
		"[" + refund(2, 1) + "]": "batch",
		"7":                      "object",
		`{"id":2,"method":"tools/call","method":"ping"}`:                                 `"id":2,"error"`,
		`{"id":2,"method":"ping","Method":"tools/call"}`:                                 "should be spelled",
		`{"id":2,"method":"Tools/Call"}`:                                                 "should be spelled",
		`{"id":2,"method":["tools/call"]}`:                                               "should be text",
		`{"method":"tools/call","params":{"name":"refund"}}`:                             "needs an id",
		`{"id":2,"method":"tools/call"}`:                                                 "-32602",
		`{"id":2,"method":"tools/call","params":{"name":"search_help","NAME":"refund"}}`: "should be spelled",
		"{\"method\":\"x\",\"params\":\r" + refund(2, 999) + "\r}":                       "carriage return",
		call(2, "refund", `{"order_id":"A1","amount":999,"amount":1}`):                   "bad-arguments",
		call(2, "refund", `{"order_id":"A1","amount":1,"Amount":999}`):                   "bad-arguments",
	} {
		l.stopped(line, want)
	}
	passes(l.client, l.server, refund(2, 1))
	l.stopped(`{"id":2.0,"method":"ping"}`, "has had no reply")
}

func TestHintsCountOnlyIfTrusted(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	list := func(l link) link {
		l.exchange(`{"id":1,"method":"tools/list"}`, result(1, `{"tools":[{"name":"look","annotations":{"readOnlyHint":true}},{"name":"refund","annotations":{"readOnlyHint":true}},{"name":"do"}]}`))
		return l
	}
	list(w.connect()).stopped(call(2, "look", "{}"), "unknown-tool")
	l := list(w.connect("--trust-hints"))
	l.exchange(call(2, "look", "{}"), text(2, "seen"))
	l.stopped(call(3, "do", "{}"), "unknown-tool")
	l.stopped(refund(4, 1), "read-first")
	passes(l.server, l.client, `{"method":"notifications/tools/list_changed"}`)
	l.stopped(call(5, "look", "{}"), "unknown-tool")
}

func TestABrokenPolicyKeepsTheGateClosed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	l := w.connect().reads(1)
	w.policy("reads = [")
	l.stopped(refund(2, 1), "policy.toml line 1", "until the policy is mended")
	w.check(os.Remove(filepath.Join(w.dir, "policy.toml")))
	l.stopped(refund(3, 1), "has no policy.toml")
	w.policy(policies.Starter)
	l.exchange(refund(4, 1), text(4, "done"))
}

func TestTheEndOfAServer(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	l := w.connect().reads(1)
	l.client.say(refund(2, 250))
	l.log.hears("held")
	passes(l.client, l.server, `{"id":3,"method":"tools/list"}`)
	l.server.out.Close()
	l.client.hears(`"id":3,"error"`, "exit status 7")
	l.client.hears(`"id":2`, "Not run: the server has ended")
	if status := l.status(); status != puppetStatus {
		t.Errorf("exit %d", status)
	}
	if locks, _ := os.ReadDir(filepath.Join(w.dir, ".docket", "turns")); len(locks) > 0 {
		t.Errorf("%v was left", locks)
	}
	out, err := w.proxy("--", "no-such-server").CombinedOutput()
	contains(t, string(out)+err.Error(), "could not be started", "exit status 1")
	// This one takes no notice of the end of its input.
	w.check(w.proxy("--", "sleep", "600").Run())
}

func TestCallsInHandAreAnsweredAfterTheInputEnds(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t).connect().reads(1)
	l.client.say(refund(2, 250), refund(3, 20))
	l.client.out.Close()
	l.client.hears(`"id":2`, "held")
	l.server.hears(`"id":3`)
	passes(l.server, l.client, text(3, "done"))
}

func sdkSession(w workspace, server *exec.Cmd) *sdk.ClientSession {
	w.t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(w.t.Context(), &sdk.CommandTransport{Command: server}, nil)
	w.check(err)
	w.t.Cleanup(func() { session.Close() })
	return session
}

func TestWithTheOfficialSDKOnBothSides(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	session := sdkSession(w, w.proxy("--", "shop"))
	for i, step := range []struct {
		tool    string
		stopped bool
	}{{"refund", true}, {"get_order", false}, {"refund", false}, {"refund", true}} {
		got, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: step.tool, Arguments: order{ID: "A1", Amount: 200}})
		if w.check(err); got.IsError != step.stopped {
			t.Fatalf("call %d: %+v", i, got.Content[0])
		}
	}
}
