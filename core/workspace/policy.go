package workspace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"docket/core/policy"
	"docket/core/stop"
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
