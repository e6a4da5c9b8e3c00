//go:build unix

package endtoend_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"docket/core/box"
	"docket/core/box/boxtest"
)

// A boxed is a workspace whose runs have one kind of box.
type boxed struct {
	*workspace
	kind box.Kind
}

func newBoxed(t *testing.T, kind box.Kind) boxed {
	t.Helper()
	w := newWorkspace(t, files{
		"a.txt": "one\n", "sub/b.txt": "two\n", "hr/pay.txt": "secret pay\n", ".env": "secret key\n", "docket.toml": "[read]\ndeny = [\"hr\"]\n[encodings]\n\"sub/*.old\" = \"windows-1252\"\n",
		".gitignore": ".venv/\n*.log\n", ".venv/pyvenv.cfg": "", ".venv/lib.sh": "echo from the library",
		"policy.toml": "[write.pay]\nargs = { sum = \"number\" }\n[[rule]]\nname = \"small\"\ntools = [\"pay\"]\nrequire = \"args.sum < 10\"\nmessage = \"Too much.\"\n",
	})
	w.dir, _ = filepath.EvalSymlinks(w.dir)
	return boxed{w, kind}
}

// script runs a shell script as ann, with $W for the workspace and $O for a folder outside it, and returns all that was printed.
func (b boxed) script(want int, script string, flags ...string) string {
	b.t.Helper()
	command := b.command(append(append([]string{"run", "--as", "ann", "-m", "Work"}, flags...), "--", "sh", "-c", script)...)
	command.Env = append(command.Env, box.KindVariable+"="+string(b.kind), "W="+b.dir, "O="+b.t.TempDir())
	code, output := try(command)
	if code != want || !strings.HasPrefix(output, "docket: box: "+string(b.kind)) || strings.Contains(output, "secret ") {
		b.t.Fatalf("%s\ngave exit %d, want %d:\n%s", script, code, want, output)
	}
	return output
}

// inEveryBox runs a test in each kind, and with none.
func inEveryBox(t *testing.T, test func(*testing.T, boxed)) {
	t.Parallel()
	t.Run("none", func(t *testing.T) { test(t, newBoxed(t, box.None)) })
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) { test(t, newBoxed(t, kind)) })
}

func TestTheBoxAsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	boxtest.AsOrdinaryUser(t, "^TestBox")
}

func TestBoxStagesRefusesOrNamesAWriteByAbsolutePath(t *testing.T) {
	inEveryBox(t, func(t *testing.T, b boxed) {
		output := b.script(0, `echo over >$W/a.txt; echo over >$W/.env.local; rm -f .env.local; sh .venv/lib.sh >note.txt`)
		shown := b.json(0, "show", "e1")
		switch b.kind {
		case box.None:
			contains(t, output, "by the command or by someone else: a.txt", "1 file that agents may not see")
			return
		case box.Namespaces:
			shown.has("files.len", "2", "files.0.path", "a.txt", "files.1.changes.0.after", "from the library")
		default:
			shown.has("files.len", "1", "files.0.changes.0.after", "from the library")
		}
		b.holds(files{"a.txt": "one\n", ".env.local": "absent"})
		b.json(0, "copy", "list", "--reviewer", "rita").has("copies.len", "0")
	})
}

func TestBoxHasDocketAsItsAgent(t *testing.T) {
	inEveryBox(t, func(_ *testing.T, b boxed) {
		b.script(0, `set -ex; cd sub; mkdir new; cd new
			docket read ../b.txt | grep two
			docket read ../b.txt --native --out $O/b; docket -C .. read b.txt --native --out new/b; cmp b $O/b; rm b
			echo piped | docket stage -m Piped --put piped.txt=- --as bob --reviewer rita
			echo named >$O/n; (cd $O; docket -C "$DOCKET_COPY" stage -m Named --put named.txt=$O/n)
			docket export e1 --out $O/e.zip; docket export e1 --out $O/e.zip; docket verify $O/e.zip
			docket export e1 --out $O/n || grep named $O/n
			docket diff $O/n $O/b | grep named; docket diff e1 | grep piped
			printf 'caf\351\n' >../c.old; docket diff $O/n ../c.old | grep café; rm ../c.old; docket gate test
			docket wait e1 --timeout 0.001 || [ $? = 4 ]
			docket stage -m Absent --put x=absent 2>&1 | grep 'there is no file absent'
			echo changed >../b.txt; docket stage -m Copy`)
		b.json(0, "show", "e1").has("agent", "ann", "files.0.path", "sub/new/piped.txt")
		b.json(0, "show", "e2").has("agent", "ann", "files.0.path", "named.txt")
		b.json(0, "show", "e3").has("summary", "Copy", "rev", "1", "files.0.path", "sub/b.txt")
	})
}

func TestBoxServesMCPHooksAndTheProxy(t *testing.T) {
	inEveryBox(t, func(_ *testing.T, b boxed) {
		b.write("hello.jsonl", `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"stage","arguments":{"summary":"Over MCP","put":[{"path":"m.txt","content":"m"}]}}}
`)
		b.script(0, `set -ex
			mkfifo $O/done; { cat hello.jsonl; cat $O/done; } | docket mcp --as claude | { grep -q 'Over MCP'; echo >$O/done; cat; }
			hook() { echo '{"hook_event_name":"PreToolUse","session_id":"s","cwd":"'$PWD'","tool_name":"'$1'","tool_input":'$2'}' | docket gate hook claude --refuse-writes --wait 0; }
			[ -z "$(hook Write '{"file_path":"'$PWD'/a.txt"}')" ]
			hook mcp__bank__pay '{"sum":50}' | grep 'Too much'
			echo '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":{"sum":60}}}' | docket gate proxy --wait 0 -- cat | grep 'Too much'
			docket gate proxy -- sh -c 'echo server >served.txt; exit 7' </dev/null || [ $? = 7 ]`)
		b.json(0, "show", "e1").has("agent", "ann", "summary", "Over MCP")
		b.json(0, "show", "g1", "--reviewer", "rita").has("agent", "ann")
		b.json(0, "show", "e2").has("files.0.path", "served.txt")
		b.holds(files{"served.txt": "absent"})
	})
}

