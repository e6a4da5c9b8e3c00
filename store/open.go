package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// checkedFile has the database's size and time when it was last known to be sound. If they
// differ, something else has written it or a writer died, and every page is checked first.
const checkedFile = "checked"

func sizeAndTime(info fs.FileInfo) string {
	return fmt.Sprintf("%20d %20d\n", info.Size(), info.ModTime().UnixNano())
}

// markChecked notes that the database is sound. If that fails, it is only checked again.
func (s *Store) markChecked() {
	info, err := os.Stat(s.path(DBFile))
	if err != nil {
		return
	}
	if file, err := os.OpenFile(s.path(checkedFile), os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
		_, _ = file.WriteString(sizeAndTime(info))
		_ = file.Close()
	}
}

func (s *Store) damaged(cause error) error {
	if _, system := errors.AsType[*fs.PathError](cause); system || cause == nil {
		return cause
	}
	return fmt.Errorf("%w: %s: %w", ErrDamaged, s.path(DBFile), cause)
}

// checkDatabase checks the database before bbolt opens it, and reports whether it matches
// checkedFile. The caller holds the lock.
func (s *Store) checkDatabase(whole bool) (checked bool, err error) {
	file, err := os.Open(s.path(DBFile))
	if err != nil {
		return false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	recorded, _ := os.ReadFile(s.path(checkedFile))
	checked = string(recorded) == sizeAndTime(info)
	return checked, s.damaged(checkFile(file, info.Size(), whole || !checked))
}

func (s *Store) open(write bool) (db *bolt.DB, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = s.damaged(fmt.Errorf("%v", r))
		}
	}()
	// With the side lock held, only another program can have bbolt's own.
	const openTimeout = 5 * time.Second
	db, err = bolt.Open(s.path(DBFile), 0o666, &bolt.Options{ReadOnly: !write, OpenFile: openExisting, Timeout: openTimeout})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("another program has %s open: close it there", s.path(DBFile))
	} else if err != nil {
		return nil, fmt.Errorf("open the store: %w", err)
	}
	return db, nil
}

// openExisting keeps bbolt from starting a new database in place of a lost one.
func openExisting(name string, flag int, mode os.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag&^os.O_CREATE, mode)
}

// CheckPages checks every page of the database.
func (s *Store) CheckPages() error {
	unlock, err := s.lock(false)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err = s.checkDatabase(true); errors.Is(err, ErrDamaged) {
		s.forceFullCheck()
	}
	return err
}

// forceFullCheck has every later command check the pages, so that none writes to a damaged file.
func (s *Store) forceFullCheck() { _ = os.Remove(s.path(checkedFile)) }

// RepairHeader ends ErrHeader, by going on from the header that is left.
func (s *Store) RepairHeader() error {
	unlock, err := s.lock(true)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := s.checkDatabase(true); !errors.Is(err, ErrHeader) {
		return err
	}
	file, err := os.OpenFile(s.path(DBFile), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	left, _ := latestHeader(file)
	lost := uint64(0)
	if _, ok := readHeader(file, 0); ok {
		lost = 1
	}
	native.PutUint64(left.raw, lost)
	_, err = file.WriteAt(left.raw, int64(lost*left.pageSize))
	return errors.Join(err, file.Sync())
}
