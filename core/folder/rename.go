package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"docket/store/fault"
)

// The system's own ways to do displace and renameNew. They fail with errors.ErrUnsupported,
// and change nothing, on a file system that lacks them.
var systemDisplace, systemRenameNew = exchange, renameExclusive

// displace puts the file from at name, and whatever was there at aside. All three are in one folder.
func displace(root *os.Root, from, name, aside string) error {
	if err := systemDisplace(root, from, name, aside); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	// For a moment there is no file, but none is overwritten.
	if err := root.Rename(name, aside); err != nil {
		return err
	}
	fault.Point("file-set-aside")
	return renameNew(root, from, name)
}

// renameNew renames a file within its folder, and fails with fs.ErrExist if the name is taken.
func renameNew(root *os.Root, from, to string) error {
	if err := systemRenameNew(root, from, to); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if root.Link(from, to) == nil {
		fault.Point("file-linked")
		return root.Remove(from)
	}
	if exists(root, to) {
		return &os.LinkError{Op: "rename", Old: from, New: to, Err: fs.ErrExist}
	}
	return root.Rename(from, to)
}

// retryLimit is as long as the go command waits for Windows' virus scanners and indexers to let go.
var retryLimit = 2 * time.Second

// patiently tries a step again while another program has its file open.
func patiently(name string, step func() error) error {
	for began, pause := time.Now(), time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		if err := step(); !errors.Is(err, ErrHeldOpen) && !heldOpen(err) {
			return err
		}
		if time.Since(began) > retryLimit {
			return fmt.Errorf("%s %w", name, ErrHeldOpen)
		}
		time.Sleep(pause)
	}
}
