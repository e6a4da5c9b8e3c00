// Package watch says when the store, or the files behind some items, may have changed.
package watch

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"docket/core/item"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"

	"github.com/fsnotify/fsnotify"
)

const (
	// slowPoll stands behind notifications, which network drives do not give.
	slowPoll = 3 * time.Second
	// fastPoll is for a system that gives none at all.
	fastPoll = 500 * time.Millisecond
	// Office saves by removing a file and renaming another into its place, so a look
	// at the workspace waits for quiet, though never longer than longestSettle.
	quiet         = 60 * time.Millisecond
	longestSettle = 400 * time.Millisecond
	// While changes keep coming, the pause between looks doubles up to longestPause,
	// so that those who watch do not crowd out those who act.
	firstPause   = 2 * time.Millisecond
	longestPause = 400 * time.Millisecond
)

// A Watcher says when the store, or the files behind some items, may have changed.
type Watcher struct {
	ws *workspace.Workspace
	// notices is nil where the system gives none.
	notices *fsnotify.Watcher
	// told is when Next last reported a notification.
	told  time.Time
	pause time.Duration
	// state is the one whose folders are all watched, or nil.
	state atomic.Pointer[tree.State]
}

// New starts watching the store.
func New(ws *workspace.Workspace) *Watcher {
	w := &Watcher{ws: ws}
	if notices, err := fsnotify.NewWatcher(); err == nil {
		w.notices = notices
		if notices.Add(ws.Store.Path()) != nil {
			w.Close()
			w.notices = nil
		}
	}
	return w
}

// FollowFiles also watches every folder of a workspace that is small enough: on some
// systems each file in a watched folder takes a descriptor. It reports whether it began to watch any.
func (w *Watcher) FollowFiles(state *tree.State) (more bool) {
	const mostFiles = 1000
	if w.notices == nil || state.Len() > mostFiles {
		w.state.Store(nil)
		return false
	}
	w.state.Store(state)
	return w.add(w.folders(nil))
}

// Follow also watches the workspace's root, and the folders of the files that
// items change or cite. It reports whether it began to watch any.
func (w *Watcher) Follow(items []*item.Item) (more bool) {
	if w.notices == nil {
		return false
	}
	wanted := w.folders(items)
	for _, dir := range w.notices.WatchList() {
		if !wanted[dir] {
			_ = w.notices.Remove(dir)
		}
	}
	return w.add(wanted)
}

// folders returns those that are to be watched, with some items in the queue.
func (w *Watcher) folders(items []*item.Item) map[string]bool {
	wanted := map[string]bool{w.ws.Store.Path(): true, w.ws.Root(): true}
	want := func(file string) {
		// Each folder on the way, so that the making or removal of one is noticed too.
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			wanted[w.ws.Folder.Abs(dir)] = true
		}
	}
	for _, it := range items {
		if it.Edit == nil {
			continue
		}
		for _, write := range stored.WritesOf(it.Changes) {
			want(write.Path)
		}
		for _, ev := range it.Evidence {
			want(ev.Path)
		}
	}
	if state := w.state.Load(); state != nil {
		for file := range state.Files() {
			want(file.Path)
		}
	}
	return wanted
}

func (w *Watcher) add(wanted map[string]bool) (more bool) {
	watched := w.notices.WatchList()
	for dir := range wanted {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() && !slices.Contains(watched, dir) {
			more = w.notices.Add(dir) == nil || more // The slow poll covers a failure.
		}
	}
	return more
}

// Next returns when it is time to look again, or ctx has ended. It reports
// whether that is because of a notification.
func (w *Watcher) Next(ctx context.Context) bool {
	if w.notices == nil {
		w.await(ctx, fastPoll)
		return false
	}
	event, notified := w.await(ctx, slowPoll)
	if !notified {
		return false
	}
	if w.pause = min(max(2*w.pause, firstPause), longestPause); time.Since(w.told) > w.pause+quiet {
		w.pause = 0
	}
	inFiles := filepath.Dir(event.Name) != w.ws.Store.Path()
	for more := true; more && time.Since(w.told) < w.pause; {
		event, more = w.await(ctx, w.pause-time.Since(w.told))
		inFiles = inFiles || more && filepath.Dir(event.Name) != w.ws.Store.Path()
	}
	if inFiles {
		settle, cancel := context.WithTimeout(ctx, longestSettle)
		defer cancel()
		for more := true; more; {
			_, more = w.await(settle, quiet)
		}
	}
	w.told = time.Now()
	return true
}

func (w *Watcher) await(ctx context.Context, timeout time.Duration) (fsnotify.Event, bool) {
	var events <-chan fsnotify.Event
	var overflows <-chan error
	if w.notices != nil {
		events, overflows = w.notices.Events, w.notices.Errors
	}
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	for {
		select {
		case event, open := <-events:
			if !open || filepath.Dir(event.Name) != w.ws.Store.Path() || filepath.Base(event.Name) == store.DBFile {
				return event, open
			}
		case _, open := <-overflows:
			return fsnotify.Event{}, open
		case <-timer.C:
			return fsnotify.Event{}, false
		case <-ctx.Done():
			return fsnotify.Event{}, false
		}
	}
}

// Close stops the watching.
func (w *Watcher) Close() {
	if w.notices != nil {
		_ = w.notices.Close()
	}
}
