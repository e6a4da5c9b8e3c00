// Package store keeps a workspace's tables, log and blobs, shared by many
// processes with no daemon. docs/store.md describes the format.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"docket/store/fault"

	bolt "go.etcd.io/bbolt"
)

// Format is the version of the store format that this program writes.
const Format = 1

// Names inside a workspace.
const (
	// Dir is the store's folder, at the workspace's root.
	Dir = ".docket"
	// DBFile is written by every transaction, so a watcher can wait on it.
	DBFile = "docket.db"
)

// Errors that callers branch on.
var (
	ErrNewer   = errors.New("this workspace was stored by a newer Docket")
	ErrDamaged = errors.New("the store is damaged")
)

// RecoveryHint follows the message of any damage that a command meets.
const RecoveryHint = ". `docket verify` says how to recover"

// WithRecoveryHint adds RecoveryHint to an error of damage that does not have it.
func WithRecoveryHint(err error) error {
	if (errors.Is(err, ErrDamaged) || errors.Is(err, ErrNoBlob)) && !strings.Contains(err.Error(), RecoveryHint) {
		return fmt.Errorf("%w%s", err, RecoveryHint)
	}
	return err
}

// A Store is the .docket folder of one workspace. It holds nothing open between
// calls, and is safe for concurrent use.
type Store struct {
	dir string
	// marks is the folder for a second copy of the mark, or "".
	marks string
}

// At returns the store of the workspace at root, without touching it.
func At(root string) *Store { return &Store{dir: filepath.Join(root, Dir)} }

// Exists reports whether the store has been created.
func (s *Store) Exists() bool {
	_, err := os.Stat(s.path(DBFile))
	return !errors.Is(err, fs.ErrNotExist) && isDir(s.dir)
}

// Lost reports whether the store's content is there without its database.
func (s *Store) Lost() bool { return isDir(s.path("blobs")) && !s.Exists() }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Path is the store's folder.
func (s *Store) Path() string { return s.dir }

func (s *Store) path(elem ...string) string {
	return filepath.Join(append([]string{s.dir}, elem...)...)
}

// Create makes the store, with first as its first transaction, and reports false
// if it was already there. The database appears whole or not at all.
func (s *Store) Create(first func(*Tx) error) (created bool, err error) {
	// The store holds copies of files that may be private.
	if err := os.Mkdir(s.dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return false, err
	}
	unlock, err := s.lock(true)
	if err != nil {
		return false, err
	}
	defer unlock()
	if s.Exists() {
		return false, nil
	}
	if err := os.WriteFile(s.path(".gitignore"), []byte("*\n"), 0o666); err != nil {
		return false, err
	}
	draft := s.path(DBFile + ".new")
	for _, left := range []string{draft, s.path(markFile)} {
		if err := os.Remove(left); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
	}
	s.dropOldMarks()
	db, err := bolt.Open(draft, 0o666, nil)
	if err != nil {
		return false, err
	}
	err = (&Session{db: db}).Update(func(tx *Tx) error {
		tx.put(metaBucket, formatKey, []byte(strconv.Itoa(Format)))
		return first(tx)
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return false, err
	}
	fault.Point("init-written")
	if err := os.Rename(draft, s.path(DBFile)); err != nil {
		return false, err
	}
	return true, syncDir(s.dir)
}

// A Session is the open database, with the lock held.
type Session struct {
	db *bolt.DB
	// counted is set once a transaction that moved a counter is committed.
	counted bool
}

// Shared runs fn with the database open for reading, beside other readers.
func (s *Store) Shared(fn func(*Session) error) error { return s.session(false, fn) }

// Exclusive runs fn with the database open for writing, and every other process
// kept out. Keep fn short: never parse, wait or draw in it.
func (s *Store) Exclusive(fn func(*Session) error) error { return s.session(true, fn) }

func (s *Store) session(write bool, fn func(*Session) error) error {
	return s.unmarked(write, func(session *Session) error {
		if err := session.View(s.checkMarks); err != nil {
			return err
		}
		err := fn(session)
		if session.counted {
			_ = session.View(s.writeMarks) // The act is stored, whatever becomes of its mark.
		}
		return err
	})
}

// unmarked is a session that neither checks nor writes the store's marks.
func (s *Store) unmarked(write bool, fn func(*Session) error) (err error) {
	unlock, err := s.lock(write)
	if err != nil {
		return err
	}
	defer unlock()
	checked, err := s.checkDatabase(false)
	if err != nil {
		return WithRecoveryHint(err)
	}
	db, err := s.open(write)
	if err != nil {
		return WithRecoveryHint(err)
	}
	defer func() {
		if closeErr := db.Close(); errors.Is(err, ErrDamaged) {
			s.forceFullCheck()
			err = WithRecoveryHint(err)
		} else if (write || !checked) && closeErr == nil && !errors.Is(err, ErrNewer) {
			s.markChecked()
		}
	}()
	session := &Session{db: db}
	if err := session.View(checkFormat); err != nil {
		return err
	}
	return fn(session)
}

func checkFormat(tx *Tx) error {
	format, err := strconv.Atoi(string(tx.get(metaBucket, formatKey)))
	switch {
	case err != nil:
		return fmt.Errorf("%w: it names no format version", ErrDamaged)
	case format > Format:
		return fmt.Errorf("%w (format %d; this one reads up to %d). It was left untouched: upgrade Docket to open it", ErrNewer, format, Format)
	}
	return nil
}
