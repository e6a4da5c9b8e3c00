// Package demo builds an example workspace, and plays its agents. They are
// scripts, and use the same calls of core as any agent.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"docket/core"
	"docket/core/stop"
	"docket/core/stored"
	"docket/docs/policies"
)

// Name is the workspace's folder, where the person does not choose one.
const Name = "acme-finance"

// Notice tells the viewer that no model is at work.
const Notice = "demo: agents are scripted"

// A Demo is the workspace, with the scripts that have an item in it.
type Demo struct {
	// Desk is the viewer's.
	Desk *core.Desk
	// scripts has the script behind each edit.
	scripts map[string]script
}

// Build makes the workspace in a folder that is new or empty.
func Build(dir string, viewer stored.Actor, onSlow func(notice string)) (*Demo, error) {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return nil, stop.Errorf(stop.CodeInvalid, "%s is not empty. Give the demo a new folder, or none", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files, err := startingFiles()
	if err != nil {
		return nil, err
	}
	files["policy.toml"] = []byte(policies.Training)
	for name, data := range files {
		if err := save(dir, name, data); err != nil {
			return nil, err
		}
	}
	// The agents did their work in the minutes before the viewer sat down.
	ago := 20 * time.Minute
	past, _, err := core.Init(core.Options{Dir: dir, Actor: viewer, OnSlow: onSlow, Now: func() time.Time { return time.Now().Add(-ago) }})
	if err != nil {
		return nil, err
	}
	d := &Demo{scripts: map[string]script{}}
	for _, s := range scripts() {
		ago -= 2 * time.Minute
		item, err := s.stage(past, nil)
		if err != nil {
			return nil, fmt.Errorf("stage %q: %w", s.task, err)
		}
		d.scripts[item.ID] = s
	}
	if err := d.secondRound(past); err != nil {
		return nil, err
	}
	if err := seedRooms(past); err != nil {
		return nil, err
	}
	if err := callTools(past); err != nil {
		return nil, err
	}
	// A person then updates a price that one of them relied on.
	if err := save(dir, ratesFile, rates(newLicencePrice)); err != nil {
		return nil, err
	}
	d.Desk, err = core.Open(core.Options{Dir: dir, Actor: viewer, OnSlow: onSlow})
	return d, err
}

// secondRound has the travel policy sent back with a comment, and revised.
func (d *Demo) secondRound(desk *core.Desk) error {
	const id = "e2"
	controller, err := desk.AtRoot().As(stored.Actor{Name: "controller", Reviewer: true})
	if err != nil {
		return err
	}
	item, err := controller.Item(id, 0)
	if err != nil {
		return err
	}
	comment, err := controller.Edits.ParseComment(item, policyFile+"#L3=What about trips that are already booked?")
	if err != nil {
		return err
	}
	if item, err = controller.SendBack(id, item.Rev, stored.Feedback{Note: "Nearly there", Comments: []stored.Comment{comment}}); err != nil {
		return err
	}
	_, err = d.scripts[id].stage(desk, item)
	return err
}

func save(dir, name string, data []byte) error {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// Play answers each send-back with a new revision, and runs the counting game, until ctx ends.
func (d *Demo) Play(ctx context.Context) error {
	watcher := d.Desk.Watch()
	defer watcher.Close()
	// A step that fails, as when the viewer has removed a file, is tried again at the next change.
	var failed error
	counted := make(chan error, 1)
	go func() { counted <- d.hostCounting(ctx) }()
	for ; ctx.Err() == nil; watcher.Next(ctx) {
		failed = d.revise(ctx)
	}
	return errors.Join(failed, <-counted)
}

func (d *Demo) revise(ctx context.Context) error {
	items, err := d.Desk.Queue()
	for _, item := range items {
		if item.Draft != nil && item.Room == financeRoom && item.Status == stored.SentBack && pause(ctx, time.Second) {
			err = d.redraft(ctx, item)
		}
		s, scripted := d.scripts[item.ID]
		if !scripted || item.Status != stored.SentBack || !pause(ctx, time.Second) {
			continue
		}
		if _, failed := s.stage(d.Desk, item); failed != nil {
			err = fmt.Errorf("the scripted agent could not revise %s: %w", item.ID, failed)
		}
	}
	return err
}

// pause lets the viewer see one thing before the next. It reports false if ctx ended first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
