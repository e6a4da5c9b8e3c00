//go:build unix

package endtoend_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"docket/core"
	"docket/core/stored"
	"docket/store"
)

// A sample is what a release said of the workspace that it stored. It lies in the workspace, at sampleFile.
type sample struct {
	At time.Time
	// Answers has the JSON of each command, by its command line.
	Answers map[string]json.RawMessage
}

const sampleFile = ".docket/sample.json"

// In a sample, the approval of cutEdit was cut off after it had replaced one of these files.
const cutEdit = "e9"

var (
	beforeCut = files{"cut/a.txt": "a\n", "cut/b.txt": "b\n", "cut/c.txt": "c\n", "cut/new/d.txt": "absent"}
	afterCut  = files{"cut/a.txt": "A\n", "cut/b.txt": "B\n", "cut/c.txt": "absent", "cut/new/d.txt": "D\n"}
)

// askAt runs a command line with the clock set, and returns its JSON. It runs for the reviewer unless it names an agent.
func (w *workspace) askAt(at time.Time, line string) answer {
	w.t.Helper()
	command := w.command(append(strings.Fields(line), "--json")...)
	if !strings.Contains(line, "--as ") {
		command.Args = append(command.Args, "--reviewer", "rita")
	}
	command.Env = append(command.Env, envAhead+"="+time.Until(at).String())
	output, err := command.Output()
	if err != nil {
		w.t.Fatalf("%s: %v: %s", line, err, output)
	}
	return answer{w.t, string(bytes.TrimSpace(output))}
}

// writeSample stores a workspace that has rows in every table, and an approval that was cut off.
func writeSample(t *testing.T, path string) {
	t.Helper()
	w := exercise(t, func(string, int, string) {})
	w.check(os.Remove(w.path(".mcp.json")))
	w.fillGateTables()
	w.fillRoomTables()
	w.fillEditTables()

	made := sample{At: time.Now(), Answers: map[string]json.RawMessage{}}
	lines := strings.Split("log --limit 0, list, list --all, files, show e2 --rev 1, diff e3, impact rates.csv, audit, audit --task safety-training, "+
		"room list, room read finance --since 0, inbox --all --as writer, inbox --all --as analyst, inbox --all --as agent, "+
		"ledger list, ledger show --sources --task safety-training, ledger show --sources --task hooked, gate stats, token list", ", ")
	var all struct{ Items []struct{ ID string } }
	w.check(json.Unmarshal([]byte(w.askAt(made.At, "list --all").text), &all))
	for _, item := range all.Items {
		lines = append(lines, "show "+item.ID)
	}
	// Some answers leave a mark, which the others would show.
	for range 2 {
		for _, line := range lines {
			made.Answers[line] = json.RawMessage(w.askAt(made.At, line).text)
		}
	}
	said, err := json.Marshal(made)
	w.check(err)
	w.write(sampleFile, string(said))
	w.crash("file-replaced", "approve", cutEdit, "--reviewer", "rita")
	w.check(os.RemoveAll(w.path(".docket/cache")))
	rows := w.rows()
	for table := range tableTypes() {
		if len(rows[table]) == 0 {
			t.Fatalf("the sample has no row in %s", table)
		}
	}

	w.check(filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(unpacked(t, path), os.TempDir()+"/") {
			t.Fatalf("%s names a folder of this machine", path)
		}
		return err
	}))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	w.check(err)
	archive := zip.NewWriter(file)
	w.check(archive.AddFS(os.DirFS(w.dir)))
	w.check(archive.Close())
	w.check(file.Close())
}

// fillGateTables leaves a write that is not answered yet, and a return that came while the policy did not load.
func (w *workspace) fillGateTables() {
	hook := func(task, event, id, tool, args, result string) {
		command := w.command("gate", "hook", "claude", "--task", task)
		command.Stdin = strings.NewReader(`{"hook_event_name":"` + event + `","tool_use_id":"` + id + `","tool_name":"mcp__hr__` + tool + `","tool_input":` + args + `,"tool_response":` + result + `}`)
		if code, output := try(command); event == "PreToolUse" && output != "" {
			w.t.Fatalf("the hook gave exit %d: %s", code, output)
		}
	}
	const course, enrolment = `{"course_id":"safety","title":"Safety","min_attendance":80,"pass_mark":70}`, `{"employee_id":"ada","course_id":"safety"}`
	hook("hooked", "PostToolUse", "1", "get_course", `{"course_id":"safety"}`, course)
	hook("hooked", "PostToolUse", "2", "get_enrolment", enrolment, `{"employee_id":"ada","course_id":"safety","status":"enrolled","sessions":10,"attended":9,"score":90}`)
	hook("hooked", "PreToolUse", "3", "complete_course", enrolment, "null")

	hook("deferred", "PostToolUse", "4", "get_course", `{"course_id":"safety"}`, course)
	policy := w.read("policy.toml")
	w.write("policy.toml", "version =")
	hook("deferred", "PostToolUse", "5", "get_course", `{"course_id":"safety"}`, course)
	w.write("policy.toml", policy)
}

func (w *workspace) fillRoomTables() {
	w.run(0, "room", "send", "ops", "Who takes the backup?", "--key", "first", "--as", "ann")
	w.run(3, "room", "send", "ops", "I take it", "--key", "second", "--as", "bob")
	w.run(0, "room", "read", "ops", "--as", "cy")
	w.run(0, "room", "send", "ops", "I do", "--thread", "1", "--as", "cy")
}

// fillEditTables stages cutEdit, on which the reviewer has begun to work, and one whose source then changes.
func (w *workspace) fillEditTables() {
	for name, text := range (files{"cut/a.txt": "a\n", "cut/b.txt": "b\n", "cut/c.txt": "c\n", "source.txt": "old\n", "long.txt": strings.Repeat("line\n", 40_000)}) {
		w.write(name, text)
	}
	w.write("docket.toml", w.read("docket.toml")+"[[check]]\nname = \"passes\"\nfiles = [\"cut/a.txt\"]\nrun = [\"true\"]\n")
	w.json(0, "stage", "-m", "Stale", w.put("derived.txt", "from old\n"), "--cite", w.cite("source.txt", "L1")).has("id", "e8")
	w.write("source.txt", "new\n")
	w.run(0, "inbox")
	w.json(0, "stage", "-m", "Four files", w.put("cut/a.txt", "A\n"), w.put("cut/b.txt", "B\n"), w.put("cut/new/d.txt", "D\n"), "--delete", w.cite("cut/c.txt", "")).has("id", cutEdit)
	w.run(0, "read", "source.txt", "--native", "--out", "scratch.txt")

	desk, err := core.Open(core.Options{Dir: w.dir, Actor: stored.Actor{Name: "rita", Reviewer: true}})
	w.check(err)
	before, after := store.Sum([]byte("a\n")), store.Sum([]byte("A\n"))
	_, err = desk.Audit.Outside()
	w.check(err)
	w.check(desk.Edits.KeepTicks(cutEdit, []stored.FileChange{{Path: "cut/a.txt", Before: before, After: after}}))
	w.check(desk.Edits.KeepUnsent(cutEdit, stored.Feedback{Note: "Not sent yet", Comments: []stored.Comment{{Path: "cut/a.txt", Hash: after, Locator: "L1", Text: "Why?", Rev: 1, By: "rita"}}}))

	// The stat cache takes a file only once it is some seconds old.
	for len(w.rows()["stat"]) == 0 {
		w.run(0, "status")
	}
	w.run(0, "copy")
}
