package upkeep

import (
	"maps"
	"slices"

	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
	"docket/store/fault"
)

// An Amount is a number of files, and their size.
type Amount struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
}

func (a *Amount) add(size int64) { a.Files, a.Bytes = a.Files+1, a.Bytes+size }

// A Collection is what Collect freed, or would free.
type Collection struct {
	DryRun bool   `json:"dry_run"`
	Blobs  Amount `json:"blobs"`
	Temp   Amount `json:"temp"`
	Cache  Amount `json:"cache"`
	// Recent are the blobs that nothing names yet, but that a running command may.
	Recent Amount `json:"recent"`
	// Kept are the blobs that a record names.
	Kept Amount `json:"kept"`
}

// Collect frees the blobs that nothing refers to, stale temporary files and old cache. It
// needs no room on the disk, and leaves working copies alone.
func (s *Service) Collect(dryRun bool) (*Collection, error) {
	// What a damaged table once named must not be taken for unwanted.
	if err := s.ws.Store.CheckPages(); err != nil {
		return nil, store.WithRecoveryHint(err)
	}
	blobs, err := s.ws.Store.Blobs()
	if err != nil {
		return nil, err
	}
	unnamed := make(map[stored.Hash]store.Blob, len(blobs))
	for _, b := range blobs {
		unnamed[b.Hash] = b
	}
	c := &Collection{DryRun: dryRun}
	named := func(hash stored.Hash) {
		if b, ok := unnamed[hash]; ok {
			c.Kept.add(b.Size)
			delete(unnamed, hash)
		}
	}
	marked, err := s.mentions(named)
	if err != nil {
		return nil, err
	}
	fault.Point("gc-marked")
	var idle []store.Blob
	for b := range maps.Values(unnamed) {
		if !b.Idle {
			c.Recent.add(b.Size)
		} else if idle = append(idle, b); dryRun {
			c.Blobs.add(b.Size)
		}
	}
	// Temporary files go first: on a full disk, they make the room that the lock's file needs.
	c.Temp, c.Cache = discard(s.ws.Store.StaleTemps(), dryRun), discard(s.ws.Store.OldCache(), dryRun)
	const most = 500
	for some := range slices.Chunk(idle, most) {
		if dryRun {
			break
		}
		if err := s.ws.Store.Exclusive(func(session *store.Session) error {
			// A revision that was staged meanwhile is in the log, whatever the clock has done.
			if err := session.View(func(tx *store.Tx) error {
				marked = stored.Events.FindHashes(tx, marked, named)
				return nil
			}); err != nil {
				return err
			}
			removed, err := s.ws.Store.RemoveBlobs(slices.DeleteFunc(some, func(b store.Blob) bool { return unnamed[b.Hash] != b }))
			for _, b := range removed {
				c.Blobs.add(b.Size)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// mentions finds every hash in every key and value, so that no kind of record can be
// forgotten. It returns the length that the log had when it began.
func (s *Service) mentions(found func(stored.Hash)) (logged int, err error) {
	var tables []string
	err = s.ws.View(func(tx *store.Tx) error {
		tables, logged = tx.Tables(), stored.Events.Len(tx)
		return nil
	})
	for i := 0; i < len(tables) && err == nil; i++ {
		err = workspace.ScanTable(s.ws, store.Table[[]byte]{Name: tables[i]}, func(_ *store.Tx, key string, value []byte) {
			store.FindHashes([]byte(key), found)
			store.FindHashes(value, found)
		})
	}
	return logged, err
}

func discard(leftovers []store.Leftover, dryRun bool) (freed Amount) {
	for _, l := range leftovers {
		if !dryRun {
			workspace.RemoveTree(l.Path)
		}
		freed.add(l.Size)
	}
	return freed
}
