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

// policyFor returns the workspace's policy as its file is now, compiled for calls of
// some tools. The whole file is checked once for each version of it.
func (d *Desk) policyFor(tools ...string) (*policy.Policy, error) {
	name, data, err := d.policyText()
	if err != nil {
		return nil, err
	}
	version := store.Key("policy", string(store.Sum(data)))
	loaded, err := d.memo.policies.get(store.Key(version, strings.Join(tools, "\x00")), int64(len(data)), func() (*policy.Policy, error) {
		if _, err := store.Cached(d.store, version, func() (bool, error) {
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

func (d *Desk) policyText() (name string, data []byte, err error) {
	path, err := d.PolicyPath()
	if err != nil {
		return "", nil, err
	}
	name = filepath.Base(path)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, stop.Errorf(stop.CodeConfig, "%w", missingPolicy(name))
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

// missingPolicy is the error for a policy file, of that name, that is not there.
type missingPolicy string

func (name missingPolicy) Error() string {
	return "this workspace has no " + string(name) + ". `docket gate init` writes one to start from"
}

// PolicyName returns the first of a tool's names that the policy has, or "". gated is
// false if the gate is not in use: there is no policy, the settings name none of their
// own, and the task has no ledger. A policy that has gone from under a task is an error.
func (d *Desk) PolicyName(names ...string) (name string, gated bool, err error) {
	p, err := d.policyFor()
	if _, missing := errors.AsType[missingPolicy](err); missing {
		settings, _ := d.config()
		standard, _ := config.Parse(nil)
		noPolicy := err
		return "", false, d.view(func(tx *store.Tx) error {
			if settings.Gate.Policy != standard.Gate.Policy || stored.Ledgers.Has(tx, d.actor.Task) {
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
func (d *Desk) PolicyProblem() error {
	_, err := d.policyFor()
	return err
}

// isPolicy reports whether a path in the workspace is the policy's, in any letter case.
func (d *Desk) isPolicy(settings config.Config, path string) bool {
	if path == "" {
		return false
	}
	named := d.policyPath(settings)
	target, _ := filepath.EvalSymlinks(named)
	return strings.EqualFold(d.folder.Abs(path), named) || strings.EqualFold(d.folder.Abs(path), target)
}
