package gate_test

import (
	"testing"

	"docket/core/gate"
)

func TestAWriteOutdatesItsFactsInEveryOtherLedger(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		ana := w.caller(by, "ana", "t").reads("bolt", 9)
		others := []*caller{w.caller(byProxy, "bo", "t"), w.caller(byHook, "ana", "u"), w.caller(byCheck, "cy", "v")}
		for _, other := range others {
			other.reads("bolt", 9).reads("nut", 9)
		}
		ana.passes(ship("bolt", 8)).leaves(1)
		ana.passes(ship("bolt", 1)).fails()
		for _, other := range others {
			w.says(other.stopped(ship("bolt", 8), "read-first").Rules[0].Message, `parts[bolt] may have been changed by another task's ship: call get_part {"sku":"bolt"}`)
			other.passes(ship("nut", 1)).fails()
			other.reads("bolt", 1).stopped(ship("bolt", 8), "in-stock")
		}
	})
}

func TestWhatAWriteTouches(t *testing.T) {
	for name, test := range map[string]struct {
		write func(*caller)
		want  []string
	}{
		"what its rules asked about": {func(c *caller) { c.reads("bolt", 9).passes(`scrap {"sku":"bolt","count":1}`).returns(`"ok"`) }, []string{"parts[bolt]"}},
		"what its return names":      {func(c *caller) { c.passes(`recount {}`).returns(`[{"sku":"nut","stock":1}]`) }, []string{"parts[nut]"}},
		"all that it might have set": {func(c *caller) { c.passes(`recount {}`).timesOut() }, []string{"parts[bolt]", "parts[nut]"}},
		"nothing if it failed":       {func(c *caller) { c.reads("bolt", 9).passes(ship("bolt", 1)).fails() }, nil},
		"nothing that it is not for": {func(c *caller) { c.passes(`ring {}`).returns(`"ok"`) }, nil},
		"nothing if it is a read":    {func(c *caller) { c.reads("bolt", 2).passes(`sign_in {}`).returns(`"Bo"`) }, nil},
		"its facts, if it was never checked and they never read": {func(c *caller) {
			running{c, gate.Return{Tool: "scrap", Args: []byte(`{"sku":"nut","count":1}`)}}.returns(`"ok"`)
		}, []string{"parts[nut]"}},
		"its facts, if it returns while the policy does not load": {func(c *caller) {
			started := c.reads("bolt", 9).passes(ship("bolt", 1))
			c.Write("policy.toml", "writes = [")
			started.r.Result = []byte(`{"stock":8}`)
			if err := started.report(); !isStop(err) {
				c.t.Fatalf("the return was not held: %v", err)
			}
			c.Write("policy.toml", depot)
		}, []string{"parts[bolt]"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newDepot(t)
			ana := w.caller(byHook, "ana", "t").reads("bolt", 9).reads("nut", 9)
			ana.passes(`sign_in {}`).returns(`"Ana"`)
			test.write(w.caller(byCheck, "bo", "u"))
			ledger, err := ana.desk.Gate.Ledger(gate.LedgerQuery{})
			w.must(err)
			var lapsed []string
			for _, fact := range ledger.List {
				if fact.Lapsed != "" {
					lapsed = append(lapsed, fact.Name)
				}
			}
			w.same("the lapsed facts", lapsed, test.want...)
		})
	}
}

func TestATasksOwnWriteDoesNotHideAnothers(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byCheck, "ana", "t").reads("bolt", 9)
	w.caller(byCheck, "bo", "u").reads("bolt", 9).passes(ship("bolt", 9)).leaves(0)
	running{ana, gate.Return{Tool: "scrap", Args: []byte(`{"sku":"bolt","count":1}`)}}.returns(`"ok"`)
	ana.stopped(ship("bolt", 5), "read-first")
}

func TestAReadThatAWriteOvertookIsOutOfDate(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		ana := w.caller(by, "ana", "t")
		slow := ana.passes(`get_part {"sku":"bolt"}`)
		w.caller(byProxy, "bo", "u").reads("bolt", 9).passes(ship("bolt", 9)).leaves(0)
		slow.leaves(9)
		ana.stopped(ship("bolt", 5), "read-first")
		if by == byProxy {
			return // Its task's lock keeps its own write back.
		}
		slow = ana.reads("nut", 9).passes(`get_part {"sku":"nut"}`)
		ana.passes(ship("nut", 9)).leaves(0)
		slow.leaves(9)
		w.says(ana.stopped(ship("nut", 5), "read-first").Rules[0].Message, "was read while ship was changing it")
	})
}

func TestAnotherTasksWriteExcusesNothing(t *testing.T) {
	w := newDepot(t)
	const recall = `recall {"sku":"bolt"}`
	ana := w.caller(byProxy, "ana", "t")
	ana.passes(recall).returns(`"ok"`)
	w.caller(byProxy, "bo", "u").passes(recall).returns(`"ok"`)
	ana.stopped(recall, "recall-once")
}

func TestSharedCallsCountAcrossTasks(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		ana, bo := w.caller(by, "ana", "t"), w.caller(byProxy, "bo", "u")
		ana.passes(lend("bolt", 4)).returns(`"ok"`)
		ana.passes(lend("bolt", 6)).fails()
		lost := ana.passes(lend("bolt", 3))
		lost.timesOut()
		w.says(bo.stopped(lend("bolt", 4), "lend-ten").Rules[0].Message, "Other tasks have called lend too.")
		bo.passes(lend("nut", 10)).returns(`"ok"`)
		lost.r.Permit = nil
		lost.fails()
		bo.passes(lend("bolt", 6)).returns(`"ok"`)
		ana.stopped(lend("bolt", 1), "lend-ten")
	})
}

func TestAReportedCallCannotOffsetAnObservedOne(t *testing.T) {
	w := newDepot(t)
	w.caller(byProxy, "bo", "u").passes(lend("bolt", 9)).returns(`"ok"`)
	running{w.caller(byCheck, "ana", "aside"), gate.Return{Tool: "lend", Args: []byte(`{"sku":"bolt","count":-99}`)}}.returns(`"ok"`)
	w.caller(byProxy, "ana", "t").stopped(lend("bolt", 9), "lend-ten")
}
