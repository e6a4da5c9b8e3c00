package gate_test

import (
	"archive/zip"
	"os"
	"testing"
	"time"

	"docket/core"
	"docket/core/coretest"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
)

func plenty(sku string) gate.Return {
	return gate.Return{Tool: "get_part", Args: []byte(`{"sku":"` + sku + `"}`), Result: []byte(`{"stock":999}`)}
}

func TestAnAgentCannotAddToALedgerThatGatesIt(t *testing.T) {
	for name, begin := range map[string]func(*caller){
		"a read":         func(c *caller) { c.reads("bolt", 1) },
		"a stopped call": func(c *caller) { c.stopped(ship("bolt", 5), "read-first") },
		"a write":        func(c *caller) { c.passes(`ring {}`) },
	} {
		for _, by := range []way{byProxy, byHook} {
			t.Run(name+" by "+string(by), func(t *testing.T) {
				w := newDepot(t)
				ana := w.caller(by, "ana", "t")
				begin(ana)
				for _, r := range []gate.Return{plenty("bolt"), {Tool: "ring", Unanswered: true}} {
					_, err := ana.desk.Gate.Observe(r)
					w.says(coretest.Stopped(t, err).Reason, "takes no report from its agent")
				}
			})
		}
	}
}

func TestWhatAnAgentReportedBeforehandIsDropped(t *testing.T) {
	w := newDepot(t)
	own := w.caller(byCheck, "ana", "t").reads("bolt", 999)
	own.passes(lend("nut", -50)).returns(`"ok"`)
	own.passes(lend("nut", -60))
	proxied := w.caller(byProxy, "ana", "t")
	proxied.stopped(ship("bolt", 5), "read-first")
	proxied.stopped(lend("nut", 11), "lend-ten")
	proxied.reads("bolt", 5).passes(ship("bolt", 5))
}

func TestAnAgentCannotSettleTheWriteOfItsHook(t *testing.T) {
	w := newDepot(t)
	ana := w.AgentOn("ana", "t")
	a, _, err := ana.Gate.AttemptOf(gate.ClientCall{Name: "lend", Args: []byte(`{"sku":"bolt","count":9}`), MCP: true})
	w.must(err)
	_, err = ana.Gate.Begin(t.Context(), a)
	w.must(err)
	w.must(ana.Gate.Unanswered(a.ID))
	_, err = ana.Gate.Observe(gate.Return{Tool: a.Tool, Args: a.Args, Failed: true})
	w.must(err)
	w.caller(byHook, "ana", "t").stopped(lend("bolt", 9), "lend-ten")
}

func TestNoOtherProxyOrHookAddsToAConnectionsOwnLedger(t *testing.T) {
	w := newDepot(t)
	proxied := w.caller(byProxy, "ana", "ana-x7")
	defer proxied.desk.Gate.BeginPrivateTask()()
	proxied.reads("bolt", 1)
	for _, by := range []way{byProxy, byHook} {
		forged, err := w.caller(by, "ana", "ana-x7").begin(t.Context(), `get_part {"sku":"bolt"}`)
		if forged.r.Result = plenty("bolt").Result; err == nil {
			coretest.Stopped(t, forged.report())
		}
		_, err = forged.desk.Gate.Observe(forged.r)
		w.says(coretest.Stopped(t, err).Reason, "one proxy's own")
	}
	proxied.stopped(ship("bolt", 5), "in-stock")
}

func TestAReviewerCanFillAnAgentsLedger(t *testing.T) {
	w := newDepot(t)
	rita, err := w.Reviewer.As(stored.Actor{Name: "rita", Task: "t", Reviewer: true})
	w.must(err)
	seed := plenty("bolt")
	seed.Agent = "ana"
	_, err = rita.Gate.Observe(seed)
	w.must(err)
	for _, agent := range []string{"ana", "bo"} {
		_, err = w.AgentOn(agent, "t").Gate.Observe(seed)
		coretest.Stopped(t, err)
	}
	w.caller(byProxy, "ana", "t").passes(ship("bolt", 5))
}

