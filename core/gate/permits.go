package gate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/watch"
	"docket/store"

	"github.com/gofrs/flock"
)

// An Attempt is a call that a proxy or a hook is about to let run.
type Attempt struct {
	Tool string
	Args []byte
	// ID pairs it with its Repermit, and is unique in its task.
	ID string
	// Anonymous is set if the client gives no id, so that equal calls share one.
	Anonymous bool
	// Detached is set if another process will report the repermit, or none.
	Detached bool
	// Resumes is the item whose grant the call used before its tool asked for more input.
	Resumes string
	// Hold is how long a call that asks for a person waits for the verdict.
	Hold time.Duration
	// Hurry, once it is closed, ends that wait.
	Hurry <-chan struct{}
	// Held is called when that wait begins. The task's lock is free meanwhile.
	Held func(id string)
}

// A CallPermit lets a call run. End it once the call is observed, or unanswered.
type CallPermit struct {
	*Clearance
	// Write is set if the ledger awaits an answer.
	Write bool
	End   func()
}

// Begin takes the task's lock, and then is Check. A write has the lock to
// itself, in every process, so each is judged after the result of the one before. Reads
// share it. Once ctx is done, the call is not let through.
func (s *Service) Begin(ctx context.Context, a Attempt) (*CallPermit, error) {
	holdEnds := time.Now().Add(a.Hold)
	for {
		permit, err := s.permit(ctx, a)
		if other, ok := errors.AsType[busyError](err); ok {
			if _, err = watch.Until(ctx, s.ws, other.limit, func(tx *store.Tx) (bool, error) {
				open, _ := stored.PendingCalls.Get(tx, s.ws.Actor.Task)
				return open.ID != other.ID, nil
			}); err != nil {
				return nil, err
			}
			continue
		}
		stopped, ok := errors.AsType[*stop.Stop](err)
		if !ok || stopped.Outcome != string(policy.Held) || time.Until(holdEnds) <= 0 {
			return permit, err
		}
		if err := s.awaitVerdict(ctx, a, stopped, time.Until(holdEnds)); err != nil {
			return nil, err
		}
	}
}

func (s *Service) permit(ctx context.Context, a Attempt) (*CallPermit, error) {
	p, noPolicy := s.ws.Policy(a.Tool)
	write := p != nil && p.IsWrite(a.Tool)
	end, err := s.lockTask(ctx, write, !a.Detached)
	if err != nil {
		return nil, err
	}
	clearance, err := s.checkCall(a, p, noPolicy, true)
	if err != nil {
		end()
		return nil, err
	}
	return &CallPermit{clearance, write, end}, nil
}

// awaitVerdict returns nil once a held call is worth checking again, and else why it stays stopped.
func (s *Service) awaitVerdict(ctx context.Context, a Attempt, stopped *stop.Stop, timeout time.Duration) error {
	answer, _ := stopped.Answer.(*Clearance)
	if a.Held != nil {
		a.Held(answer.ID)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-a.Hurry:
			cancel()
		case <-ctx.Done():
		}
	}()
	var it stored.Item
	decided, err := watch.Until(ctx, s.ws, timeout, func(tx *store.Tx) (_ bool, err error) {
		it, err = stored.GetItem(tx, answer.ID)
		return !it.Status.Waiting(), err
	})
	switch {
	case err != nil:
		return err
	case !decided || ctx.Err() != nil:
		return stopped
	case it.Status == stored.Rejected || it.Status == stored.SentBack || it.Status == stored.Withdrawn:
		answer.Status = it.Status
		return &stop.Stop{Outcome: stop.OutcomeBlocked, Reason: item.VerdictSentence(item.FromRecord(it)), Options: turnedDownOptions(it.ID), Answer: answer}
	}
	return nil
}

func (s *Service) lockFile() string {
	return filepath.Join(s.ws.Store.Path(), "turns", string(store.Sum([]byte(s.ws.Actor.Task))))
}

// lockTask takes the task's lock, which the system frees if its holder dies. A task
// with no lock file has no holder, and gets none unless create is set.
func (s *Service) lockTask(ctx context.Context, alone, create bool) (end func(), err error) {
	late := stop.Refuse("an earlier call of this task has had no answer yet, and calls are judged one at a time. Make this call again later", ledgerOption())
	if ctx.Err() != nil {
		return nil, late
	}
	path := s.lockFile()
	if _, err := os.Stat(path); err != nil && !create {
		return func() {}, nil
	} else if err != nil {
		_ = os.Mkdir(filepath.Dir(path), 0o777) // The lock reports what is wrong.
	}
	lock := flock.New(path, flock.SetPermissions(0o666))
	try, take := lock.TryRLock, lock.RLock
	if alone {
		try, take = lock.TryLock, lock.Lock
	}
	end = func() { _ = lock.Close() }
	if got, err := try(); got || err != nil {
		return end, err
	}
	taken := make(chan error, 1)
	go func() { taken <- take() }()
	select {
	case err := <-taken:
		return end, err
	case <-ctx.Done():
		go func() {
			<-taken
			end()
		}()
		return nil, late
	}
}

// EndTask removes the lock file of a task that no other process knows. Its ledger stays.
func (s *Service) EndTask() { _ = os.Remove(s.lockFile()) }
