package folder

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"docket/store"
	"docket/store/fault"
)

const (
	tempPrefix = ".docket-"
	tempSuffix = ".tmp"
	keptModes  = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky
)

// A Write takes one path from one version to another. An empty hash is no file.
type Write struct {
	Path   string     `json:"path"`
	Before store.Hash `json:"before"`
	After  store.Hash `json:"after"`
	// Like is the file whose mode and owner the new one takes, if that is not Path.
	Like string `json:"like,omitempty"`
	// Restore is the mode of a new file that is like no other, or 0 for the usual one.
	Restore fs.FileMode `json:"restore,omitempty"`
	// Mode is that of the file at Path before, for putting it back.
	Mode fs.FileMode `json:"mode,omitempty"`
	// Temp is the name beside Path under which the new bytes wait; for a removal, an
	// empty file. While it exists, the write has not been done.
	Temp string `json:"temp"`
}

// A Plan replaces several files as one. It is stored before Apply is called, and
// holds all that Undo needs after a crash.
type Plan struct {
	Writes []Write `json:"writes"`
	// NewDirs are the folders that Apply makes, outermost first.
	NewDirs []string `json:"new_dirs,omitempty"`
}

// Blobs is where the bytes of every version in a plan come from.
type Blobs interface {
	CopyBlob(w io.Writer, h store.Hash) error
}

// A MovedError is a file that is not the version a write starts from.
type MovedError struct{ Path string }

func (e *MovedError) Error() string { return e.Path + " has changed" }

// ErrHeldOpen is a file that the system will not replace while a program has it open.
var ErrHeldOpen = errors.New("is open in another program")

// Plan prepares writes, without changing anything.
func (f *Folder) Plan(writes []Write) (Plan, error) {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return Plan{}, err
	}
	defer root.Close()
	var plan Plan
	var removals []Write
	for _, w := range writes {
		info, err := statFile(root, w.Path)
		if err != nil {
			return Plan{}, err
		}
		if info != nil {
			w.Mode = info.Mode() & keptModes
		}
		w.Temp = sibling(w.Path, tempPrefix+rand.Text()[:12]+tempSuffix)
		if w.After == "" {
			removals = append(removals, w)
			continue
		}
		plan.Writes = append(plan.Writes, w)
		for dir := path.Dir(w.Path); dir != "."; dir = path.Dir(dir) {
			if _, err := root.Lstat(dir); absent(err) {
				plan.NewDirs = append(plan.NewDirs, dir)
			}
		}
	}
	// Removals go last, so that a moved file is never missing from both places.
	plan.Writes = append(plan.Writes, removals...)
	slices.Sort(plan.NewDirs)
	plan.NewDirs = slices.Compact(plan.NewDirs)
	return plan, nil
}

// Apply carries out a plan. All new bytes are on disk before the first file is
// replaced, and each file is hashed afresh just before its turn. After an error,
// call Undo.
func (f *Folder) Apply(plan Plan, blobs Blobs) error {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, dir := range plan.NewDirs {
		if err := root.MkdirAll(dir, 0o777); err != nil {
			return err
		}
	}
	for _, w := range plan.Writes {
		if w.After == "" {
			if err := root.WriteFile(w.Temp, nil, 0o600); err != nil {
				return fmt.Errorf("remove %s: %w", w.Path, err)
			}
			continue
		}
		like, err := statFile(root, cmp.Or(w.Like, w.Path))
		if err != nil {
			return err
		}
		mode := w.Restore
		if like != nil {
			mode = like.Mode() & keptModes
		}
		if err := writeTemp(root, w.Temp, w.After, blobs, mode, like); err != nil {
			return fmt.Errorf("write %s: %w", w.Path, err)
		}
		fault.Point("temp-written")
	}
	if err := syncDirs(root, plan); err != nil {
		return err
	}
	for _, w := range plan.Writes {
		if err := f.swap(root, w); err != nil {
			return err
		}
		fault.Point("file-replaced")
	}
	return syncDirs(root, plan)
}

// Applied reports whether a plan that was cut short had replaced all its files.
// One that a person has saved since still counts, if its new bytes were put in place.
func (f *Folder) Applied(plan Plan) bool {
	begun := false
	for _, w := range plan.Writes {
		now, err := f.Hash(w.Path)
		if _, tempErr := os.Lstat(f.Abs(w.Temp)); err != nil || !absent(tempErr) {
			return false
		}
		if now == w.Before || now != w.After && w.After == "" {
			return false
		}
		begun = begun || now == w.After
	}
	return begun
}

