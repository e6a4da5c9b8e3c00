package core

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"docket/core/policy"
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
		return nil, Errorf(CodeConfig, "%w", err)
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
		return "", nil, Errorf(CodeConfig, "this workspace has no %s. `docket gate init` writes one to start from", name)
	}
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, policy.MaxBytes+1))
	}
	if err != nil {
		return "", nil, Errorf(CodeConfig, "%w", err)
	}
	return name, data, nil
}

// isPolicy reports whether a path in the workspace is the policy's, in any letter case.
func (d *Desk) isPolicy(path string) bool {
	named, err := d.PolicyPath()
	if err != nil || path == "" {
		return false
	}
	target, _ := filepath.EvalSymlinks(named)
	return strings.EqualFold(d.folder.Abs(path), named) || strings.EqualFold(d.folder.Abs(path), target)
}
