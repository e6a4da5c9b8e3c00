package core

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// Policy returns the workspace's policy as its file is now, compiled for calls of
// some tools. The whole file is checked once for each version of it.
func (ws *Workspace) Policy(tools ...string) (*policy.Policy, error) {
	name, data, err := ws.policyText()
	if err != nil {
		return nil, err
	}
	version := store.Key("policy", string(store.Sum(data)))
	loaded, err := ws.memo.policies.get(store.Key(version, strings.Join(tools, "\x00")), int64(len(data)), func() (*policy.Policy, error) {
		if _, err := store.Cached(ws.Store, version, func() (bool, error) {
			_, err := policy.Load(name, data)
			return true, err
		}); err != nil {
			return nil, err
		}
		return policy.LoadFor(name, data, tools...)
	})
	if err != nil {
		return nil, stop.Errorf(stop.CodeConfig, "%w", err)
	}
	return loaded, nil
}

func (ws *Workspace) policyText() (name string, data []byte, err error) {
	path, err := ws.PolicyPath()
	if err != nil {
		return "", nil, err
	}
	name = filepath.Base(path)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, stop.Errorf(stop.CodeConfig, "%w", MissingPolicyError(name))
	}
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, policy.MaxBytes+1))
	}
	if err != nil {
		return "", nil, stop.Errorf(stop.CodeConfig, "%w", err)
	}
	return name, data, nil
}

// MissingPolicyError is the error for a policy file, of that name, that is not there.
type MissingPolicyError string

func (name MissingPolicyError) Error() string {
	return "this workspace has no " + string(name) + ". `docket gate init` writes one to start from"
}

// PolicyName returns the first of a tool's names that the policy has, or "". gated is
// false if the gate is not in use: there is no policy, the settings name none of their
// own, and the task has no ledger. A policy that has gone from under a task is an error.
func (s *GateService) PolicyName(names ...string) (name string, gated bool, err error) {
	p, err := s.ws.Policy()
	if _, missing := errors.AsType[MissingPolicyError](err); missing {
		settings, _ := s.ws.config()
		standard, _ := config.Parse(nil)
		noPolicy := err
		return "", false, s.ws.view(func(tx *store.Tx) error {
			if settings.Gate.Policy != standard.Gate.Policy || stored.Ledgers.Has(tx, s.ws.Actor.Task) {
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
func (s *GateService) PolicyProblem() error {
	_, err := s.ws.Policy()
	return err
}

// isPolicy reports whether a path in the workspace is the policy's, in any letter case.
func (ws *Workspace) isPolicy(settings config.Config, path string) bool {
	if path == "" {
		return false
	}
	named := ws.policyPath(settings)
	target, _ := filepath.EvalSymlinks(named)
	return strings.EqualFold(ws.Folder.Abs(path), named) || strings.EqualFold(ws.Folder.Abs(path), target)
}
