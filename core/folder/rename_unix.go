//go:build linux || darwin

package folder

import (
	"errors"
	"os"
	"path"

	"golang.org/x/sys/unix"

	"docket/store/fault"
)

func exchange(root *os.Root, from, name, aside string) error {
	if err := root.Rename(from, aside); err != nil {
		return err
	}
	fault.Point("exchange-ready")
	err := renameIn(root, aside, name, flagExchange)
	if err != nil {
		if err := root.Rename(aside, from); err != nil {
			return err
		}
	}
	return err
}

func renameExclusive(root *os.Root, from, to string) error {
	return renameIn(root, from, to, flagExclusive)
}

func renameIn(root *os.Root, from, to string, flag uint32) error {
	dir, err := root.Open(path.Dir(to))
	if err != nil {
		return err
	}
	defer dir.Close()
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = renameAt(int(dir.Fd()), path.Base(from), path.Base(to), flag)
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, unix.EINVAL): // How Linux says that the file system lacks the flag.
		err = errors.ErrUnsupported
	}
	return &os.PathError{Op: "replace", Path: to, Err: err}
}

// heldOpen is never true here: an open file can be renamed.
func heldOpen(error) bool { return false }
