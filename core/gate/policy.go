package gate

import (
	"errors"
	"slices"

	"docket/core/config"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// PolicyName returns the first of a tool's names that the policy has, or "". gated is
// false if the gate is not in use: there is no policy, the settings name none of their
// own, and the task has no ledger. A policy that has gone from under a task is an error.
func (s *Service) PolicyName(names ...string) (name string, gated bool, err error) {
	p, err := s.ws.Policy()
	if _, missing := errors.AsType[workspace.MissingPolicyError](err); missing {
		settings, _ := s.ws.Config()
		standard, _ := config.Parse(nil)
		noPolicy := err
		return "", false, s.ws.View(func(tx *store.Tx) error {
			if settings.Gate.Policy != standard.Gate.Policy || stored.Ledgers.Has(tx, ledgerID(tx, s.self())) {
				return noPolicy
			}
			return nil
		})
	} else if err != nil {
		return "", true, err
	}
	if at := slices.IndexFunc(names, p.Knows); at >= 0 {
		name = names[at]
	}
	return name, true, nil
}

// PolicyProblem says why the gate would stop every call, or is nil.
func (s *Service) PolicyProblem() error {
	_, err := s.ws.Policy()
	return err
}
