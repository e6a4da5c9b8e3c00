//go:build unix

package process_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"docket/core/box"
	"docket/core/box/boxtest"
	"docket/core/edit/process"
)

func run(t *testing.T, kind box.Kind, timeout time.Duration, words ...string) process.Result {
	t.Helper()
	root, _ := filepath.EvalSymlinks(t.TempDir())
	if err := os.Mkdir(root+"/copy", 0o777); err != nil {
		t.Fatal(err)
	}
	return process.Run(process.Command{
		Words: words, Timeout: timeout, Box: box.Plan{Workspace: root, Copy: root + "/copy", Firmest: kind},
		Env: func(root string) []string { return append(os.Environ(), "ROOT="+root) },
	})
}

// everywhere runs a test with no box, and in each kind.
func everywhere(t *testing.T, test func(*testing.T, box.Kind)) {
	t.Run("none", func(t *testing.T) { test(t, box.None) })
	boxtest.EachKind(t, test)
}

func TestAResultHasBothStreamsAndWhyItFailed(t *testing.T) {
	everywhere(t, func(t *testing.T, kind box.Kind) {
		for script, want := range map[string][2]string{
			`cat; [ "$ROOT" = "$(pwd -P)" ] && echo here`: {"here", "<nil>"},
			`echo out; echo err >&2; exit 3`:              {"out\nerr", "exit status 3"},
			`printf 'a\r\nb\351'`:                         {"a\nb\ufffd", "<nil>"},
		} {
			if got := run(t, kind, time.Minute, "sh", "-c", script); got.Output != want[0] || fmt.Sprint(got.Failure) != want[1] || got.Box != kind {
				t.Errorf("%s gave %+v", script, got)
			}
		}
		if got := run(t, kind, time.Minute, "no-such-program"); fmt.Sprint(got.Failure) != "the program no-such-program was not found" {
			t.Errorf("it gave %+v", got)
		}
	})
}

func TestLongOutputKeepsItsTwoEnds(t *testing.T) {
	got := run(t, box.None, time.Minute, "sh", "-c", "echo first; yes | head -c 100000; echo last").Output
	if !strings.HasPrefix(got, "first") || !strings.HasSuffix(got, "last") || !strings.Contains(got, "… 96011 bytes left out …") {
		t.Errorf("it kept %d bytes: %.40q … %q", len(got), got, got[len(got)-40:])
	}
}

func TestATimeOutIsNamed(t *testing.T) {
	everywhere(t, func(t *testing.T, kind box.Kind) {
		if got := run(t, kind, 20*time.Millisecond, "sleep", "600"); fmt.Sprint(got.Failure) != "it did not end within 20ms" {
			t.Errorf("it gave %+v", got)
		}
	})
}

func TestWhatACommandStartedEndsWithIt(t *testing.T) {
	everywhere(t, func(t *testing.T, kind box.Kind) {
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(pipe, 0o666); err != nil {
			t.Fatal(err)
		}
		closed := make(chan error)
		go func() {
			file, err := os.Open(pipe)
			if err == nil {
				_, err = io.ReadAll(file)
			}
			closed <- err
		}()
		if got := run(t, kind, time.Minute, "sh", "-c", `exec >"$0" 2>&1; sleep 600 &`, pipe); got.Failure != nil {
			t.Fatal(got.Failure)
		}
		select {
		case err := <-closed:
			if err != nil {
				t.Fatal(err)
			}
		case <-time.After(time.Minute):
			t.Fatal("its child still has the pipe open")
		}
	})
}
