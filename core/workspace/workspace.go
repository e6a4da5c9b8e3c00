// Package workspace is one actor's hold on a folder and its store: transactions, the
// log, versions of files, the writing of items, and recovery after a crash.
package workspace

import (
	"cmp"
	"path/filepath"
	"time"

	"docket/core/folder"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/charset"
	"docket/store"
)

// A Workspace is one actor's hold on a folder and its store. It is safe for concurrent use.
type Workspace struct {
	*shared
	Actor stored.Actor
	// Dir is where a typed path with no hash starts.
	Dir string
	// Copy is set if it was opened inside a working copy.
	Copy *CopyMarker
}

// shared is what all actors in one process have in common.
type shared struct {
	Store   *store.Store
	Folder  *folder.Folder
	clock   func() time.Time
	memo    memo
	Parsing parsers.Options
	Box     *Box
}

// Options say where a workspace is opened, and for whom.
type Options struct {
	// Dir is the current folder. The workspace is found upward from it.
	Dir   string
	Actor stored.Actor
	// Now is the clock; nil is the system's.
	Now func() time.Time
	// MarksDir, if it is set, is a folder of the user's where stores note how far they have come.
	MarksDir string
	// OnSlow is parsers.Options.OnSlow.
	OnSlow func(notice string)
	// Encoding, if it is set, comes before the settings for files that are read with no workspace.
	Encoding charset.Name
	// Box, if it is set, stands in place of Dir and of the actor's name.
	Box *Box
}

// Parsing returns the options that files are parsed with.
func (o Options) Parsing() parsers.Options { return parsers.Options{OnSlow: o.OnSlow} }

// As returns the same workspace for another actor. For a box there is only its agent.
func (ws *Workspace) As(actor stored.Actor) (*Workspace, error) {
	if ws.Box != nil {
		actor.Name, actor.Reviewer = ws.Box.Agent, false
	}
	actor.Task = cmp.Or(actor.Task, actor.Name)
	for _, label := range []string{actor.Name, actor.Task} {
		if err := stop.CheckLabel("a name or task", label); err != nil {
			return nil, err
		}
	}
	return &Workspace{shared: ws.shared, Actor: actor, Dir: ws.Dir, Copy: ws.Copy}, nil
}

// AtRoot returns the workspace with typed paths starting at its root.
func (ws *Workspace) AtRoot() *Workspace {
	return &Workspace{shared: ws.shared, Actor: ws.Actor, Dir: ws.Root()}
}

// Root is the workspace's folder.
func (ws *Workspace) Root() string { return ws.Folder.Root() }

// Here is the current folder, from the workspace's root.
func (ws *Workspace) Here() string { return ws.FromRoot(".") }

// FromRoot respells a path that starts at the current folder.
func (ws *Workspace) FromRoot(path string) string {
	here, err := filepath.Rel(ws.Root(), ws.Dir)
	if err != nil || filepath.IsAbs(path) {
		return path
	}
	return filepath.ToSlash(filepath.Join(here, path))
}

// Now is the time by the workspace's clock, as it is recorded.
func (ws *Workspace) Now() time.Time { return ws.clock().UTC().Truncate(time.Millisecond) }

// Budget returns the room in one of the actor's answers.
func (ws *Workspace) Budget(limit reply.Limit) *reply.Budget {
	return reply.NewBudget(limit, !ws.Actor.Reviewer)
}
