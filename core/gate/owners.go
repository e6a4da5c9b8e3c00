package gate

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// An owner is an agent at one task. Ledgers, stopped calls and grants each have one, so
// two agents that name the same task share nothing.
type owner struct{ agent, task string }

func (s *Service) self() owner { return owner{s.ws.Actor.Name, s.ws.Actor.Task} }

// idSeparator can be in no name or task.
const idSeparator = "\x1f"

// ledgerID is the first part of every key of an owner's ledger. Format 1 began with the
// task alone, and such a ledger stays that of the agent that it names.
func ledgerID(tx *store.Tx, of owner) string {
	head, found := stored.Ledgers.Get(tx, of.task)
	if found && head.Agent == of.agent || !found && stored.PendingCalls.Has(tx, of.task) {
		return of.task
	}
	return of.task + idSeparator + of.agent
}

// asOwner returns the workspace under which to log what befalls a ledger, whoever comes upon it.
func (s *Service) asOwner(l *ledger) (*workspace.Workspace, error) {
	if l.owner() == s.self() {
		return s.ws, nil
	}
	return s.ws.As(stored.Actor{Name: l.head.Agent, Task: l.head.Task})
}

// seesAll reports whether the actor may read every agent's ledgers, as a person's own script may.
func (s *Service) seesAll() bool { return s.ws.Actor.Reviewer || s.ws.Actor.Unnamed }

// ownerNamed returns an agent at a task, either of which may be empty for the actor's.
func (s *Service) ownerNamed(agent, task string, mayBeAnother bool) (owner, error) {
	of := owner{cmp.Or(agent, s.ws.Actor.Name), cmp.Or(task, s.ws.Actor.Task)}
	if of.agent != s.ws.Actor.Name && !mayBeAnother {
		return of, stop.Refuse("a ledger is its agent's own, and only a reviewer can name another's", ledgerOption())
	}
	return of, stop.CheckLabel("an agent's name", of.agent)
}

// ownerToShow is ownerNamed, but one who sees all need not name the only agent that has a ledger for a task.
func (s *Service) ownerToShow(tx *store.Tx, query LedgerQuery) (owner, error) {
	of, err := s.ownerNamed(query.Agent, query.Task, s.seesAll())
	if err != nil || query.Agent != "" || !s.seesAll() {
		return of, err
	}
	var agents []string
	if head, found := stored.Ledgers.Get(tx, of.task); found {
		agents = append(agents, head.Agent)
	}
	for _, head := range stored.Ledgers.Scan(tx, of.task+idSeparator) {
		agents = append(agents, head.Agent)
	}
	switch {
	case len(agents) == 1:
		of.agent = agents[0]
	case len(agents) > 1 && (s.ws.Actor.Reviewer || !slices.Contains(agents, of.agent)):
		return of, stop.Errorf(stop.CodeUsage, "several agents have a ledger for the task %s: %s. Name one with --agent", of.task, strings.Join(agents, ", "))
	}
	return of, nil
}

// checkReportable refuses an agent's own report to a ledger that it does not keep.
func (l *ledger) checkReportable() error {
	if _, isPending := l.observedWrite(); !isPending && !l.head.Protected {
		return nil
	}
	return stop.Refuse("nothing was kept: this task's ledger is filled by a proxy, a hook or a reviewer, and takes no report from its agent. Just call the tool, and its return is recorded", ledgerOption())
}

// BeginPrivateTask keeps the ledger of the actor's task, which must be new, from every other
// proxy and hook: an agent could start one of those itself. end removes the task's lock file.
func (s *Service) BeginPrivateTask() (end func()) {
	s.private = true
	return func() { _ = os.Remove(s.lockFile(s.self())) }
}

// protect closes a ledger to its agent's reports, and drops those that it has: else an
// agent could fill the ledger before a proxy or a hook first came to it.
func (s *Service) protect(l *ledger) error {
	if l.head.Private && !s.private {
		return stop.Refuse("the task "+l.head.Task+" is one proxy's own. To share a ledger, give each proxy and hook the same --task from the start", ledgerOption())
	}
	l.head.Private = s.private
	first := l.head.FirstReported
	if first == 0 {
		l.head.Protected = true
		return nil
	}
	for _, w := range l.reportedWrites() {
		if err := s.markUnanswered(l, w); err != nil {
			return err
		}
	}
	l.dropFrom(first)
	l.head.Protected, l.head.FirstReported = true, 0
	s.saveLedger(l)
	s.ws.Record(l.tx, stored.Event{Kind: "protect", Text: "the returns that the agent had reported itself were dropped"})
	return nil
}
