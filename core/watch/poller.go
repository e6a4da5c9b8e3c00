package watch

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"docket/core/config"
	"docket/core/item"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// A Poller says whether the queue may have changed with no notification, as on a
// network drive, for far less than loading it costs. It is safe for concurrent use.
type Poller struct {
	ws *workspace.Workspace

	mu sync.Mutex
	// paths are the files behind the items, and their folders, which change with a
	// lock file. next is the one whose turn it is.
	paths []string
	next  int
	// stamps has each path as it was before the queue was last loaded.
	stamps map[string]fileStamp
	expiry time.Time
}

// Follow says which items are on screen. It does no I/O.
func (p *Poller) Follow(items []*item.Item) {
	var paths []string
	var expiry time.Time
	for _, it := range items {
		if !it.Expires.IsZero() && (expiry.IsZero() || it.Expires.Before(expiry)) {
			expiry = it.Expires
		}
		if it.Edit == nil {
			continue
		}
		for _, write := range stored.WritesOf(it.Changes) {
			paths = append(paths, write.Path, path.Dir(write.Path))
		}
		for _, ev := range it.Evidence {
			paths = append(paths, ev.Path)
		}
	}
	slices.Sort(paths)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paths, p.expiry = slices.Compact(paths), expiry
}

// Changed reports whether the queue should be loaded again. Each call looks at the
// store, the settings and a share of the files, so its cost does not follow their number.
func (p *Poller) Changed() bool {
	const share = 50
	always := []string{path.Join(store.Dir, store.DBFile), config.File}
	p.mu.Lock()
	paths, stamps, expiry, from := p.paths, p.stamps, p.expiry, p.next
	p.next += share
	p.mu.Unlock()

	turn := slices.Clone(always)
	for i := range min(share, len(paths)) {
		turn = append(turn, paths[(from+i)%len(paths)])
	}
	moved := !expiry.IsZero() && !p.ws.Now().Before(expiry) || slices.ContainsFunc(turn, func(name string) bool {
		was, known := stamps[name]
		return !known || was != p.stamp(name)
	})
	if !moved {
		return false
	}
	stamps = map[string]fileStamp{}
	for _, name := range slices.Concat(always, paths) {
		// A file saved within the clock's grain could be saved again with the same stamp.
		const grain = 2 * time.Second
		if stamp := p.stamp(name); time.Since(time.Unix(0, stamp.time)).Abs() > grain {
			stamps[name] = stamp
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stamps = stamps
	return true
}

func (p *Poller) stamp(name string) fileStamp {
	info, err := os.Stat(filepath.Join(p.ws.Root(), filepath.FromSlash(name)))
	if err != nil {
		return fileStamp{size: -1}
	}
	return fileStamp{info.Size(), info.ModTime().UnixNano()}
}

type fileStamp struct{ size, time int64 }

// NewPoller returns one that follows no item yet.
func NewPoller(ws *workspace.Workspace) *Poller { return &Poller{ws: ws} }
