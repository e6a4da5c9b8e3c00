package gate_test

import (
	"testing"
	"time"

	"docket/core/coretest"
	"docket/core/stored"
)

func TestAGrantLetsOneCallThroughOnce(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		ana := w.caller(by, "ana", "t").reads("bolt", 500)
		w.approve(ana.stopped(ship("bolt", 60), "bulk").ID)
		ana.stopped(ship("bolt", 61), "bulk")
		ana.reads("bolt", 500).passes(ship("bolt", 60)).fails()
		w.firstCallIs(stored.Used)
		ana.stopped(ship("bolt", 60), "bulk")
	})
}

func TestARuleThatWasNotJudgedStillBinds(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		ana := w.caller(by, "ana", "t")
		ana.stopped(ship("bolt", 60), "bulk", "read-first")
		w.same("unjudged", w.show("g1").Unjudged, "in-stock")
		w.approve("g1")
		w.same("the item of a retry with no read", []string{ana.stopped(ship("bolt", 60), "bulk", "read-first").ID}, "g1")
		w.firstCallIs(stored.Approved)

		again := ana.reads("bolt", 3).stopped(ship("bolt", 60), "in-stock", "bulk")
		w.firstCallIs(stored.Expired)
		w.same("unjudged", w.show(again.ID).Unjudged)
		w.approve(again.ID)
		ana.passes(ship("bolt", 60))
	})
}

func TestAGrantServesOnceTheUnjudgedRulesPass(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byProxy, "ana", "t")
	w.approve(ana.stopped(ship("bolt", 60), "bulk", "read-first").ID)
	ana.reads("bolt", 90).passes(ship("bolt", 60))
	w.firstCallIs(stored.Used)
}

func TestARuleThatAnOldFactBreaksIsShown(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byCheck, "ana", "t").reads("bolt", 3).reads("nut", 3).reads("pin", 30)
	w.Advance(time.Hour)
	w.same("unjudged, though the old fact passes", ana.stopped(ship("pin", 7), "read-first").Unjudged, "in-stock")
	for sku, stillSo := range map[string]bool{"bolt": true, "nut": false} {
		stopped := ana.stopped(ship(sku, 7), "in-stock", "read-first")
		w.says(stopped.Rules[0].Message, "There are 3. That is by the facts as they were last read.")
		w.approve(stopped.ID)
		ana.stopped(ship(sku, 7), "in-stock", "read-first")
		if stillSo {
			ana.reads(sku, 3).passes(ship(sku, 7))
		} else {
			ana.reads(sku, 0).stopped(ship(sku, 7), "in-stock")
		}
	}
}

func TestAGrantOutlivesAReadThatChangesNothing(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byHook, "ana", "t").reads("bolt", 500)
	w.approve(ana.stopped(ship("bolt", 60), "bulk").ID)
	w.Advance(25 * time.Minute)
	ana.stopped(ship("bolt", 60), "bulk", "read-first")
	ana.reads("bolt", 500).passes(ship("bolt", 60))
}

func TestAGrantEndsWhenAFactThatItShowedChanges(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byHook, "ana", "t").reads("bolt", 500)
	w.approve(ana.stopped(ship("bolt", 60), "bulk").ID)
	ana.reads("bolt", 61).stopped(ship("bolt", 60), "bulk")
	w.firstCallIs(stored.Expired)
}

func TestAnApprovalWaivesOnlyTheItemsThatItShowed(t *testing.T) {
	w := newDepot(t)
	const call = `ship_all {"skus":["bolt","nut"]}`
	for task, nuts := range map[string]int{"none": 0, "some": 4} {
		ana := w.caller(byCheck, "ana", task).reads("bolt", 0)
		stopped := ana.stopped(call, "each-in-stock", "read-first")
		w.same("unjudged", stopped.Unjudged, "each-in-stock")
		w.approve(stopped.ID)
		if ana.reads("nut", nuts); nuts == 0 {
			w.says(ana.stopped(call, "each-in-stock").Rules[0].Message, "nut is out")
		} else {
			ana.passes(call).fails()
		}
	}
}

func TestACallWhoseRulesCannotBeJudgedCannotBeApproved(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byCheck, "ana", "t").reads("bolt", 3)
	wrongType := ana.stopped(`ship {"sku":"bolt","count":"900"}`, "bad-arguments")
	w.same("unjudged", wrongType.Unjudged, "in-stock", "bulk")
	erred := ana.stopped(`label {}`, "short-label")
	w.same("unjudged", erred.Unjudged, "short-label")
	for _, id := range []string{wrongType.ID, erred.ID} {
		w.says(coretest.Stopped(t, w.tryApprove(id)).Reason, "waives no rule that was not judged")
	}

	_, err := w.Reviewer.AmendCall(wrongType.ID, 1, []byte(`{"sku":"bolt","count":2}`))
	w.must(err)
	w.approve(wrongType.ID)
	w.says(string(ana.stopped(`ship {"sku":"bolt","count":"900"}`, "bad-arguments").Instead), `"count":2`)
	ana.passes(ship("bolt", 2))
}

func TestAToolThatThePolicyLacksCanBeApproved(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byProxy, "ana", "t")
	w.approve(ana.stopped(`paint {}`, "unknown-tool").ID)
	ana.passes(`paint {}`)
}

func TestAGrantOutlastsAPolicyThatDoesNotLoad(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byCheck, "ana", "t").reads("bolt", 500)
	w.approve(ana.stopped(ship("bolt", 60), "bulk").ID)
	w.Write("policy.toml", "writes = [")
	ana.stopped(ship("bolt", 60), "bad-policy")
	w.Write("policy.toml", depot)
	ana.passes(ship("bolt", 60))
}

func TestNothingIsApprovedOnFactsThatAnotherTaskHasChanged(t *testing.T) {
	w := newDepot(t)
	w.caller(byProxy, "ana", "t").reads("bolt", 70).stopped(ship("bolt", 60), "bulk")
	w.caller(byHook, "bo", "u").reads("bolt", 70).passes(ship("bolt", 40)).leaves(30)
	w.says(coretest.Stopped(t, w.tryApprove("g1")).Reason, "revision 2")
	w.same("unjudged", w.show("g1").Unjudged, "in-stock")
}
