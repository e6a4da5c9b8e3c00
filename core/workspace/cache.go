package workspace

import (
	"slices"
	"sync"
)

// recent is a small cache that works each value out once, however many ask at the same time.
type recent[K comparable, V any] struct {
	mu      sync.Mutex
	entries []*recentEntry[K, V] // The latest is last.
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

type recentEntry[K comparable, V any] struct {
	key    K
	weight int64
	value  func() (V, error)
}
