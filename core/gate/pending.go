package gate

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

const (
	// shortWait is how long a call waits for a write whose return another process is to report.
	shortWait = 5 * time.Second
	// claimLimit is how long such a write keeps others from its facts. It is long, since a
	// client may still be asking its user whether to run it.
	claimLimit = 5 * time.Minute
)

// A pendingWrite was let through, and is not answered yet. A ledger has at most one that a
// proxy or a hook will observe, under its id; and any number that its agent is to report.
type pendingWrite struct {
	stored.PendingCall
	key string
}

func (w *pendingWrite) owner() owner { return owner{w.Agent, w.Task} }

func (w *pendingWrite) subjects() []policy.Subject { return slices.Concat(w.RestsOn, w.Sets) }

// isSameCall reports whether an attempt is this very call, reported again.
func (w *pendingWrite) isSameCall(a Attempt) bool {
	if a.ID == "" || a.ID != w.ID || a.Anonymous || a.Tool != w.Call.Tool {
		return false
	}
	args, _ := policy.Canonical(a.Args)
	return bytes.Equal(args, w.Call.Args)
}

// anonymousID pairs a call that has no id with its return.
func anonymousID(tool string, args []byte) string {
	canonical, _ := policy.Canonical(args)
	return store.Sum([]byte(store.Key(tool, string(canonical)))).Short()
}

// reportedID is the id of a call that an agent checks and reports, which no client's call can have.
func reportedID(tool string, args []byte) string { return idSeparator + anonymousID(tool, args) }

func (l *ledger) observedWrite() (*pendingWrite, bool) {
	call, found := stored.PendingCalls.Get(l.tx, l.id)
	return &pendingWrite{call, l.id}, found
}

// reportedWrites returns those that the agent is to report, oldest first.
func (l *ledger) reportedWrites() (writes []*pendingWrite) {
	for key, call := range stored.PendingCalls.Scan(l.tx, store.Key(l.id, "")) {
		writes = append(writes, &pendingWrite{call, key})
	}
	return writes
}

// pendingWrite returns the oldest that has an id, or nil.
func (l *ledger) pendingWrite(id string) *pendingWrite {
	if w, found := l.observedWrite(); found && w.ID == id {
		return w
	}
	for _, w := range l.reportedWrites() {
		if w.ID == id {
			return w
		}
	}
	return nil
}

// reserve puts a write on record, with a claim on each of its subjects.
func (l *ledger) reserve(w *pendingWrite) {
	if w.key, w.Agent, w.Task = l.id, l.head.Agent, l.head.Task; w.Call.Reported {
		w.key = store.Key(l.id, store.Ordinal(l.tx.Next("check")))
	}
	stored.PendingCalls.Put(l.tx, w.key, w.PendingCall)
	for _, subject := range w.subjects() {
		stored.Claims.Put(l.tx, store.Key(subject.Collection, subject.Key, w.key), w.key)
	}
}

func (l *ledger) release(w *pendingWrite) {
	stored.PendingCalls.Delete(l.tx, w.key)
	for _, subject := range w.subjects() {
		stored.Claims.Delete(l.tx, store.Key(subject.Collection, subject.Key, w.key))
	}
}

// rival returns a write that has to be answered before this one can be judged, or nil.
func (l *ledger) rival(w *pendingWrite) *pendingWrite {
	for _, subject := range w.subjects() {
		prefixes := []string{store.Key(subject.Collection, subject.Key, ""), store.Key(subject.Collection, policy.AnyKey, "")}
		if subject.Key == policy.AnyKey {
			prefixes = []string{store.Key(subject.Collection, "")}
		}
		for _, prefix := range prefixes {
			for _, key := range stored.Claims.Scan(l.tx, prefix) {
				call, found := stored.PendingCalls.Get(l.tx, key)
				other := &pendingWrite{call, key}
				// The rules have counted this ledger's reported writes among its calls. All that those can yet change in it is what they set.
				counted := other.owner() == l.owner() && call.Call.Reported && !slices.ContainsFunc(call.Sets, subject.Overlaps)
				if found && !counted {
					return other
				}
			}
		}
	}
	return nil
}

// isAbandoned reports whether a write's answer is no longer to be expected: its proxy has died, or its time is up.
func (s *Service) isAbandoned(w *pendingWrite) bool {
	if w.Detached {
		return s.ws.Now().Sub(w.Call.At) > claimLimit
	}
	return !s.hasWriter(w.owner())
}

// ownWait is how much longer one who has the task's lock waits for the answer to its earlier
// write. A client reports nothing of a call that its user turns down, so the wait is short.
// A write that is not detached has lost its process, which would else hold the lock.
func (s *Service) ownWait(w *pendingWrite) time.Duration {
	if !w.Detached {
		return 0
	}
	return min(shortWait, w.Call.At.Add(shortWait).Sub(s.ws.Now()))
}

// rivalWait is how much longer it is worth waiting for a rival. A proxy that lives will have an answer, or give up.
func (s *Service) rivalWait(w *pendingWrite) time.Duration {
	if !w.Detached {
		return claimLimit
	}
	return s.ownWait(w)
}

// busyError is the error of a check that has to wait for another write's answer.
type busyError struct {
	*pendingWrite
	// wait is for how long, and refusal is what the caller is told if that was in vain.
	wait    time.Duration
	refusal *stop.Stop
}

func (b busyError) Error() string { return b.refusal.Reason }

func (s *Service) busy(w *pendingWrite, wait time.Duration) busyError {
	reason := fmt.Sprintf("a call of %s that rests on the same facts has had no answer yet, and such calls are judged one at a time. Make this call again later", w.Call.Tool)
	if w.Call.Reported && w.Agent == s.ws.Actor.Name {
		reason = fmt.Sprintf("%s passed a check in your task %s, and rests on the same facts. Report its return to that task's ledger, or that it failed if you did not make it; then try again",
			callSummary(w.Call.Tool, w.Call.Args), w.Task)
	}
	return busyError{w, wait, stop.Refuse(reason, ledgerOption())}
}
