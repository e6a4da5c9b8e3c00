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
	now     func() time.Time
	memo    memo
	parsing parsers.Options
}

// Options say where a workspace is opened, and for whom.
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

// openWorkspace finds the workspace that holds a folder.
func openWorkspace(options Options) (*Workspace, error) {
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
			ws, err := newWorkspace(link.Workspace, link.Workspace+dir[len(root):], options)
			if err == nil {
				ws.Copy = link
			}
			return ws, err
		}
		if root == filepath.Dir(root) {
			return nil, stop.Errorf(stop.CodeNoWorkspace, "%s is not in a Docket workspace. Run `docket init` to make one here, or `docket demo` to see an example", dir)
		}
		root = filepath.Dir(root)
	}
	return newWorkspace(root, dir, options)
}

// initWorkspace makes a folder a workspace, and reports false if it already was one.
func initWorkspace(options Options) (*Workspace, bool, error) {
	root, err := realDir(options.Dir)
	if err = cmp.Or(err, checkNotInCopy(options)); err != nil {
		return nil, false, err
	}
	ws, err := newWorkspace(root, root, options)
	if err != nil {
		return nil, false, err
	}
	if ws.Store.Lost() {
		return nil, false, lostDatabase(ws.Store)
	}
	created, err := ws.Store.Create(func(tx *store.Tx) error {
		ws.record(tx, stored.Event{Kind: "init"})
		return nil
	})
	if err == nil && !created {
		err = ws.view(func(*store.Tx) error { return nil })
	}
	return ws, created, err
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

func newWorkspace(root, dir string, options Options) (*Workspace, error) {
	w := &shared{Store: store.At(root), Folder: folder.At(root), now: options.Now, parsing: options.parsing()}
	if w.now == nil {
		w.now = time.Now
	}
	return (&Workspace{shared: w, Dir: dir}).As(options.Actor)
}

// As returns the same workspace for another actor.
func (ws *Workspace) As(actor stored.Actor) (*Workspace, error) {
	actor.Task = cmp.Or(actor.Task, actor.Name)
	for _, label := range []string{actor.Name, actor.Task} {
		if err := stop.CheckLabel("a name or task", label); err != nil {
			return nil, err
		}
	}
	return &Workspace{shared: ws.shared, Actor: actor, Dir: ws.Dir, Copy: ws.Copy}, nil
}

// Root is the workspace's folder.
func (ws *Workspace) Root() string { return ws.Folder.Root() }

// Now is the time by the workspace's clock, as it is recorded.
func (ws *Workspace) Now() time.Time { return ws.now().UTC().Truncate(time.Millisecond) }

// Ready reports what would stop every call: a store that cannot be opened, or
// settings that do not load.
func (ws *Workspace) Ready() error {
	if _, err := ws.config(); err != nil {
		return err
	}
	return ws.view(func(*store.Tx) error { return nil })
}

// config reads the settings afresh, so that an open screen follows a change to them.
func (ws *Workspace) config() (config.Config, error) {
	settings, err := config.Load(ws.Root())
	if err != nil {
		return settings, stop.Errorf(stop.CodeConfig, "%w", err)
	}
	return settings, nil
}

// PolicyPath is where the workspace's policy file is, or would be.
func (ws *Workspace) PolicyPath() (string, error) {
	settings, err := ws.config()
	return ws.policyPath(settings), err
}

func (ws *Workspace) policyPath(settings config.Config) string {
	if path := filepath.FromSlash(settings.Gate.Policy); filepath.IsAbs(path) {
		return path
	}
	return ws.Folder.Abs(settings.Gate.Policy)
}

// view runs a transaction that only reads, after any approval that a crash cut
// short has been settled, and any item past its time has expired.
func (ws *Workspace) view(fn func(*store.Tx) error) error {
	var due, unsettled bool
	err := ws.Store.Shared(func(session *store.Session) error {
		return session.View(func(tx *store.Tx) error {
			_, due = ws.overdue(tx)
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
	err = ws.exclusive(func(session *store.Session) error {
		ran = true
		return session.View(fn)
	})
	// A store that is full or read-only cannot record an expiry. It can still be looked at, since no act can be stored either.
	if !ran && !unsettled && stop.CodeOf(err) == stop.CodeFailed {
		return ws.Store.Shared(func(session *store.Session) error { return session.View(fn) })
	}
	return err
}

// update runs a transaction that writes.
func (ws *Workspace) update(fn func(*store.Tx) error) error {
	return ws.exclusive(func(session *store.Session) error { return session.Update(fn) })
}

func (ws *Workspace) exclusive(fn func(*store.Session) error) error {
	return ws.Store.Exclusive(func(session *store.Session) error {
		var due, unsettled bool
		err := session.View(func(tx *store.Tx) error {
			_, due = ws.overdue(tx)
			unsettled = stored.Intents.Has(tx, intentKey)
			return nil
		})
		if err == nil && unsettled {
			err = ws.recoverApproval(session)
		}
		if err == nil && due {
			err = session.Update(ws.expire)
		}
		if err != nil {
			return err
		}
		return fn(session)
	})
}