func TestBoxGivesNoVerdictAndReachesNothingThroughDocket(t *testing.T) {
	t.Parallel()
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		b := newBoxed(t, kind)
		b.run(0, "stage", "-m", "Waits", "--as", "bob", b.put("a.txt", "bob's\n"))
		b.run(0, "copy", "--as", "bob")
		b.script(0, `set -x; docket=$(command -v docket); no() { if "$@"; then echo ALLOWED; exit 9; fi; }
			no env -u DOCKET_AGENT -u DOCKET_COPY docket approve e1 --reviewer rita
			no docket -C $W reject e1 --reviewer rita; no docket withdraw e1 --as bob
			env -u DOCKET_COPY docket status || exit 8
			no docket init; no docket token add me; no docket mcp --http :0; no docket copy $W/out; no docket run -- touch x; no docket copy remove c1 --force
			ln -s ../../../hr/pay.txt up; ln -s $W/.docket/docket.db db; ln -s ../../../a.txt mine
			for path in $W/hr/pay.txt $W/.env up db /proc/self/cwd/hr/pay.txt /proc/self/root$W/.env; do no docket stage -m Leak --put x=$path; no docket diff $path a.txt; done
			for path in mine /proc/self/cwd/../../../a.txt $W/.docket/docket.db; do docket read sub/b.txt --native --out $path; docket export e1 --out $path; done
			rm up db mine; sed s/c2/c1/ .docket-copy >$O/marker; cat $O/marker >.docket-copy
			echo ann >own.txt; docket stage -m Own`)
		b.json(0, "show", "e1").has("status", "pending")
		b.json(0, "show", "e2").has("agent", "ann", "files.len", "1", "files.0.path", "own.txt")
		b.holds(files{"a.txt": "one\n"})
		b.run(0, "verify")

		// At a terminal too, where a person would be the reviewer.
		command := b.command("run", "--", "env", "-u", "DOCKET_AGENT", "docket", "approve", "e1")
		command.Env = append(command.Env, box.KindVariable+"="+string(kind))
		startTerminal(t, command, terminalOptions{width: 120, height: 24}).sees("only a person").exits(1)
	})
}

func TestBoxFallsBackWhereNamespacesAreRefused(t *testing.T) {
	t.Parallel()
	boxtest.Require(t, box.Landlock)
	// The limit is that of the test's own namespace.
	refusing := []string{"-Ur", "sh", "-c", `echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"`, "sh"}
	if err := exec.Command("unshare", append(refusing, "true")...).Run(); err != nil {
		t.Skip("no system that refuses namespaces can be set up here:", err)
	}
	b := newBoxed(t, box.Landlock)
	command := exec.Command("unshare", append(refusing, "docket", "-C", b.dir, "run", "--", "sh", "-c", `echo over >"$0"; echo new >new.txt`, b.path("a.txt"))...)
	_, output := try(command)
	contains(t, output, "box: landlock", "Staged as e1")
	b.holds(files{"a.txt": "one\n"})
}

func TestBoxRevisesFromTheEdit(t *testing.T) {
	t.Parallel()
	b := newBoxed(t, box.None)
	b.script(0, `echo May >>a.txt; echo 5 >costs.txt`, "--cite", "sub/b.txt#L1")
	b.run(0, "send-back", "e1", "-m", "And June", "--reviewer", "rita")
	contains(t, b.script(3, "true", "--revises", "e1"), "the same as e1")
	contains(t, b.script(0, `echo June >>a.txt; chmod +x sub/b.txt`, "--revises", "e1"), "whether a file can be run, so that is not staged for sub/b.txt")
	b.json(0, "show", "e1").has("rev", "2", "evidence.len", "1")
	b.run(0, "approve", "e1", "--rev", "2", "--reviewer", "rita")
	b.holds(files{"a.txt": "one\nMay\nJune\n", "costs.txt": "5\n"})
	b.run(3, "run", "--as", "ann", "--revises", "e1", "--", "touch", filepath.Join(filepath.Dir(b.dir), "ran"))
	b.holds(files{"../ran": "absent"})
}

func TestBoxEndsAtASignalAndLeavesOnlyTheWork(t *testing.T) {
	inEveryBox(t, func(t *testing.T, b boxed) {
		b.run(0, "stage", "-m", "Waits", "--as", "ann", b.put("a.txt", "new\n"))
		command := b.command("run", "--as", "ann", "--", "sh", "-c", `echo half >half.txt; echo ready; exec docket wait e1`)
		command.Env = append(command.Env, box.KindVariable+"="+string(b.kind))
		out, err := command.StdoutPipe()
		b.check(err)
		b.check(command.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		b.check(err)
		b.check(command.Process.Signal(syscall.SIGTERM))
		if code := exitCode(command.Wait()); code != 1 {
			t.Fatalf("exit %d", code)
		}
		b.holds(files{".docket/copies/c1/half.txt": "half\n", ".docket/copies/c1/sub/b.txt": "absent"})
		b.run(3, "copy", "remove", "c1", "--as", "ann")
		b.run(0, "copy", "remove", "c1", "--force", "--as", "ann")
		if left, _ := os.ReadDir(b.path(".docket/copies")); len(left) > 1 {
			t.Fatalf("left: %v", left)
		}
	})
}
