//go:build unix

package endtoend_test

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"docket/store/fault"
)

// What a test can make happen to the docket that it starts. Each of the first two lists fault
// points, as envCrashAt does; "start" comes before any work.
const (
	// envPauseAt makes it write to its fourth stream, and wait until its input is closed.
	envPauseAt = "TEST_PAUSE_AT"
	// envFullAt makes every later write to a file fail.
	envFullAt = "TEST_FULL_AT"
	// envUnprivileged gives up root, whom no permission stops.
	envUnprivileged = "TEST_UNPRIVILEGED"
)

func init() {
	const nobody = 65534
	if os.Getenv(envUnprivileged) != "" && os.Getuid() == 0 && syscall.Setuid(nobody) != nil {
		os.Exit(exitCrashed)
	}
	points := strings.Fields(os.Getenv(envPauseAt) + os.Getenv(envFullAt))
	if len(points) == 0 {
		return
	}
	fault.Hook = func(point string) {
		if len(points) == 0 || point != points[0] {
			return
		}
		if points = points[1:]; len(points) > 0 {
			return
		}
		if os.Getenv(envFullAt) != "" {
			_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{})
			return
		}
		_, _ = syscall.Write(3, []byte{1})
		_, _ = io.Copy(io.Discard, os.Stdin)
	}
	fault.Hook("start")
}

// A paused process stands at a fault point.
type paused struct {
	*exec.Cmd
	input  io.Closer
	output bytes.Buffer
}

func (w *workspace) pause(points string, args ...string) *paused {
	w.t.Helper()
	p := &paused{Cmd: w.command(args...)}
	reached, signal, err := os.Pipe()
	w.check(err)
	defer reached.Close()
	p.Env, p.ExtraFiles, p.Stdout, p.Stderr = append(p.Env, envPauseAt+"="+points), []*os.File{signal}, &p.output, &p.output
	p.input, err = p.StdinPipe()
	w.check(err)
	w.check(p.Start())
	w.t.Cleanup(func() { _ = p.Process.Kill() })
	w.check(signal.Close())
	if _, err := reached.Read(make([]byte, 1)); err != nil {
		_ = p.Wait()
		w.t.Fatalf("docket %s did not reach %s:\n%s", args[0], points, &p.output)
	}
	return p
}

// resume lets it run to its end, and returns its exit code.
func (p *paused) resume() int {
	_ = p.input.Close()
	return exitCode(p.Wait())
}

// under runs a command with one more variable in its environment.
func (w *workspace) under(variable string, want int, args ...string) string {
	w.t.Helper()
	command := w.command(args...)
	command.Env = append(command.Env, variable)
	code, output := try(command)
	if code != want {
		w.t.Fatalf("with %s, docket %s: exit %d, want %d\n%s", variable, strings.Join(args, " "), code, want, output)
	}
	return output
}

var approveFirst = []string{"approve", "e1", "--reviewer", "rita"}

func TestAFullDiskStoresNothingAndCanStillBeRead(t *testing.T) {
	t.Parallel()
	w, full := stagedOverFourFiles(t), envFullAt+"=start"
	w.run(0, "room", "send", "ops", "first", "--as", "ann")
	w.run(3, "room", "send", "ops", "second", "--as", "bob")
	before := w.json(0, "verify").field("head")
	for _, args := range [][]string{
		{"stage", "-m", "New", w.put("x.txt", "x\n")}, approveFirst, {"reject", "e1", "--reviewer", "rita"},
		{"room", "send", "ops", "third", "--as", "ann"}, {"export", "e1", "--out", "e1.zip"},
	} {
		answer{t, w.under(full, 1, append(args, "--json")...)}.has("error.code", "failed")
	}
	for _, line := range []string{"list", "show e1", "diff e1", "status", "files", "log", "audit", "verify", "gc"} {
		w.under(full, 0, strings.Fields(line)...)
	}
	// By then the draft is past its time, which cannot be recorded.
	late := w.command("list")
	late.Env = append(late.Env, full, envAhead+"=48h")
	if code, output := try(late); code != 0 {
		t.Fatal(output)
	}
	w.holds(beforeApproval)
	w.holds(files{"e1.zip": "absent"})
	w.noLeftovers()
	w.json(0, "verify").has("head", before)
	w.run(0, approveFirst...)

	empty := newFolder(t, nil)
	empty.under(full, 1, "init")
	empty.json(0, "init").has("created", "true")
}

