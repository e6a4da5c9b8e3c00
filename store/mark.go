package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// ErrPutBack is a database that lacks acts which it once had.
var ErrPutBack = errors.New("the database has been put back to an earlier state, as by a sync client or from a backup")

// markFile has the store's mark. Another copy is kept outside the workspace, for when the whole folder goes back.
const markFile = "mark"

// A mark says how far a database has come. It is written after the commit and never
// synced, so a crash can leave it behind the database, and never ahead.
type mark struct {
	Head     Hash           `json:"head"`
	Counters map[string]int `json:"counters"`
}

// KeepMarksIn returns the store with a second place for its mark: a folder that is not put back with it.
func (s *Store) KeepMarksIn(dir string) *Store { return &Store{dir: s.dir, marks: dir} }

func (s *Store) markPaths(tx *Tx) []string {
	paths := []string{s.path(markFile)}
	if s.marks == "" {
		return paths
	}
	// The log's first entry tells this store from another that was once in its place.
	name := Sum([]byte(Key(s.dir, string(tx.get(logTable.Name, Ordinal(1))))))
	return append(paths, filepath.Join(s.marks, string(name)))
}

// readMarks leaves out one that is missing or unreadable, which proves nothing.
func (s *Store) readMarks(tx *Tx) (marks []mark) {
	for _, path := range s.markPaths(tx) {
		var m mark
		if data, err := os.ReadFile(path); err == nil && json.NewDecoder(bytes.NewReader(data)).Decode(&m) == nil {
			marks = append(marks, m)
		}
	}
	return marks
}

func markOf(tx *Tx) mark {
	m := mark{Head: Hash(tx.get(metaBucket, headKey)), Counters: map[string]int{}}
	for name := range (Table[[]byte]{Name: counterBucket}).Scan(tx, "") {
		m.Counters[name] = tx.Count(name)
	}
	return m
}

// writeMarks does its best: a mark that is not written only vouches for less.
func (s *Store) writeMarks(tx *Tx) error {
	data, err := json.Marshal(markOf(tx))
	if err != nil {
		return err
	}
	for _, path := range s.markPaths(tx) {
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		// In place, since ext4 flushes a file that is emptied or renamed over. Readers stop at the value's end.
		if file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
			_, _ = file.Write(data)
			_ = file.Close()
		}
	}
	return nil
}

// checkMarks requires the database to have all that any mark says it had.
func (s *Store) checkMarks(tx *Tx) error {
	has := tx.Count(logCounter)
	for _, m := range s.readMarks(tx) {
		had, head := m.Counters[logCounter], Hash(tx.get(metaBucket, headKey))
		if had < has {
			head = Sum(tx.get(logTable.Name, Ordinal(had)))
		}
		switch {
		case had > has:
			return fmt.Errorf("%w: %w. Its log ends at event %d, and once reached %d", ErrDamaged, ErrPutBack, has, had)
		case had > 0 && head != m.Head:
			return fmt.Errorf("%w: %w. Event %d of its log is not the one that was written here", ErrDamaged, ErrPutBack, had)
		case len(m.ahead(tx)) > 0:
			return fmt.Errorf("%w: %w. It lacks its last write", ErrDamaged, ErrPutBack)
		}
	}
	return nil
}

// ahead returns the counters, but the log's, that had come further than the database's have.
func (m mark) ahead(tx *Tx) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.Counters)), func(name string) bool {
		return name == logCounter || m.Counters[name] <= tx.Count(name)
	})
}

// Resume ends ErrPutBack, by going on from the database as it is. In one transaction it moves
// each counter past every number that it once gave out, and tells fn which those were.
func (s *Store) Resume(fn func(tx *Tx, moved []string) error) error {
	return s.unmarked(true, func(session *Session) error {
		if err := session.View(s.checkMarks); !errors.Is(err, ErrPutBack) {
			return err
		}
		err := session.Update(func(tx *Tx) error {
			var moved []string
			for _, m := range s.readMarks(tx) {
				for _, name := range m.ahead(tx) {
					tx.put(counterBucket, name, []byte(strconv.Itoa(m.Counters[name])))
					moved = append(moved, name)
				}
			}
			return fn(tx, moved)
		})
		if err != nil {
			return err
		}
		return cmp.Or(session.View(s.writeMarks), session.View(s.checkMarks))
	})
}

// dropOldMarks removes the outside marks of stores that have not been written for a year, which are mostly gone.
func (s *Store) dropOldMarks() {
	const life = 365 * 24 * time.Hour
	entries, _ := os.ReadDir(s.marks)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && Hash(entry.Name()).Valid() && time.Since(info.ModTime()) > life {
			_ = os.Remove(filepath.Join(s.marks, entry.Name()))
		}
	}
}
