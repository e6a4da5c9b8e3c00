// Package coretest sets up a real workspace for the tests of core's packages.
package coretest

import (
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"docket/core"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// A Workspace is a folder with a store, a reviewer called rita, and a clock that a test can move.
type Workspace struct {
	Root     string
	Reviewer *core.Desk

	t     testing.TB
	ahead atomic.Int64
}

// New makes a workspace. files are pairs of a path and its content.
func New(t testing.TB, files ...string) *Workspace {
	t.Helper()
	w := &Workspace{t: t}
	desk, _, err := core.Init(core.Options{
		Dir: t.TempDir(), Actor: stored.Actor{Name: "rita", Reviewer: true},
		Now: func() time.Time { return time.Now().Add(time.Duration(w.ahead.Load())) },
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Root, w.Reviewer = desk.Root(), desk
	for i := 0; i < len(files); i += 2 {
		w.Write(files[i], files[i+1])
	}
	return w
}

// Advance moves the clock on.
func (w *Workspace) Advance(by time.Duration) { w.ahead.Add(int64(by)) }

// Agent returns an agent's desk, with its name for its task.
func (w *Workspace) Agent(name string) *core.Desk { return w.AgentOn(name, "") }

// AgentOn returns an agent's desk for a task.
func (w *Workspace) AgentOn(name, task string) *core.Desk {
	w.t.Helper()
	desk, err := w.Reviewer.As(stored.Actor{Name: name, Task: task})
	if err != nil {
		w.t.Fatal(err)
	}
	return desk
}

// Write saves a file, as a person would outside Docket.
func (w *Workspace) Write(path, content string) {
	w.t.Helper()
	full := filepath.Join(w.Root, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(full), 0o777), os.WriteFile(full, []byte(content), 0o666)); err != nil {
		w.t.Fatal(err)
	}
}

// Read returns what a file holds, or "" if there is none.
func (w *Workspace) Read(path string) string {
	data, _ := os.ReadFile(filepath.Join(w.Root, path))
	return string(data)
}

// Hash returns the hash that a file has now, or "" if there is none.
func (w *Workspace) Hash(path string) string {
	data, err := os.ReadFile(filepath.Join(w.Root, path))
	if err != nil {
		return ""
	}
	return string(store.Sum(data))
}

// Put returns the spec of an edit that gives a file, as it is now, other content.
func (w *Workspace) Put(path, content string, cite ...string) edit.Spec {
	return edit.Spec{Summary: "Change " + path, Cite: cite, Put: []edit.Put{{Target: edit.Target{Path: path, Base: w.Hash(path)}, Content: &content}}}
}

// Stage stages an edit that must meet no blocker.
func (w *Workspace) Stage(agent string, spec edit.Spec) *item.Item {
	w.t.Helper()
	it, err := w.Agent(agent).Stage(spec)
	if err != nil {
		w.t.Fatal(err)
	}
	return it
}

// Stopped returns the Stop that an error must be.
func Stopped(t testing.TB, err error) *stop.Stop {
	t.Helper()
	stopped, ok := errors.AsType[*stop.Stop](err)
	if !ok {
		t.Fatalf("a rule should have stopped this, and it gave: %v", err)
	}
	return stopped
}
