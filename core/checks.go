package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/tree"
	"docket/parsers"
	"docket/store"
)

// The results of a check.
const (
	CheckPass = "pass"
	CheckFail = "fail"
)

// A Check is the result of one test of a revision.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	// InCopy is set for a command that ran among the staged files.
	InCopy bool `json:"in_copy,omitempty"`
}

func (c Check) blocker() Blocker {
	const head, tail = 200, 300
	detail := c.Detail
	if len(detail) > head+tail {
		detail = strings.ToValidUTF8(detail[:head]+" … "+detail[len(detail)-tail:], "")
	}
	return Blocker{Kind: CheckFailed, Check: c.Name, Message: fmt.Sprintf("the check %q failed: %s", c.Name, strings.Join(strings.Fields(detail), " "))}
}

// runChecks tests what a revision would write over a state.
func (d *Desk) runChecks(state *tree.State, changes []FileChange, files []FileDiff) ([]Check, error) {
	settings, err := d.config()
	if err != nil {
		return nil, err
	}
	opens, err := d.checkOpens(files)
	if err != nil {
		return nil, err
	}
	checks := []Check{opens}
	for _, b := range builtIns() {
		if check, ran := b.run(files); ran {
			checks = append(checks, check)
		}
	}
	for _, c := range settings.Checks {
		check, ran, err := d.runCommand(c, state, changes)
		if err != nil {
			return nil, fmt.Errorf("prepare the check %q: %w", c.Name, err)
		}
		if ran {
			checks = append(checks, check)
		}
	}
	return checks, nil
}

// checkAgain runs a revision's checks again if the workspace has moved since they ran,
// and keeps the results, so that the reviewer is shown what an approval met.
func (d *Desk) checkAgain(e *edit, state *tree.State) error {
	if state.ID() == cmp.Or(e.revision.CheckedState, e.revision.BaseState) {
		return nil
	}
	diffs, err := d.compareAll(e.revision.Files)
	if err != nil {
		return err
	}
	checks, err := d.runChecks(state, e.revision.Files, diffs)
	if err != nil || slices.Equal(checks, e.revision.Checks) {
		return err
	}
	e.revision.Checks, e.revision.CheckedState = checks, state.ID()
	return d.update(func(tx *store.Tx) error {
		if _, err := d.approvable(tx, Approval{ID: e.ID, Rev: e.Rev}); err != nil {
			return err
		}
		revisions.Put(tx, revisionKey(e.ID, e.Rev), e.revision)
		d.record(tx, Event{Kind: "check", Item: e.ID, Rev: e.Rev, State: state.ID()})
		return nil
	})
}

// checkOpens fails if a staged file is not what its name says.
func (d *Desk) checkOpens(files []FileDiff) (Check, error) {
	var failures, untested []string
	for _, f := range files {
		before, after := f.Diff.Before, f.Diff.After
		switch {
		case after == nil:
		// The edit did not do this to the file, and Docket cannot look further.
		case before != nil && after.Broken() && before.Broken() &&
			(f.Diff.Identical || errors.Is(before.Problem, parsers.ErrEncrypted) && errors.Is(after.Problem, parsers.ErrEncrypted)):
			untested = append(untested, f.Path+": "+after.Problem.Error())
		case after.Broken():
			failures = append(failures, f.Path+" does not open: "+after.Problem.Error())
		case after.Problem != nil:
			untested = append(untested, f.Path+": "+after.Problem.Error())
		case f.Path == config.File:
			// Settings that do not load would stop every later command.
			data, err := d.store.ReadBlob(f.After)
			if err != nil {
				return Check{}, err
			}
			if _, err := config.Parse(data); err != nil {
				failures = append(failures, err.Error())
			}
		}
	}
	check := Check{Name: "opens", Status: CheckPass}
	if len(failures) > 0 {
		check.Status, check.Detail = CheckFail, strings.Join(failures, "; ")
	} else if len(untested) > 0 {
		check.Detail = "not tried on " + strings.Join(untested, "; ")
	}
	return check, nil
}
