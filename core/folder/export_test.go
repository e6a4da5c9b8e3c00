package folder

import (
	"errors"
	"os"
	"testing"
	"time"
)

// WithPlainRenames makes the disk, for one test, one that can neither exchange two files nor refuse a name that is taken.
func WithPlainRenames(t *testing.T) {
	t.Cleanup(func() { systemDisplace, systemRenameNew = exchange, renameExclusive })
	systemDisplace = func(*os.Root, string, string, string) error { return errors.ErrUnsupported }
	systemRenameNew = func(*os.Root, string, string) error { return errors.ErrUnsupported }
}

// WithoutPatience ends the wait for other programs, for one test.
func WithoutPatience(t *testing.T) {
	was := retryLimit
	t.Cleanup(func() { retryLimit = was })
	retryLimit = time.Duration(0)
}
