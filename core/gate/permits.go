package gate

import (
	"context"
	"errors"
	"time"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/watch"
	"docket/store"
)

// An Attempt is a call that a proxy or a hook is about to let run.
type Attempt struct {
	Tool string
	Args []byte
	// ID pairs it with its Return, and is unique in its task.
	ID string
	// Anonymous is set if the client gives no id, so that equal calls share one.
	Anonymous bool
	// Detached is set if another process will report the return, or none.
	Detached bool
	// Resumes is the item whose grant the call used before its tool asked for more input.
	Resumes string
	// Hold is how long a call that asks for a person waits for the verdict.
	Hold time.Duration
	// Hurry, once it is closed, ends that wait.
	Hurry <-chan struct{}
	// Held is called when that wait begins. The task's lock is free meanwhile.
	Held func(id string)

	// reported is set for the call of a Check, whose return the caller is to report itself.
	reported bool
}

// A CallPermit lets a call run. End it once the call is observed, or unanswered.
type CallPermit struct {
	*Clearance
	// Write is set if the ledger awaits an answer.
	Write bool
	End   func()

	// since is the count of writes when it was given.
	since int
}

// Begin is Check for a proxy or a hook. It takes the task's lock first: a write has that to
// itself, in every process, so each is judged after the result of the one before. Reads
// share it. Once ctx is done, the call is not let through.
func (s *Service) Begin(ctx context.Context, a Attempt) (*CallPermit, error) {
	holdEnds := time.Now().Add(a.Hold)
	for {
		permit, err := s.permit(ctx, a)
		if other, ok := errors.AsType[busyError](err); ok {
			if err := s.awaitAnswer(ctx, other); err != nil {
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

func (s *Service) permit(ctx context.Context, a Attempt) (permit *CallPermit, err error) {
	if err := stop.CheckLabel("a tool's name", a.Tool); err != nil {
		return nil, err
	}
	p, noPolicy := s.ws.Policy(a.Tool)
	c := &check{Service: s, Attempt: a, policy: p, noPolicy: noPolicy, write: p != nil && p.IsWrite(a.Tool)}
	end := func() {}
	if !a.reported {
		if end, err = s.lockTask(ctx, c.write, !a.Detached); err != nil {
			return nil, err
		}
	}
	if permit, err = c.run(); err != nil {
		end()
		return nil, err
	}
	permit.End = end
	return permit, nil
}

// awaitAnswer returns nil once a call that waits for another write is worth checking again.
func (s *Service) awaitAnswer(ctx context.Context, other busyError) error {
	// The death of a proxy changes nothing in the store.
	const lookAgain = time.Second
	_, err := watch.Until(ctx, s.ws, min(other.wait, lookAgain), func(tx *store.Tx) (bool, error) {
		now, _ := stored.PendingCalls.Get(tx, other.key)
		return now.ID != other.ID, nil
	})
	if err == nil && (other.wait <= 0 || ctx.Err() != nil) {
		return other.refusal
	}
	return err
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
