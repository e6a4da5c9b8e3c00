package folder

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"docket/store"
)

const (
	tempPrefix = ".docket-"
	tempSuffix = ".tmp"
)

// A Write takes one path from one version to another. An empty hash is no file.
type Write struct {
	Path   string     `json:"path"`
	Before store.Hash `json:"before"`
	After  store.Hash `json:"after"`
	// Like is the file whose mode and metadata the new one takes, if that is not Path.
	Like string `json:"like,omitempty"`
	// Restore and RestoreMetadata are for a new file that is like no other. Zero values give the usual ones.
	Restore         fs.FileMode `json:"restore,omitempty"`
	RestoreMetadata *Metadata   `json:"restore_metadata,omitempty"`
	// Mode is that of the file at Path before, for putting it back. A removal has its Metadata too.
	Mode     fs.FileMode `json:"mode,omitempty"`
	Metadata *Metadata   `json:"metadata,omitempty"`
	// Temp is the name beside Path under which the new bytes wait; for a removal, an
	// empty file. While it exists, the write has not been done.
	Temp string `json:"temp"`
}

// tempName returns another of the write's temporary names.
func (w Write) tempName(tag string) string {
	return strings.TrimSuffix(w.Temp, tempSuffix) + "-" + tag + tempSuffix
}

// asideNames are where a file goes that is taken from Path. What is there is never half
// written by Docket, so if it is neither Before nor After, it is someone's save.
func (w Write) asideNames() []string {
	return []string{w.tempName("0"), w.tempName("1"), w.tempName("2")}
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

// ErrHeldOpen is a file that a program has open for writing, or on Windows open at all.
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
	newDirs := map[string]string{} // By their composed names.
	for _, w := range writes {
		w.Path, w.Like = f.Spelling(w.Path), f.Spelling(w.Like)
		for dir := path.Dir(w.Path); dir != "."; dir = path.Dir(dir) {
			if spelled, ok := newDirs[Composed(dir)]; ok {
				w.Path = spelled + w.Path[len(dir):]
				break
			}
		}
		info, err := statFile(root, w.Path)
		if err != nil {
			return Plan{}, err
		}
		if info != nil {
			w.Mode = info.Mode() & keptModes
		}
		w.Temp = sibling(w.Path, tempPrefix+rand.Text()[:12]+tempSuffix)
		if w.After == "" {
			if _, w.Metadata, err = metadataAt(root, w.Path); err != nil {
				return Plan{}, err
			}
			removals = append(removals, w)
			continue
		}
		plan.Writes = append(plan.Writes, w)
		for dir := path.Dir(w.Path); dir != "."; dir = path.Dir(dir) {
			if _, err := root.Lstat(dir); absent(err) {
				newDirs[Composed(dir)] = dir
			}
		}
	}
	// Removals go last, so that a moved file is never missing from both places.
	plan.Writes = append(plan.Writes, removals...)
	plan.NewDirs = slices.Sorted(maps.Values(newDirs))
	return plan, nil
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