func TestAReviewerSeesWhatHasMovedThoughTheDiskIsFull(t *testing.T) {
	t.Parallel()
	w, full := newWorkspace(t, files{"a.txt": "1\nx\n", "quote.txt": "120\n"}), envFullAt+"=start"
	w.run(0, "stage", "-m", "Done", w.put("a.txt", "2\nx\n"))
	w.run(0, approveFirst...)
	w.run(0, "stage", "-m", "Waiting", w.put("b.txt", "120\n"), "--cite", w.cite("quote.txt", "L1"))
	w.write("quote.txt", "125\n")
	w.write("a.txt", "1\ny\n")
	contains(t, w.under(full, 0, "list", "--reviewer", "rita"), "stale-evidence")
	answer{t, w.under(full, 0, "show", "e2", "--json", "--reviewer", "rita")}.has("evidence.0.now.text", "125")
	answer{t, w.under(full, 0, "audit", "--json", "--reviewer", "rita")}.has("tasks.0.reverted", "1")
	contains(t, w.under(full, 1, "show", "e2"), "keep a copy of quote.txt")
}

func TestADiskThatFillsDuringAnApproval(t *testing.T) {
	t.Parallel()
	for points, finished := range map[string]bool{"intent-recorded": false, "temp-written": false, "file-replaced": true, "files-replaced": true} {
		t.Run(points, func(t *testing.T) {
			t.Parallel()
			w := stagedOverFourFiles(t)
			answer{t, w.under(envFullAt+"="+points, 1, append(approveFirst, "--json")...)}.has("error.code", "interrupted")
			answer{t, w.under(envFullAt+"=start", 1, "verify", "--json")}.has("findings.0.kind", "interrupted")
			w.isOldOrNew(finished)
		})
	}
}

// shareWithAll lets an unprivileged docket use the workspace, but for writing in some folders.
func (w *workspace) shareWithAll(readOnly ...string) {
	w.t.Helper()
	top := filepath.Dir(w.dir)
	w.check(os.Chmod(filepath.Dir(top), 0o755))
	w.check(filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		mode := fs.FileMode(0o666)
		if err == nil && entry.IsDir() {
			mode = 0o777
		}
		for _, name := range readOnly {
			if strings.HasPrefix(path, w.path(name)) {
				mode &^= 0o222
			}
		}
		return os.Chmod(path, mode)
	}))
	if len(readOnly) > 0 {
		w.t.Cleanup(func() { w.shareWithAll() })
	}
}

func TestAReadOnlyFolder(t *testing.T) {
	t.Parallel()
	w, plain := newWorkspace(t, files{"a.txt": "a\n", "locked/b.txt": "b\n"}), envUnprivileged+"=1"
	w.run(0, "stage", "-m", "Two", w.put("a.txt", "A\n"), w.put("locked/b.txt", "B\n"))
	stage := []string{"stage", "-m", "New", w.put("x.txt", "x\n")}

	w.shareWithAll("locked")
	contains(t, w.under(plain, 3, approveFirst...), "nothing was written", "locked/b.txt is read-only")
	anyway := append(slices.Clone(approveFirst), "--override", "They are mine to change")
	contains(t, w.under(plain, 1, anyway...), "nothing was written", "locked/b.txt", "permission denied")
	w.shareWithAll(".")
	for _, line := range []string{"list", "show e1", "status", "files", "log", "audit", "verify", "gc"} {
		w.under(plain, 0, strings.Fields(line)...)
	}
	answer{t, w.under(plain, 0, "export", "e1", "--out", "../e1.zip", "--reviewer", "rita", "--json")}.has("logged", "false")
	for _, args := range [][]string{anyway, stage, {"export", "e1", "--out", "../agent.zip"}} {
		contains(t, w.under(plain, 1, args...), "permission denied")
	}
	w.holds(files{"a.txt": "a\n", "locked/b.txt": "b\n", "../agent.zip": "absent"})
	w.noLeftovers()

	w.shareWithAll()
	if os.Getuid() == 0 {
		contains(t, w.under(plain, 3, approveFirst...), "a.txt belongs to another user")
	}
	w.under(plain, 0, anyway...)
	w.holds(files{"a.txt": "A\n", "locked/b.txt": "B\n"})
	w.run(0, "verify")
}

