// Package core holds Docket's rules. Every front end calls it, and none has a
// rule of its own.
//
// One rule runs through it: every act names the version it saw. If that has
// moved, the act is kept, and comes back as a Stop with what changed and its options.
package core

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"docket/core/config"
	"docket/core/folder"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// A Desk is a workspace as one actor uses it. It is safe for concurrent use.
type Desk struct {
	*workspace
	actor stored.Actor
	// dir is where a typed path with no hash starts.
	dir string
	// copy is set if the desk was opened inside a working copy.
	copy *marker
}

// workspace is what the desks of one process share.
type workspace struct {
	store   *store.Store
	folder  *folder.Folder
	now     func() time.Time
	memo    memo
	parsing parsers.Options
}

// Options say where a desk is opened, and for whom.
type Options struct {
	// Dir is the current folder. The workspace is found upward from it.
	Dir   string
	Actor stored.Actor
	// Now is the clock; nil is the system's.
	Now func() time.Time
	// OnSlow is parsers.Options.OnSlow.
	OnSlow func(notice string)
}

func (o Options) parsing() parsers.Options { return parsers.Options{OnSlow: o.OnSlow} }

// Open finds the workspace that holds a folder.
func Open(options Options) (*Desk, error) {
	dir, err := realDir(options.Dir)
	if err != nil {
		return nil, err
	}
	root := dir
	for !store.At(root).Exists() {
		if store.At(root).Lost() {
			return nil, lostDatabase(store.At(root))
		}
		if link, err := readMarker(root); err != nil {
			return nil, err
		} else if link != nil {
			d, err := newDesk(link.Workspace, link.Workspace+dir[len(root):], options)
			if err == nil {
				d.copy = link
			}
			return d, err
		}
		if root == filepath.Dir(root) {
			return nil, stop.Errorf(stop.CodeNoWorkspace, "%s is not in a Docket workspace. Run `docket init` to make one here, or `docket demo` to see an example", dir)
		}
		root = filepath.Dir(root)
	}
	return newDesk(root, dir, options)
}

// Init makes a folder a workspace, and reports false if it already was one.
func Init(options Options) (*Desk, bool, error) {
	root, err := realDir(options.Dir)
	if err = cmp.Or(err, checkNotInCopy(options)); err != nil {
		return nil, false, err
	}
	d, err := newDesk(root, root, options)
	if err != nil {
		return nil, false, err
	}
	if d.store.Lost() {
		return nil, false, lostDatabase(d.store)
	}
	created, err := d.store.Create(func(tx *store.Tx) error {
		d.record(tx, stored.Event{Kind: "init"})
		return nil
	})
	if err == nil && !created {
		err = d.view(func(*store.Tx) error { return nil })
	}
	return d, created, err
}

func realDir(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if info, statErr := os.Stat(abs); err != nil || statErr != nil || !info.IsDir() {
		return "", stop.Errorf(stop.CodeNotFound, "there is no folder %s", cmp.Or(dir, "."))
	}
	return abs, nil
}

func newDesk(root, dir string, options Options) (*Desk, error) {
	w := &workspace{store: store.At(root), folder: folder.At(root), now: options.Now, parsing: options.parsing()}
	if w.now == nil {
		w.now = time.Now
	}
	return (&Desk{workspace: w, dir: dir}).As(options.Actor)
}

// As returns the same workspace for another actor.
func (d *Desk) As(actor stored.Actor) (*Desk, error) {
	actor.Task = cmp.Or(actor.Task, actor.Name)
	for _, label := range []string{actor.Name, actor.Task} {
		if err := stop.CheckLabel("a name or task", label); err != nil {
			return nil, err
		}
	}
	return &Desk{workspace: d.workspace, actor: actor, dir: d.dir, copy: d.copy}, nil
}

// Actor is who the desk acts for.
func (d *Desk) Actor() stored.Actor { return d.actor }

// Root is the workspace's folder.
func (d *Desk) Root() string { return d.folder.Root() }

// Now is the time by the desk's clock, as it is recorded.
func (d *Desk) Now() time.Time { return d.now().UTC().Truncate(time.Millisecond) }

// Ready reports what would stop every call: a store that cannot be opened, or
// settings that do not load.
func (d *Desk) Ready() error {
	if _, err := d.config(); err != nil {
		return err
	}
	return d.view(func(*store.Tx) error { return nil })
}

// config reads the settings afresh, so that an open screen follows a change to them.
func (d *Desk) config() (config.Config, error) {
	settings, err := config.Load(d.Root())
	if err != nil {
		return settings, stop.Errorf(stop.CodeConfig, "%w", err)
	}
	return settings, nil
}

// PolicyPath is where the workspace's policy file is, or would be.
func (d *Desk) PolicyPath() (string, error) {
	settings, err := d.config()
	return d.policyPath(settings), err
}

func (d *Desk) policyPath(settings config.Config) string {
	if path := filepath.FromSlash(settings.Gate.Policy); filepath.IsAbs(path) {
		return path
	}
	return d.folder.Abs(settings.Gate.Policy)
}

// view runs a transaction that only reads, after any approval that a crash cut
// short has been settled, and any item past its time has expired.
func (d *Desk) view(fn func(*store.Tx) error) error {
	var due, unsettled bool
	err := d.store.Shared(func(s *store.Session) error {
		return s.View(func(tx *store.Tx) error {
			_, due = d.overdue(tx)
			if unsettled = stored.Intents.Has(tx, intentKey); due || unsettled {
				return nil
			}
			return fn(tx)
		})
	})
	if err != nil || !due && !unsettled {
		return err
	}
	ran := false
	err = d.exclusive(func(s *store.Session) error {
		ran = true
		return s.View(fn)
	})
	// A store that is full or read-only cannot record an expiry. It can still be looked at, since no act can be stored either.
	if !ran && !unsettled && stop.CodeOf(err) == stop.CodeFailed {
		return d.store.Shared(func(s *store.Session) error { return s.View(fn) })
	}
	return err
}

// update runs a transaction that writes.
func (d *Desk) update(fn func(*store.Tx) error) error {
	return d.exclusive(func(s *store.Session) error { return s.Update(fn) })
}

func (d *Desk) exclusive(fn func(*store.Session) error) error {
	return d.store.Exclusive(func(s *store.Session) error {
		var due, unsettled bool
		err := s.View(func(tx *store.Tx) error {
			_, due = d.overdue(tx)
			unsettled = stored.Intents.Has(tx, intentKey)
			return nil
		})
		if err == nil && unsettled {
			err = d.settle(s)
		}
		if err == nil && due {
			err = s.Update(d.expire)
		}
		if err != nil {
			return err
		}
		return fn(s)
	})
}
