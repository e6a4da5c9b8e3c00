package endtoend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// crash runs a command that dies once it has passed some fault points.
func (w *workspace) crash(points string, args ...string) {
	w.t.Helper()
	command := w.command(args...)
	command.Env = append(command.Env, envCrashAt+"="+points)
	if code, output := try(command); code != exitCrashed {
		w.t.Fatalf("docket %s did not reach %s: exit %d\n%s", args[0], points, code, output)
	}
}

var (
	beforeApproval = files{"a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n", "new/d.txt": "absent"}
	afterApproval  = files{"a.txt": "A\n", "b.txt": "B\n", "c.txt": "absent", "new/d.txt": "D\n"}
)

// stagedOverFourFiles has e1 waiting, to turn beforeApproval into afterApproval.
func stagedOverFourFiles(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, files{"a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n"})
	w.run(0, "stage", "-m", "Four files", w.put("a.txt", "A\n"), w.put("b.txt", "B\n"), w.put("new/d.txt", "D\n"), "--delete", w.cite("c.txt", ""))
	return w
}

func (w *workspace) noLeftovers() {
	w.t.Helper()
	w.check(filepath.WalkDir(w.dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Name() == ".docket" {
			return filepath.SkipDir
		}
		if err == nil && strings.HasPrefix(entry.Name(), ".") {
			err = fmt.Errorf("%s was left behind", path)
		}
		return err
	}))
}

func TestApprovalIsAllOrNothingAcrossACrash(t *testing.T) {
	t.Parallel()
	for points, finished := range map[string]bool{
		"intent-recorded": false, "temp-written": false, "temp-written temp-written": false,
		"file-replaced": false, "file-replaced file-replaced file-replaced": false,
		"exchange-ready": false, "file-set-aside": false, "aside-cleared": true, "files-replaced": true, "approval-committed": true,
	} {
		t.Run(points, func(t *testing.T) {
			t.Parallel()
			w := stagedOverFourFiles(t)
			w.crash(points, "approve", "e1", "--reviewer", "rita")
			w.isOldOrNew(finished)
		})
	}
}

// isOldOrNew requires e1 to be wholly approved, or else wholly waiting and fit to be approved.
func (w *workspace) isOldOrNew(approved bool) {
	w.t.Helper()
	if item := w.json(0, "show", "e1"); !approved {
		item.has("status", "pending", "blockers", "[]")
		w.holds(beforeApproval)
		w.noLeftovers()
		w.run(0, "approve", "e1", "--reviewer", "rita")
	}
	w.json(0, "show", "e1").has("status", "approved", "submission.reviewer", "rita")
	w.holds(afterApproval)
	w.noLeftovers()
	w.run(0, "verify")
}

func TestUndoIsAllOrNothingAcrossACrash(t *testing.T) {
	t.Parallel()
	approved := stagedOverFourFiles(t)
	approved.run(0, "approve", "e1", "--reviewer", "rita")
	for points, undone := range map[string]bool{
		"intent-recorded": false, "temp-written": false, "file-replaced": false, "file-replaced file-replaced file-replaced": false,
		"files-replaced": true, "approval-committed": true,
	} {
		t.Run(points, func(t *testing.T) {
			t.Parallel()
			w := approved.clone(t)
			w.crash(points, "undo", "e1", "--reviewer", "rita")
			w.isOldOrNew(!undone)
		})
	}
}

func TestASendThatCrashedIsNotSentTwice(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	send := []string{"room", "send", "ops", "hello", "--key", "k"}
	w.crash("send-committed", send...)
	w.json(0, send...).has("outcome", "sent", "version", "1")
	w.crash("send-committed", append(send, "--as", "bob")...)
	w.json(3, append(send, "--as", "bob")...).has("draft", "d1", "arrived.0.text", "hello")
	w.json(0, "room", "read", "ops").has("messages.len", "1")
	w.run(0, "verify")
}

func TestRecoveryItselfSurvivesACrash(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	w.crash("file-replaced file-replaced", "approve", "e1", "--reviewer", "rita")
	w.crash("file-put-back", "status")
	w.json(0, "show", "e1").has("status", "pending")
	w.holds(beforeApproval)
}

func TestRecoveryLeavesAThirdVersionAlone(t *testing.T) {
	t.Parallel()
	w := stagedOverFourFiles(t)
	w.crash("file-replaced file-replaced", "approve", "e1", "--reviewer", "rita")
	w.write("a.txt", "saved after the crash\n")
	w.json(0, "show", "e1").has("status", "pending", "blockers.0.kind", "conflict")
	w.holds(files{"a.txt": "saved after the crash\n", "b.txt": "b\n", "c.txt": "c\n"})
}

func TestInitAndStageSurviveACrash(t *testing.T) {
	t.Parallel()
	w := newFolder(t, nil)
	w.crash("init-written", "init")
	w.json(0, "init").has("created", "true")
	stage := []string{"stage", "-m", "New", w.put("a.txt", "a\n")}
	w.crash("blob-synced", stage...)
	w.json(0, "list").has("items", "[]")
	w.crash("stage-committed", stage...)
	w.json(0, stage...).has("id", "e1", "repeated", "true")
	w.run(0, "verify")
}

func TestSaveWithTheSameSizeAndTimeIsAConflict(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "one\n"})
	long := time.Now().Add(-time.Hour)
	w.check(os.Chtimes(w.path("a.txt"), long, long))
	w.run(0, "stage", "-m", "Change", w.put("a.txt", "agent\n"))
	w.run(0, "status")
	w.write("a.txt", "two\n")
	w.check(os.Chtimes(w.path("a.txt"), long, long))
	w.json(3, "approve", "e1", "--reviewer", "rita").has("blockers.0.kind", "conflict")
	w.holds(files{"a.txt": "two\n"})
}

// together runs commands at once, and counts their exit codes.
func (w *workspace) together(n int, args func(i int) []string) map[int]int {
	codes := map[int]int{}
	var mu sync.Mutex
	var group sync.WaitGroup
	for i := range n {
		command := w.command(args(i)...)
		group.Go(func() {
			code, _ := try(command)
			mu.Lock()
			defer mu.Unlock()
			codes[code]++
		})
	}
	group.Wait()
	return codes
}

func TestManyProcessesShareOneStore(t *testing.T) {
	t.Parallel()
	const n = 8
	w := newWorkspace(t, files{"a.txt": "base\n"})
	codes := w.together(n, func(i int) []string { return []string{"stage", "-m", "Mine", w.put("a.txt", fmt.Sprintln(i))} })
	if codes[0] != n {
		t.Fatalf("stages gave %v", codes)
	}
	// Every edit has the same base, so exactly one can be written.
	codes = w.together(n, func(i int) []string { return []string{"approve", fmt.Sprint("e", i+1), "--reviewer", "rita"} })
	if codes[0] != 1 || codes[3] != n-1 {
		t.Fatalf("approvals gave %v", codes)
	}
	left := w.json(0, "list").has("items.len", fmt.Sprint(n-1)).field("items.0.id")
	codes = w.together(n, func(i int) []string { return []string{"reject", left, "--reviewer", fmt.Sprint("r", i)} })
	if codes[0] != 1 || codes[3] != n-1 {
		t.Fatalf("verdicts on one item gave %v", codes)
	}
}
