// Package tuitest lets the tests of a tab press keys on it and read its frames, over
// a real workspace and with a fake clock, so that no test waits.
package tuitest

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"docket/core"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
	"docket/core/watch"
)

// Files are texts by their paths.
type Files map[string]string

// A Workspace has a reviewer, rita, and an agent, analyst.
type Workspace struct {
	Reviewer, Agent *core.Desk

	t       *testing.T
	watcher *watch.Watcher
}

// Run makes a workspace of some files, and runs a test on it with a fake clock.
func Run(t *testing.T, files Files, test func(t *testing.T, w *Workspace)) {
	t.Helper()
	dir := t.TempDir()
	w := &Workspace{t: t}
	for path, text := range files {
		w.write(filepath.Join(dir, path), text)
	}
	var err error
	w.Reviewer, _, err = core.Init(core.Options{Dir: dir, Actor: stored.Actor{Name: "rita", Reviewer: true}})
	w.Check(err)
	w.Agent, err = w.Reviewer.As(stored.Actor{Name: "analyst"})
	w.Check(err)
	w.watcher = w.Reviewer.Watch() // It waits on the system, which would stop the fake clock.
	defer w.watcher.Close()
	synctest.Test(t, func(t *testing.T) {
		w.t = t
		test(t, w)
	})
}

// Check ends the test on an error.
func (w *Workspace) Check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *Workspace) write(file, text string) {
	w.t.Helper()
	w.Check(os.MkdirAll(filepath.Dir(file), 0o777))
	w.Check(os.WriteFile(file, []byte(text), 0o666))
}

// Write saves a file, as a person or another program would.
func (w *Workspace) Write(path, text string) {
	w.t.Helper()
	w.write(filepath.Join(w.Reviewer.Root(), path), text)
}

// Read returns a file's text, or "" if there is none.
func (w *Workspace) Read(path string) string {
	data, _ := os.ReadFile(filepath.Join(w.Reviewer.Root(), path))
	return string(data)
}

// Put returns a change to a file as it stands, which the agent has then read.
func (w *Workspace) Put(path, text string) edit.Put {
	w.t.Helper()
	put := edit.Put{Target: edit.Target{Path: path}, Content: &text}
	listing, err := w.Agent.Files.List(path, "")
	w.Check(err)
	for _, file := range listing.Files {
		put.Base = string(file.Hash)
	}
	return put
}

// Stage stages an edit as the agent.
func (w *Workspace) Stage(summary string, puts ...edit.Put) *item.Item {
	w.t.Helper()
	staged, err := w.Agent.Stage(edit.Spec{Summary: summary, Put: puts})
	w.Check(err)
	return staged
}

// Item returns an item as it stands.
func (w *Workspace) Item(id string) *item.Item {
	w.t.Helper()
	found, err := w.Reviewer.Item(id, 0)
	w.Check(err)
	return found
}

// RequireStatus ends the test unless an item has a status.
func (w *Workspace) RequireStatus(id string, want stored.Status) {
	w.t.Helper()
	if got := w.Item(id).Status; got != want {
		w.t.Fatalf("%s is %s, want %s", id, got, want)
	}
}
