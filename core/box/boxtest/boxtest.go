// Package boxtest runs a test in each kind of box that this machine gives.
package boxtest

import (
	"os"
	"path/filepath"
	"testing"

	"docket/core/box"
)

// Require skips a test unless the machine gives a kind of box.
func Require(t *testing.T, kind box.Kind) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.Mkdir(filepath.Join(root, "copy"), 0o777)
	}
	if err != nil {
		t.Fatal(err)
	}
	b, err := box.Open(box.Plan{Workspace: root, Copy: filepath.Join(root, "copy"), Firmest: kind})
	if err != nil {
		t.Fatal(err)
	}
	if b.Close(); b.Kind != kind {
		t.Skipf("this machine does not give %s", kind)
	}
}

// EachKind runs a subtest for each kind that confines its program.
func EachKind(t *testing.T, test func(t *testing.T, kind box.Kind)) {
	t.Helper()
	for _, kind := range []box.Kind{box.Namespaces, box.Landlock, box.SandboxExec} {
		t.Run(string(kind), func(t *testing.T) {
			Require(t, kind)
			test(t, kind)
		})
	}
}