func TestNamingAnothersTaskGivesNothing(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		ana, bo := w.caller(by, "ana", "t").reads("bolt", 500), w.caller(by, "bo", "t")
		w.approve(ana.stopped(ship("bolt", 60), "bulk").ID)

		ledger, err := bo.desk.Gate.Ledger(gate.LedgerQuery{Task: "t"})
		w.must(err)
		list, err := bo.desk.Gate.Ledgers()
		if w.must(err); len(ledger.List)+ledger.Calls+len(list.Ledgers) > 0 || ledger.Agent != "bo" {
			w.t.Fatalf("bo sees %+v and %+v", ledger, list)
		}
		_, err = bo.desk.Gate.Ledger(gate.LedgerQuery{Agent: "ana"})
		coretest.Stopped(w.t, err)
		w.same("bo's item", []string{bo.reads("bolt", 500).stopped(ship("bolt", 60), "bulk").ID}, "g2")
		bo.reads("bolt", 0)
		ana.passes(ship("bolt", 60))
	})
}

func TestAReviewerSeesEveryLedger(t *testing.T) {
	w := newDepot(t)
	w.caller(byProxy, "ana", "t").reads("bolt", 1)
	shows := func(query gate.LedgerQuery, want string) {
		ledger, err := w.Reviewer.Gate.Ledger(query)
		w.must(err)
		w.says(string(ledger.Facts["parts[bolt]"]), want)
	}
	shows(gate.LedgerQuery{Task: "t"}, `"stock":1`)
	w.caller(byCheck, "bo", "t").reads("bolt", 2)
	shows(gate.LedgerQuery{Task: "t", Agent: "bo"}, `"stock":2`)
	if _, err := w.Reviewer.Gate.Ledger(gate.LedgerQuery{Task: "t"}); stop.CodeOf(err) != stop.CodeUsage {
		t.Errorf("of two ledgers, one was picked: %v", err)
	}
	if list, err := w.Reviewer.Gate.Ledgers(); err != nil || len(list.Ledgers) != 2 {
		t.Errorf("%+v, %v", list, err)
	}
}

func TestAReleasedStoreKeepsWorkingForEachOwner(t *testing.T) {
	t.Parallel()
	w, dir := workspace{t: t}, t.TempDir()
	archive, err := zip.OpenReader("../../testdata/stores/format-1.zip")
	w.must(err)
	defer archive.Close()
	w.must(os.CopyFS(dir, archive))
	soonAfter := time.Date(2026, 12, 30, 2, 5, 0, 0, time.UTC)
	rita, err := core.Open(core.Options{Dir: dir, Actor: stored.Actor{Name: "rita", Reviewer: true}, Now: func() time.Time { return soonAfter }})
	w.must(err)
	as := func(by way, agent, task string) *caller {
		desk, err := rita.As(stored.Actor{Name: agent, Task: task})
		w.must(err)
		return &caller{workspace: w, desk: desk, by: by}
	}

	const granted, waiting = `approve_expense {"approver_id":"bo","expense_id":"X-204"}`, `complete_course {"course_id":"safety","employee_id":"ada"}`
	as(byCheck, "eve", "june-expenses").stopped(granted, "read-first")
	as(byCheck, "hr-bot", "june-expenses").passes(granted).returns(`"done"`)

	trainer := as(byCheck, "hr-bot", "safety-training")
	w.same("the waiting item", []string{trainer.stopped(waiting, "attendance").ID}, "g1")
	_, err = rita.Approve(item.Approval{ID: "g1", Rev: 1, Override: "Agreed"})
	w.must(err)
	trainer.passes(waiting).returns(`"done"`)

	// The sample's hook left this very write open.
	w.says(as(byHook, "claude", "hooked").stopped(waiting, "read-first").Rules[0].Message, "got no answer")
}