// Undo puts back every file that a plan replaced, and clears up after it. A file
// that has since become a third version is left as it is. It may be run again
// after it was itself cut short.
func (f *Folder) Undo(plan Plan, blobs Blobs) error {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, w := range slices.Backward(plan.Writes) {
		if err := f.putBack(root, w, blobs); err != nil {
			return fmt.Errorf("put back %s: %w", w.Path, err)
		}
	}
	// Only now: while a temporary file is left, Applied knows the plan for unfinished.
	for _, w := range plan.Writes {
		if err := removeIfThere(root, w.Temp); err != nil {
			return err
		}
	}
	for _, dir := range slices.Backward(plan.NewDirs) {
		_ = root.Remove(dir) // One that someone has put a file in stays.
	}
	return syncDirs(root, plan)
}

func (f *Folder) putBack(root *os.Root, w Write, blobs Blobs) error {
	// A write that still waits was never done, whatever is at Path now.
	if _, err := root.Lstat(w.Temp); err == nil {
		return nil
	}
	now, err := f.Hash(w.Path)
	if errors.Is(err, ErrNotFile) || err == nil && now != w.After {
		return nil
	}
	if err != nil {
		return err
	}
	back := Write{Path: w.Path, Before: w.After, After: w.Before, Temp: strings.TrimSuffix(w.Temp, tempSuffix) + "-back" + tempSuffix}
	defer func() { _ = root.Remove(back.Temp) }()
	if back.After != "" {
		like, _ := statFile(root, w.Path)
		if err := errors.Join(removeIfThere(root, back.Temp), writeTemp(root, back.Temp, back.After, blobs, w.Mode, like)); err != nil {
			return err
		}
	}
	if err := f.swap(root, back); err != nil {
		if _, moved := errors.AsType[*MovedError](err); !moved {
			return err
		}
	}
	fault.Point("file-put-back")
	return nil
}

// swap puts a write's temporary file in place, or removes the file, if it is still at Before.
func (f *Folder) swap(root *os.Root, w Write) error {
	// The go command waits as long for Windows' virus scanners and indexers to let go.
	const patience, pause = 2 * time.Second, 50 * time.Millisecond
	for began := time.Now(); ; time.Sleep(pause) {
		if !f.stillAt(root, w.Path, w.Before) {
			return &MovedError{w.Path}
		}
		var err error
		if w.After == "" {
			if err = removeIfThere(root, w.Temp); err == nil {
				err = root.Remove(w.Path)
			}
		} else {
			err = root.Rename(w.Temp, w.Path)
		}
		if !heldOpen(err) {
			return err
		}
		if time.Since(began) > patience {
			return fmt.Errorf("%s %w", w.Path, ErrHeldOpen)
		}
	}
}

// stillAt reports whether a path has a hash, and was not saved while it was being hashed.
func (f *Folder) stillAt(root *os.Root, name string, want store.Hash) bool {
	first, err := statFile(root, name)
	if err != nil || first == nil {
		return err == nil && want == ""
	}
	if now, err := f.Hash(name); err != nil || now != want {
		return false
	}
	last, err := root.Lstat(name)
	return err == nil && StampOf(last) == StampOf(first)
}

// writeTemp makes a durable file of a blob. With no mode, it gets that of any new file.
func writeTemp(root *os.Root, name string, hash store.Hash, blobs Blobs, mode fs.FileMode, like fs.FileInfo) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(mode.Perm(), 0o666))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := blobs.CopyBlob(file, hash); err != nil {
		return err
	}
	if like != nil {
		keepOwner(file, like)
	}
	// FAT and some network shares refuse any chmod, so ask only for a real change.
	if info, err := file.Stat(); mode != 0 && (err != nil || info.Mode()&keptModes != mode) {
		if err := file.Chmod(mode); err != nil {
			return err
		}
	}
	return errors.Join(file.Sync(), file.Close())
}

func removeIfThere(root *os.Root, name string) error {
	if _, err := root.Lstat(name); err != nil {
		return nil //nolint:nilerr // What cannot be reached was never written.
	}
	return root.Remove(name)
}

func syncDirs(root *os.Root, plan Plan) error {
	var dirs []string
	for _, w := range plan.Writes {
		dirs = append(dirs, path.Dir(w.Path))
	}
	for _, dir := range plan.NewDirs {
		dirs = append(dirs, path.Dir(dir))
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		file, err := root.Open(dir)
		if err != nil {
			continue // It is gone, or is no longer ours to write in.
		}
		if err := store.SyncDir(file); err != nil {
			return err
		}
	}
	return nil
}
