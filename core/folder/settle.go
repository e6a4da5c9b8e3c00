package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"docket/store"
	"docket/store/fault"
)

// Clear ends a plan that was applied, by removing the old files. A save that has reached
// one even now takes its place again, as any later save would. It returns what Undo does.
func (f *Folder) Clear(plan Plan) (kept []string, err error) {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, w := range plan.Writes {
		s := settler{root: root, Write: w, wanted: w.After, unwanted: w.Before}
		if kept, err = s.clear(kept); err != nil {
			return kept, fmt.Errorf("clear up after %s: %w", w.Path, err)
		}
	}
	return kept, syncDirs(root, plan)
}

// Undo puts back every file that a plan replaced, and clears up after it. It may be run again after
// it was itself cut short. A save always wins over both versions. Where two saves meet at one
// path, one is kept beside it, and its new path is returned.
func (f *Folder) Undo(plan Plan, blobs Blobs) (kept []string, err error) {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	backward := func(w Write) settler { return settler{root: root, Write: w, wanted: w.Before, unwanted: w.After} }
	for _, w := range slices.Backward(plan.Writes) {
		if err := backward(w).putBack(blobs); err != nil {
			return nil, fmt.Errorf("put back %s: %w", w.Path, err)
		}
	}
	if err := syncDirs(root, plan); err != nil {
		return nil, err
	}
	// Only now: while new bytes are left beside a file, Applied knows the plan for unfinished.
	for _, w := range plan.Writes {
		if kept, err = backward(w).clear(kept); err != nil {
			return kept, fmt.Errorf("clear up after %s: %w", w.Path, err)
		}
	}
	for _, dir := range slices.Backward(plan.NewDirs) {
		_ = root.Remove(dir) // One that someone has put a file in stays.
	}
	return kept, syncDirs(root, plan)
}

// A settler leaves the best of a write's files at its path. It goes by what the files
// hold and by no note of progress, so it can take over after a crash at any point.
type settler struct {
	root *os.Root
	Write
	wanted, unwanted store.Hash
}

// A rank says how much a file deserves a write's path.
type rank int

const (
	// rankUnwanted is also that of no file.
	rankUnwanted rank = iota
	rankWanted
	// rankSave is all that the store has no copy of, or that may yet become so.
	rankSave
)

func (s settler) rank(name string) rank {
	var hash store.Hash
	var err error
	_ = patiently(name, func() error {
		// A program that has the unwanted version open may only be about to close it.
		if hash, err = hashAtRest(s.root, name); hash == s.unwanted {
			return err
		}
		return nil
	})
	switch {
	case err == nil && (hash == "" || hash == s.unwanted):
		return rankUnwanted
	case err == nil && hash == s.wanted:
		return rankWanted
	}
	return rankSave
}

// asides returns those of a write's asideNames that are in use.
func asides(root *os.Root, w Write) []string {
	return slices.DeleteFunc(w.asideNames(), func(name string) bool { return !exists(root, name) })
}

func exists(root *os.Root, name string) bool {
	_, err := root.Lstat(name)
	return err == nil
}

// putBack takes one write back, and leaves the new bytes aside.
func (s settler) putBack(blobs Blobs) error {
	if len(asides(s.root, s.Write)) == 0 {
		if !s.inPlace() {
			return nil
		}
		if err := s.fillAside(blobs); err != nil {
			return err
		}
		fault.Point("file-set-aside")
	}
	for _, aside := range asides(s.root, s.Write) {
		if _, _, err := s.promote(aside); err != nil {
			return err
		}
	}
	fault.Point("file-put-back")
	return nil
}

// inPlace reports whether a write that has nothing aside was done, and still stands.
func (s settler) inPlace() bool {
	// One that still waits was never done, whatever is at Path now, unless that is a link to it.
	if waiting, err := s.root.Lstat(s.Temp); err == nil {
		placed, err := s.root.Lstat(s.Path)
		return err == nil && os.SameFile(waiting, placed)
	}
	return exists(s.root, s.Path) == (s.After != "") && s.rank(s.Path) == rankUnwanted
}

// fillAside sets a new file aside, or makes an old one again from the store.
func (s settler) fillAside(blobs Blobs) error {
	aside := s.asideNames()[0]
	if s.Before == "" {
		return ignoreAbsent(patiently(s.Path, func() error { return s.root.Rename(s.Path, aside) }))
	}
	back := Write{Path: s.Path, After: s.Before, Restore: s.Mode, RestoreMetadata: s.Metadata, Temp: s.tempName("back")}
	if err := errors.Join(removeIfThere(s.root, back.Temp), writeTemp(s.root, back, blobs)); err != nil {
		return err
	}
	return s.root.Rename(back.Temp, aside)
}

// promote gives the path to a file that is aside, if it outranks what is there, and then does the
// same for the one that it displaced. It returns the file that is left aside, or "", and its rank.
func (s settler) promote(aside string) (left string, r rank, err error) {
	const mostRounds = 20
	for range mostRounds {
		if r = s.rank(aside); r == rankUnwanted || r <= s.rank(s.Path) {
			return aside, r, nil
		}
		names := slices.DeleteFunc(s.asideNames(), func(name string) bool { return exists(s.root, name) })
		if len(names) == 0 {
			return aside, r, nil
		}
		err = patiently(s.Path, func() error {
			if !exists(s.root, s.Path) {
				return renameNew(s.root, aside, s.Path)
			}
			return displace(s.root, aside, s.Path, names[0])
		})
		switch {
		case err == nil && !exists(s.root, names[0]):
			return "", rankUnwanted, nil
		case err == nil:
			aside = names[0]
			fault.Point("file-exchanged")
		case !errors.Is(err, fs.ErrExist) && !absent(err):
			return "", r, err
		}
	}
	return "", r, &MovedError{s.Path}
}

// clear leaves none of the write's temporary files, and adds to kept the saves that got a name of their own.
func (s settler) clear(kept []string) ([]string, error) {
	for names := asides(s.root, s.Write); len(names) > 0; names = asides(s.root, s.Write) {
		left, r, err := s.promote(names[0])
		switch {
		case err != nil || left == "":
		case r == rankSave:
			var name string
			if name, err = s.keepBeside(left); err == nil {
				kept = append(kept, name)
			}
		default:
			err = patiently(s.Path, func() error { return removeIfThere(s.root, left) })
		}
		if err != nil {
			return kept, err
		}
		fault.Point("aside-cleared")
	}
	return kept, errors.Join(removeIfThere(s.root, s.tempName("back")), removeIfThere(s.root, s.Temp))
}

// keepBeside gives a save a name that its owner will find, such as "plan (saved meanwhile).txt".
func (s settler) keepBeside(aside string) (string, error) {
	ext := path.Ext(s.Path)
	if len(ext) > maxNameBytes/2 {
		ext = ""
	}
	stem := strings.TrimSuffix(path.Base(s.Path), ext)
	for n, tag := 2, " (saved meanwhile)"; ; n, tag = n+1, fmt.Sprintf(" (saved meanwhile %d)", n) {
		for len(stem+tag+ext) > maxNameBytes {
			_, size := utf8.DecodeLastRuneInString(stem)
			stem = stem[:len(stem)-size]
		}
		name := sibling(s.Path, stem+tag+ext)
		if err := renameNew(s.root, aside, name); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}
