package gate_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"docket/core/stored"
)

// pastTheWait is long enough that no call waits for a hook's or a check's write, and too short to free its facts.
const pastTheWait = time.Minute

func TestWritesOnOneFactAreJudgedInTurn(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		bo := w.caller(byHook, "bo", "u").reads("bolt", 9).reads("nut", 9)
		first := w.caller(by, "ana", "t").reads("bolt", 9).passes(ship("bolt", 8))
		w.Advance(pastTheWait)
		w.says(bo.waits(ship("bolt", 8)), "has had no answer yet")
		w.says(bo.reads("bolt", 9).waits(ship("bolt", 8)), "has had no answer yet")
		bo.passes(ship("nut", 8)).leaves(1)
		first.leaves(1)
		bo.stopped(ship("bolt", 8), "read-first")
	})
}

func TestAWriteThatFailsFreesItsFacts(t *testing.T) {
	eachWay(t, func(w workspace, by way) {
		bo := w.caller(byProxy, "bo", "u").reads("bolt", 9)
		first := w.caller(by, "ana", "t").reads("bolt", 9).passes(ship("bolt", 8))
		judged := make(chan error)
		go func() {
			_, err := bo.begin(w.t.Context(), ship("bolt", 8))
			judged <- err
		}()
		first.fails()
		w.must(<-judged)
	})
}

func TestAWriteWithNoAnswerMayHaveRun(t *testing.T) {
	for name, lose := range map[string]func(running){
		"timed out": running.timesOut,
		"abandoned": func(r running) {
			r.end()
			r.Advance(6 * time.Minute)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachWay(t, func(w workspace, by way) {
				ana, bo := w.caller(by, "ana", "t").reads("bolt", 9), w.caller(byCheck, "bo", "u").reads("bolt", 9)
				lose(ana.passes(ship("bolt", 8)))
				bo.stopped(ship("bolt", 8), "read-first")
				w.says(ana.stopped(ship("bolt", 8), "read-first").Rules[0].Message, "ship got no answer")
				bo.reads("bolt", 1).passes(ship("bolt", 1))
			})
		})
	}
}

func TestACheckThatPassesCountsUntilItIsReported(t *testing.T) {
	w := newDepot(t)
	ana := w.caller(byCheck, "ana", "t").reads("bolt", 9).reads("nut", 9)
	bolts, nuts, loan := ana.passes(ship("bolt", 8)), ana.passes(ship("nut", 8)), ana.passes(lend("pin", 6))
	w.Advance(pastTheWait)
	w.says(ana.waits(ship("bolt", 8)), "passed a check in your task t")
	ana.stopped(lend("pin", 6), "lend-ten")
	ana.passes(lend("pin", 4))
	nuts.leaves(1)
	bolts.fails()
	loan.fails()
	ana.stopped(ship("nut", 8), "in-stock")
	ana.passes(ship("bolt", 8))
	ana.passes(lend("pin", 6))
}

func TestACheckBeforeAProxiedCallIsThatCall(t *testing.T) {
	w := newDepot(t)
	proxied := w.caller(byProxy, "ana", "t").reads("bolt", 500)
	w.approve(proxied.stopped(ship("bolt", 60), "bulk").ID)
	w.caller(byCheck, "ana", "t").passes(ship("bolt", 60))
	proxied.passes(ship("bolt", 60)).fails()
	w.firstCallIs(stored.Used)
	proxied.stopped(ship("bolt", 60), "bulk")
}

func TestShadowModeMakesNoCallWait(t *testing.T) {
	w := newDepot(t)
	w.Write("policy.toml", "shadow = true\n"+depot)
	w.caller(byProxy, "ana", "t").reads("bolt", 9).passes(ship("bolt", 8))
	w.caller(byCheck, "bo", "u").reads("bolt", 9).passes(ship("bolt", 8))
}

func TestRacingCallersNeverShipMoreThanThereIs(t *testing.T) {
	w := newDepot(t)
	var stock atomic.Int64
	stock.Store(20)
	var group sync.WaitGroup
	for i, by := range []way{byProxy, byHook, byCheck, byProxy, byHook, byCheck} {
		c := w.caller(by, "ana", fmt.Sprint("task", i))
		group.Go(func() {
			for stock.Load() >= 7 && !t.Failed() {
				read, err := c.begin(t.Context(), `get_part {"sku":"bolt"}`)
				if read.r.Result = fmt.Appendf(nil, `{"stock":%d}`, stock.Load()); err == nil {
					err = read.report()
				}
				var write running
				if err == nil {
					write, err = c.begin(t.Context(), ship("bolt", 7))
				}
				if err == nil {
					write.r.Result = fmt.Appendf(nil, `{"stock":%d}`, stock.Add(-7))
					err = write.report()
				}
				if err != nil && !isStop(err) {
					t.Error(err)
				}
			}
		})
	}
	if group.Wait(); stock.Load() != 6 {
		t.Errorf("%d are left of 20, shipped in sevens", stock.Load())
	}
}