func TestATargetThatMovesDuringAnApproval(t *testing.T) {
	t.Parallel()
	for _, points := range []string{"intent-recorded", "file-replaced"} {
		for name, content := range map[string]string{"b.txt": "saved\n", "c.txt": "saved\n", "new/d.txt": "saved\n", "./b.txt": "absent"} {
			t.Run(points+" "+name, func(t *testing.T) {
				t.Parallel()
				w := stagedOverFourFiles(t)
				approval := w.pause(points, approveFirst...)
				if content == "absent" {
					w.check(os.Remove(w.path(name)))
				} else {
					w.write(name, content)
				}
				if code := approval.resume(); code != 3 {
					t.Fatalf("exit %d\n%s", code, &approval.output)
				}
				want := maps.Clone(beforeApproval)
				want[filepath.Clean(name)] = content
				w.holds(want)
				w.noLeftovers()
				w.json(0, "show", "e1").has("status", "pending", "blockers.0.kind", "conflict")
				w.run(0, "verify")
			})
		}
	}
}

func TestAFolderThatVanishesDuringAnApproval(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	approval := w.pause("file-replaced", approveFirst...)
	w.check(os.RemoveAll(w.path("new")))
	if code := approval.resume(); code != 1 {
		t.Fatalf("exit %d\n%s", code, &approval.output)
	}
	contains(t, approval.output.String(), "nothing was written")
	w.isOldOrNew(false)
}

func TestASaveJustAfterAFileIsReplacedIsKept(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	approval := w.pause("file-replaced", approveFirst...)
	w.write("a.txt", "saved\n")
	if code := approval.resume(); code != 0 {
		t.Fatalf("exit %d\n%s", code, &approval.output)
	}
	w.holds(files{"a.txt": "saved\n", "b.txt": "B\n"})
	w.run(3, "undo", "e1", "--reviewer", "rita")
}

func TestThoseWhoWaitGoOnWhenTheLocksHolderIsKilled(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	holder := w.pause("file-replaced", approveFirst...)
	waiters := []*paused{w.pause("start", "status"), w.pause("start", "room", "send", "ops", "hello"), w.pause("start", "gc")}
	for _, waiter := range waiters {
		w.check(waiter.input.Close())
	}
	w.check(holder.Process.Kill())
	holder.resume()
	for _, waiter := range waiters {
		if code := waiter.resume(); code != 0 {
			t.Fatalf("%v: exit %d\n%s", waiter.Args, code, &waiter.output)
		}
	}
	w.isOldOrNew(false)
}

func TestAClockThatJumps(t *testing.T) {
	t.Parallel()
	ahead, behind := envAhead+"=87600h", envAhead+"=-87600h"
	w := newWorkspace(t, files{"a.txt": "one\n"})
	w.under(ahead, 0, "stage", "-m", "From the future", w.put("a.txt", "two\n"))
	w.under(ahead, 0, "room", "send", "ops", "first", "--as", "ann")
	w.under(behind, 0, "stage", "-m", "From the past", w.put("b.txt", "b\n"))
	w.run(3, "room", "send", "ops", "second", "--as", "bob")
	w.json(0, "list").has("items.0.id", "e1", "items.1.id", "e2", "items.2.status", "held")

	w.under(behind, 0, approveFirst...)
	answer{t, w.under(ahead, 0, "gc", "--json")}.has("blobs.files", "0")
	// What has expired stays so when the clock comes back, and its text is kept.
	w.json(0, "show", "d1").has("status", "expired", "text", "second")
	w.run(0, "undo", "e1", "--reviewer", "rita")
	w.holds(files{"a.txt": "one\n"})

	// A file's own time may be anything.
	for i, at := range []time.Time{time.Now().Add(1000 * time.Hour), time.Unix(1, 0)} {
		w.check(os.Chtimes(w.path("a.txt"), at, at))
		before := w.json(0, "status").field("state")
		w.write("a.txt", strconv.Itoa(100+i)+"\n")
		w.check(os.Chtimes(w.path("a.txt"), at, at))
		if w.json(0, "status").field("state") == before {
			t.Fatalf("a save dated %v was missed", at)
		}
	}
	w.run(0, "verify")
}
