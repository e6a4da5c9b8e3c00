package core

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"docket/core/policy"
	"docket/core/stored"
	"docket/parsers"
)

// memo keeps the documents and diffs last used, which never go out of date:
// each is named by hashes.
type memo struct {
	files    recent[stored.Version, *parsers.File]
	diffs    recent[[2]stored.Version, *parsers.Diff]
	policies recent[string, *policy.Policy]
}

// parse returns a version's parsed view, or nil if it has no hash.
func (ws *Workspace) parse(v stored.Version) (*parsers.File, error) {
	if v.Hash == "" {
		return nil, nil
	}
	size, kept := ws.Store.BlobSize(v.Hash)
	if !kept {
		return parsers.Unparsed(v.Path, 0, errNotStored), nil
	}
	return ws.memo.files.get(v, size, func() (*parsers.File, error) {
		return parsers.Load(v.Path, size, ws.parsing, func() ([]byte, error) { return ws.Store.ReadBlob(v.Hash) })
	})
}

// compare returns the diff of two versions, either of which may have no hash.
func (ws *Workspace) compare(before, after stored.Version) (*parsers.Diff, error) {
	old, next, err := both(before, after, ws.parse)
	if err != nil {
		return nil, err
	}
	compute := func() (*parsers.Diff, error) {
		return parsers.Compare(old, next, before.Hash == after.Hash, ws.parsing), nil
	}
	if old != nil && errors.Is(old.Problem, errNotStored) {
		return compute() // The bytes may yet turn up.
	}
	return ws.memo.diffs.get([2]stored.Version{before, after}, 2*cmp.Or(next, old).Size, compute)
}

// both runs load on two inputs at once.
func both[In, Out any](a, b In, load func(In) (Out, error)) (Out, Out, error) {
	var first Out
	var firstErr error
	var group sync.WaitGroup
	group.Go(func() { first, firstErr = load(a) })
	second, err := load(b)
	group.Wait()
	return first, second, cmp.Or(firstErr, err)
}

// recent is a small cache that works each value out once, however many ask at the same time.
type recent[K comparable, V any] struct {
	mu      sync.Mutex
	entries []*recentEntry[K, V] // The latest is last.
}

type recentEntry[K comparable, V any] struct {
	key    K
	weight int64
	value  func() (V, error)
}

func (r *recent[K, V]) get(key K, weight int64, compute func() (V, error)) (V, error) {
	// Weights are file sizes, and a parsed workbook takes many times its own.
	const fewest, most, heaviest = 2, 64, 32 << 20
	r.mu.Lock()
	entry := &recentEntry[K, V]{key, weight, sync.OnceValues(compute)}
	if i := slices.IndexFunc(r.entries, func(e *recentEntry[K, V]) bool { return e.key == key }); i >= 0 {
		entry = r.entries[i]
		r.entries = slices.Delete(r.entries, i, i+1)
	}
	r.entries = append(r.entries, entry)
	var total int64
	for i, e := range slices.Backward(r.entries) {
		if total += e.weight; len(r.entries)-i > most || len(r.entries)-i > fewest && total > heaviest {
			r.entries = slices.Delete(r.entries, 0, i+1)
			break
		}
	}
	r.mu.Unlock()

	value, err := entry.value()
	if err != nil {
		r.mu.Lock()
		r.entries = slices.DeleteFunc(r.entries, func(e *recentEntry[K, V]) bool { return e == entry })
		r.mu.Unlock()
	}
	return value, err
}
