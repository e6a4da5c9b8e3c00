// Package core holds Docket's rules. Every front end calls it, and none has a
// rule of its own.
//
// One rule runs through it: every act names the version it saw. If that has
// moved, the act is kept, and comes back as a Stop with what changed and its options.
package core

import (
	"time"

	"docket/core/access"
	"docket/core/audit"
	"docket/core/copies"
	"docket/core/edit"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/read"
	"docket/core/room"
	"docket/core/stored"
	"docket/core/upkeep"
	"docket/core/watch"
	"docket/core/workspace"
	"docket/store"
)

// Options say where a desk is opened, and for whom.
type Options = workspace.Options

// A Desk is a workspace as one actor uses it: the one queue, and a service for each
// other subject. It is safe for concurrent use.
type Desk struct {
	Files  *read.Service
	Edits  *edit.Service
	Copies *copies.Service
	Rooms  *room.Service
	Gate   *gate.Service
	Guard  *access.Guard
	Audit  *audit.Service
	Upkeep *upkeep.Service

	ws *workspace.Workspace
}

func newDesk(ws *workspace.Workspace) *Desk {
	files := read.New(ws)
	edits := edit.New(ws, files)
	return &Desk{
		ws: ws, Files: files, Edits: edits, Copies: copies.New(ws, edits), Rooms: room.New(ws), Gate: gate.New(ws),
		Guard: access.NewGuard(ws), Audit: audit.New(ws, files), Upkeep: upkeep.New(ws),
	}
}

// Open finds the workspace that holds a folder.
func Open(options Options) (*Desk, error) {
	ws, err := workspace.Open(options)
	if err != nil {
		return nil, err
	}
	return newDesk(ws), nil
}

// Init makes a folder a workspace, and reports false if it already was one.
func Init(options Options) (*Desk, bool, error) {
	ws, created, err := workspace.Init(options)
	if err != nil {
		return nil, false, err
	}
	return newDesk(ws), created, nil
}

// As returns the same workspace for another actor.
func (d *Desk) As(actor stored.Actor) (*Desk, error) {
	ws, err := d.ws.As(actor)
	if err != nil {
		return nil, err
	}
	return newDesk(ws), nil
}

// AtRoot returns the desk with typed paths starting at the workspace's root.
func (d *Desk) AtRoot() *Desk { return newDesk(d.ws.AtRoot()) }

// Actor is who the desk acts for.
func (d *Desk) Actor() stored.Actor { return d.ws.Actor }

// Root is the workspace's folder.
func (d *Desk) Root() string { return d.ws.Root() }

// Here is the current folder, from the workspace's root.
func (d *Desk) Here() string { return d.ws.Here() }

// Now is the time by the desk's clock, as it is recorded.
func (d *Desk) Now() time.Time { return d.ws.Now() }

// Ready reports what would stop every call: a store that cannot be opened, or
// settings that do not load.
func (d *Desk) Ready() error { return d.ws.Ready() }

// PolicyPath is where the workspace's policy file is, or would be.
func (d *Desk) PolicyPath() (string, error) { return d.ws.PolicyPath() }

// Watch starts watching the store.
func (d *Desk) Watch() *watch.Watcher { return watch.New(d.ws) }

// Poller returns one that follows no item yet.
func (d *Desk) Poller() *watch.Poller { return watch.NewPoller(d.ws) }

// Release is the way out for every answer: it applies the read policy to the answer, which
// is a pointer and is changed in place, or else to the error. It returns the error to report.
func (d *Desk) Release(answer any, err error) error {
	filter, _ := access.For(d.ws) // Settings that do not load give the strictest filter.
	if err != nil {
		return filter.ApplyToError(err)
	}
	return filter.Apply(answer)
}

// Stage stores an edit, or a new revision of one, and returns it with its diff.
// It writes none of the workspace's files. An edit with blockers is stored all
// the same, and comes back in a Stop.
//
// Inside a working copy, a spec that names no change takes all of the copy's.
func (d *Desk) Stage(spec edit.Spec) (*item.Item, error) {
	if d.ws.Copy != nil && spec.Empty() {
		return d.Copies.Stage(spec)
	}
	return d.Edits.Stage(spec, func(*store.Tx, string) error { return nil })
}
