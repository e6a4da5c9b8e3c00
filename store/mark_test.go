package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// markedStore has given out the number 1, and has been backed up since.
func markedStore(t *testing.T) (s *Store, backup string) {
	t.Helper()
	s, backup = newStore(t).KeepMarksIn(t.TempDir()), t.TempDir()
	giveOut(t, s, "first")
	noError(t, os.CopyFS(filepath.Join(backup, Dir), os.DirFS(s.dir)))
	return s, backup
}

func giveOut(t *testing.T, s *Store, event string) (n int) {
	t.Helper()
	noError(t, change(s, func(tx *Tx) {
		n = tx.Next("id")
		testLog.Append(tx, event)
	}))
	return n
}

func putBackDatabase(t *testing.T, s *Store, backup string) {
	noError(t, os.Rename(At(backup).path(DBFile), s.path(DBFile)))
}

func putBackFolder(t *testing.T, s *Store, backup string) {
	noError(t, errors.Join(os.RemoveAll(s.dir), os.Rename(At(backup).dir, s.dir)))
}

func opens(s *Store) error { return s.Shared(func(*Session) error { return nil }) }

func TestAStoreThatWasPutBackStopsUntilItIsResumedPastEveryNumber(t *testing.T) {
	for name, putBack := range map[string]func(*testing.T, *Store, string){
		"the folder": putBackFolder,
		"the database, on another computer": func(t *testing.T, s *Store, backup string) {
			putBackDatabase(t, s, backup)
			s.marks = t.TempDir()
		},
		"a longer history from elsewhere": func(t *testing.T, s *Store, backup string) {
			for range 3 {
				noError(t, change(At(backup), func(tx *Tx) { testLog.Append(tx, "elsewhere") }))
			}
			putBackFolder(t, s, backup)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, backup := markedStore(t)
			giveOut(t, s, "second")
			giveOut(t, s, "third")
			putBack(t, s, backup)
			for range 2 {
				if read, write := opens(s), change(s, func(*Tx) {}); !errors.Is(read, ErrPutBack) || !errors.Is(write, ErrPutBack) {
					t.Fatalf("a read gave %v, and a write %v", read, write)
				}
			}
			noError(t, s.Resume(func(tx *Tx, moved []string) error {
				if testLog.Append(tx, "resumed"); !slices.Equal(moved, []string{"id"}) {
					t.Errorf("it moved %q", moved)
				}
				return nil
			}))
			if n := giveOut(t, s, "fourth"); n != 4 {
				t.Errorf("the next number is %d", n)
			}
			_, err := readLog(s)
			noError(t, err)
		})
	}
}

func TestANumberThatNoEventNamesIsNotGivenOutTwiceEither(t *testing.T) {
	s, backup := markedStore(t)
	noError(t, change(s, func(tx *Tx) { tx.Next("id") }))
	if putBackDatabase(t, s, backup); !errors.Is(opens(s), ErrPutBack) {
		t.Error("it was not noticed")
	}
}

func TestTheNewerDatabaseEndsTheStopByComingBack(t *testing.T) {
	s, backup := markedStore(t)
	giveOut(t, s, "second")
	newer, err := os.ReadFile(s.path(DBFile))
	noError(t, err)
	putBackDatabase(t, s, backup)
	if opens(s) == nil {
		t.Fatal("it was not noticed")
	}
	noError(t, os.WriteFile(s.path(DBFile), newer, 0o666))
	noError(t, opens(s))
}

func TestWhatHasLostNothingOpensAsItIs(t *testing.T) {
	for name, happen := range map[string]func(s *Store, backup string) *Store{
		"a copy in another place": func(s *Store, backup string) *Store {
			giveOut(t, s, "second")
			return At(backup).KeepMarksIn(s.marks)
		},
		"a backup with nothing after it": func(s *Store, backup string) *Store {
			putBackFolder(t, s, backup)
			return s
		},
		"later work from another computer": func(s *Store, backup string) *Store {
			giveOut(t, At(backup), "elsewhere")
			putBackDatabase(t, s, backup)
			return s
		},
		"a torn mark": func(s *Store, _ string) *Store {
			noError(t, os.WriteFile(s.path(markFile), []byte(`{"counters":{"log":9`), 0o666))
			return s
		},
		"a new store in the same place": func(s *Store, _ string) *Store {
			giveOut(t, s, "second")
			noError(t, os.Remove(s.path(DBFile)))
			_, err := s.Create(func(tx *Tx) error {
				testLog.Append(tx, "anew")
				return nil
			})
			noError(t, err)
			return s
		},
	} {
		if err := opens(happen(markedStore(t))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestMakingAStoreDropsMarksThatAreOverAYearOld(t *testing.T) {
	marks, long := t.TempDir(), time.Now().AddDate(-2, 0, 0)
	old, recent := filepath.Join(marks, string(Sum([]byte("old")))), filepath.Join(marks, string(Sum([]byte("recent"))))
	noError(t, errors.Join(os.WriteFile(old, nil, 0o666), os.WriteFile(recent, nil, 0o666), os.Chtimes(old, long, long)))
	_, err := At(t.TempDir()).KeepMarksIn(marks).Create(func(*Tx) error { return nil })
	if noError(t, err); os.Remove(old) == nil || os.Remove(recent) != nil {
		t.Error("the old mark should be gone, and the recent one there")
	}
}
