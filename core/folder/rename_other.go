//go:build !linux && !darwin && !windows

package folder

import (
	"errors"
	"os"
)

func exchange(_ *os.Root, _, _, _ string) error { return errors.ErrUnsupported }

func renameExclusive(_ *os.Root, _, _ string) error { return errors.ErrUnsupported }

func heldOpen(error) bool { return false }

func hasWriter(*os.File) bool { return false }
