package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"docket/store"
	"docket/store/fault"
)

// Apply carries out a plan. All new bytes are on disk before the first file is replaced.
// No system can compare and replace in one step, so each old file is set aside, and
// looked at there. Call Clear next, or after an error Undo.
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
		if err := writeTemp(root, w, blobs); err != nil {
			return fmt.Errorf("write %s: %w", w.Path, err)
		}
		fault.Point("temp-written")
	}
	if err := syncDirs(root, plan); err != nil {
		return err
	}
	fault.Point("temps-synced")
	for _, w := range plan.Writes {
		if err := patiently(w.Path, func() error { return f.replace(root, w) }); err != nil {
			return err
		}
		fault.Point("file-replaced")
	}
	if err := syncDirs(root, plan); err != nil {
		return err
	}
	for _, w := range plan.Writes {
		if !displacedOnlyItsBase(root, w) {
			return &MovedError{w.Path}
		}
	}
	return nil
}

// replace does one write, unless the file can already be seen to have moved.
func (f *Folder) replace(root *os.Root, w Write) (err error) {
	moved := func() bool {
		now, err := f.QuickHash(w.Path)
		return err != nil || now != w.Before
	}
	switch aside := w.asideNames()[0]; {
	case moved():
		return &MovedError{w.Path}
	case w.Before == "":
		err = renameNew(root, w.Temp, w.Path)
	case beingWritten(root, w.Path):
		return ErrHeldOpen
	case w.After == "":
		if err = root.Rename(w.Path, aside); err == nil {
			fault.Point("file-set-aside")
			return removeIfThere(root, w.Temp)
		}
	default:
		err = displace(root, w.Temp, w.Path, aside)
	}
	if (errors.Is(err, fs.ErrExist) || absent(err)) && moved() {
		return &MovedError{w.Path}
	}
	return err
}

// displacedOnlyItsBase reports whether all that a write has set aside is the version that it started from.
func displacedOnlyItsBase(root *os.Root, w Write) bool {
	return !slices.ContainsFunc(asides(root, w), func(aside string) bool {
		hash, err := hashAtRest(root, aside)
		return err != nil || hash != w.Before
	})
}

// Applied reports whether a plan that was cut short had replaced all its files, and no save with
// them. One that a person has saved since still counts, if its new bytes were put in place.
func (f *Folder) Applied(plan Plan) bool {
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return false
	}
	defer root.Close()
	begun := false
	for _, w := range plan.Writes {
		now, err := f.Hash(w.Path)
		if _, tempErr := root.Lstat(w.Temp); err != nil || !absent(tempErr) {
			return false
		}
		if now == w.Before || now != w.After && w.After == "" || !displacedOnlyItsBase(root, w) {
			return false
		}
		begun = begun || now == w.After
	}
	return begun
}

// writeTemp makes a durable file of a write's new bytes, with the mode and metadata that they are to have.
func writeTemp(root *os.Root, w Write, blobs Blobs) error {
	mode, metadata, err := metadataAt(root, cmp.Or(w.Like, w.Path))
	if err != nil {
		return err
	}
	if metadata == nil {
		mode, metadata = w.Restore, w.RestoreMetadata
	}
	// Until it has its own access rules, nobody else may open it.
	initial, ruled := fs.FileMode(0o666), metadata != nil || mode != 0
	if ruled {
		initial = 0o600
	}
	file, err := root.OpenFile(w.Temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, initial)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := blobs.CopyBlob(file, w.After); err != nil {
		return err
	}
	if metadata != nil {
		if err := metadata.giveTo(file); err != nil {
			return err
		}
	}
	// FAT and some network shares refuse any chmod, so ask only for a real change.
	if info, err := file.Stat(); ruled && (err != nil || info.Mode()&keptModes != mode) {
		if err := file.Chmod(mode); err != nil {
			return err
		}
	}
	return errors.Join(file.Sync(), file.Close())
}

// hashAtRest returns a file's hash, or "" if there is none. With ErrHeldOpen, a program may yet write more.
func hashAtRest(root *os.Root, name string) (store.Hash, error) {
	first, err := statFile(root, name)
	if first == nil {
		return "", err
	}
	file, err := root.Open(name)
	if err != nil {
		return "", ignoreAbsent(err)
	}
	defer file.Close()
	busy := hasWriter(file)
	hash, _, err := store.SumReader(file)
	if err != nil {
		return "", err
	}
	if busy || hasWriter(file) {
		return hash, ErrHeldOpen
	}
	if last, err := root.Lstat(name); err != nil || StampOf(last) != StampOf(first) {
		return hash, ErrHeldOpen
	}
	return hash, nil
}

func beingWritten(root *os.Root, name string) bool {
	file, err := root.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return hasWriter(file)
}
