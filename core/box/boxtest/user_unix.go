//go:build unix

package boxtest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// AsOrdinaryUser runs this program's tests that match a pattern once more, as nobody.
func AsOrdinaryUser(t *testing.T, pattern string) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("the other tests already run as an ordinary user; only root can run them as both")
	}
	dir, err := os.MkdirTemp("", "docket-nobody-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	self, _ := os.Executable()
	program := filepath.Join(dir, filepath.Base(self))
	if err := errors.Join(os.Chmod(dir, 0o777), os.Link(self, program)); err != nil {
		t.Skip("the tests cannot be put where another user can run them:", err)
	}
	const nobody = 65534
	command := exec.CommandContext(t.Context(), program, "-test.v", "-test.run", pattern)
	command.Dir, command.Env = dir, append(os.Environ(), "HOME="+dir, "TMPDIR="+dir, "GOTMPDIR="+dir, "GOCOVERDIR="+dir)
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	output, err := command.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Skip("no process can be started as another user here:", err)
	} else if err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Logf("%s", output)
}
