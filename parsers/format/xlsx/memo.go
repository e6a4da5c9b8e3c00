package xlsx

import (
	"maps"
	"sync"
	"weak"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// A memo lets a part that two versions store alike be read once. It keeps
// nothing alive: an entry lasts as long as some version that uses it.
type memo[T any] struct {
	mutex   sync.Mutex
	entries map[doc.Sum]*memoEntry[T]
	// sweepAt is the number of entries at which the dead are dropped.
	sweepAt int
}

type memoEntry[T any] struct {
	sync.Mutex
	value weak.Pointer[T]
}

// get returns what read gives for a part, and whether it was already there.
func (m *memo[T]) get(pkg *ooxml.Package, part, variant string, read func() (*T, error)) (value *T, reused bool, err error) {
	sum, ok := pkg.PackedSum(part)
	if !ok {
		value, err = read()
		return value, false, err
	}
	entry := m.entry(doc.SumOf(string(sum[:]), variant))
	entry.Lock()
	defer entry.Unlock()
	value = entry.value.Value()
	if value != nil {
		return value, true, nil
	}
	if value, err = read(); err == nil {
		entry.value = weak.Make(value)
	}
	return value, false, err
}

func (m *memo[T]) entry(key doc.Sum) *memoEntry[T] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.entries == nil {
		m.entries = map[doc.Sum]*memoEntry[T]{}
	}
	if len(m.entries) >= m.sweepAt {
		maps.DeleteFunc(m.entries, func(_ doc.Sum, e *memoEntry[T]) bool {
			if !e.TryLock() {
				return false
			}
			defer e.Unlock()
			return e.value.Value() == nil
		})
		m.sweepAt = 2*len(m.entries) + 256
	}
	if m.entries[key] == nil {
		m.entries[key] = &memoEntry[T]{}
	}
	return m.entries[key]
}
