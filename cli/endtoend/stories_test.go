package endtoend_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"docket/store"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestStories runs each story in testdata/stories. Beside testscript's own commands, a story has:
//
//	exit N ARG...      run docket, and require its exit code; after 3 or 4, also try each option
//	field PATH WANT    compare a field of the last JSON answer, such as files.0.path or files.len
//	field PATH ~ RE    match it
//	setfield VAR PATH  keep it in a variable
//	hashof VAR FILE    keep a file's short hash in a variable
//	write FILE TEXT    write a file, with Go's escapes in TEXT
func TestStories(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("..", "..", "testdata", "stories"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("TEST_STARTED", "1")
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exit": storyCommand(exitCommand), "field": storyCommand(fieldCommand),
			"setfield": storyCommand(func(ts *testscript.TestScript, args []string) { ts.Setenv(args[0], field(ts, args[1])) }),
			"hashof": storyCommand(func(ts *testscript.TestScript, args []string) {
				ts.Setenv(args[0], store.Sum([]byte(ts.ReadFile(args[1]))).Short())
			}),
			"write": storyCommand(func(ts *testscript.TestScript, args []string) {
				text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
			}),
		},
	})
}

func storyCommand(run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < 2 {
			ts.Fatalf("this command takes at least 2 arguments, and no !")
		}
		run(ts, args)
	}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func exitCommand(ts *testscript.TestScript, args []string) {
	code := exitCode(ts.Exec("docket", args[1:]...))
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	if code != 3 && code != 4 {
		return
	}
	options := optionsIn(ts.ReadFile("stdout"))
	if len(options) == 0 {
		ts.Fatalf("exit %d with no options", code)
	}
	for _, command := range options {
		tryOption(ts, command)
	}
}

func optionsIn(answer string) (commands []string) {
	var stop struct{ Options []struct{ Command string } }
	if json.Unmarshal([]byte(answer), &stop) == nil {
		for _, option := range stop.Options {
			commands = append(commands, option.Command)
		}
		return commands
	}
	_, options, _ := strings.Cut(answer, "\nOptions\n")
	for line := range strings.Lines(options) {
		if strings.HasPrefix(line, "    docket ") {
			commands = append(commands, strings.TrimSpace(line))
		}
	}
	return commands
}

// tryOption runs a command as it was printed, in a copy of the story's folder.
func tryOption(ts *testscript.TestScript, command string) {
	if _, err := exec.LookPath("sh"); err != nil {
		return
	}
	work := ts.Getenv("WORK")
	spare, err := os.MkdirTemp("", "docket-option-")
	ts.Check(err)
	defer os.RemoveAll(spare)
	ts.Check(copyTree(spare, work))
	shell := exec.Command("sh", "-c", strings.ReplaceAll(command, work, spare))
	shell.Dir = strings.Replace(ts.MkAbs("."), work, spare, 1)
	shell.Env = append(os.Environ(), envImpatient+"=1", "HOME="+spare)
	for _, name := range []string{envAhead, "DOCKET_AGENT", "DOCKET_TASK"} {
		shell.Env = append(shell.Env, name+"="+ts.Getenv(name))
	}
	output, err := shell.CombinedOutput()
	if code := exitCode(err); code != 0 && code != 3 && code != 4 {
		ts.Fatalf("the option %s gave exit %d:\n%s", command, code, output)
	}
}

func copyTree(to, from string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(to, strings.TrimPrefix(path, from))
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o777)
		case entry.Type() == fs.ModeSymlink:
			link, _ := os.Readlink(path)
			return os.Symlink(link, target)
		}
		data, err := os.ReadFile(path)
		return errors.Join(err, os.WriteFile(target, data, 0o777))
	})
}

func fieldCommand(ts *testscript.TestScript, args []string) {
	got := field(ts, args[0])
	if args[1] == "~" && len(args) == 3 {
		if !regexp.MustCompile(args[2]).MatchString(got) {
			ts.Fatalf("%s is %q, which does not match %s", args[0], got, args[2])
		}
	} else if got != args[1] {
		ts.Fatalf("%s is %q, want %q", args[0], got, args[1])
	}
}

func field(ts *testscript.TestScript, path string) string {
	value, err := fieldOf(ts.ReadFile("stdout"), path)
	ts.Check(err)
	return value
}

// fieldOf returns a string as it is, and any other value as JSON. A missing field is "absent".
func fieldOf(answer, path string) (string, error) {
	value := json.RawMessage(answer)
	for key := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		index, notIndex := strconv.Atoi(key)
		switch {
		case json.Unmarshal(value, &object) == nil && object != nil:
			if value = object[key]; value == nil {
				return "absent", nil
			}
		case json.Unmarshal(value, &list) != nil || list == nil:
			return "", fmt.Errorf("%s: there is no %s in %.200s", path, key, value)
		case key == "len":
			return strconv.Itoa(len(list)), nil
		case notIndex != nil || index >= len(list):
			return "", fmt.Errorf("%s: there is no %s in a list of %d", path, key, len(list))
		default:
			value = list[index]
		}
	}
	var text string
	if value[0] == '"' {
		err := json.Unmarshal(value, &text)
		return text, err
	}
	return string(value), nil
}
