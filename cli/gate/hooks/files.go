package hooks

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"docket/core"
)

// fileInput has the arguments under which the clients' own tools name files.
type fileInput struct {
	File     string   `json:"file_path"`
	Notebook string   `json:"notebook_path"`
	Absolute string   `json:"absolute_path"`
	Target   string   `json:"target_file"`
	Path     string   `json:"path"`
	Folder   string   `json:"dir_path"`
	Paths    []string `json:"paths"`
	// Include is a list of patterns to read_many_files, and one pattern to a search.
	Include json.RawMessage `json:"include"`
	// Command is text, or in some versions of Codex a list of words.
	Command json.RawMessage `json:"command"`
}

func (in fileInput) named() string {
	return cmp.Or(in.File, in.Notebook, in.Absolute, in.Target, in.Path, in.Folder)
}

// texts reads a string, or a list of them.
func texts(data []byte) (list []string) {
	var one string
	if json.Unmarshal(data, &one) == nil {
		return []string{one}
	}
	_ = json.Unmarshal(data, &list)
	return list
}

// guardFiles refuses a call of one of the client's own tools that reads what agents may
// not, or writes what they may not. dir is where a relative path starts.
func (h Hook) guardFiles(desk *core.Desk, e *event, dir string) error {
	var in fileInput
	_ = json.Unmarshal(e.Input, &in) // Each tool has only some of these, and may give a name another type.
	each := func(guard func(string) error, paths ...string) error {
		for _, path := range paths {
			if err := guard(absolute(dir, path)); err != nil {
				return err
			}
		}
		return nil
	}
	// The answer to an edit quotes the file.
	write := func(path string) error { return cmp.Or(desk.Guard.Write(path, h.RefuseWrites), desk.Guard.Read(path)) }
	switch e.Tool {
	case "Write", "Edit", "MultiEdit", "NotebookEdit", "Delete", "write_file", "replace":
		if in.named() == "" && h.RefuseWrites {
			return errors.New("it is not clear which file " + e.Tool + " would change")
		} else if in.named() != "" {
			return each(write, in.named())
		}
	case "apply_patch":
		return each(write, pathsInPatch(strings.Join(texts(in.Command), "\n"))...)
	case "Read", "NotebookRead", "Grep", "read_file", "view_image", "grep_search", "search_file_content":
		return each(desk.Guard.Read, in.named())
	case "read_many_files":
		patterns := slices.Concat(in.Paths, texts(in.Include))
		for i, pattern := range patterns {
			if at := strings.IndexAny(pattern, "*?[{"); at >= 0 {
				patterns[i] = filepath.Dir(pattern[:at] + "x")
			}
		}
		return each(desk.Guard.Read, patterns...)
	case "Bash", "PowerShell", "Shell", "run_shell_command":
		command := strings.Join(texts(in.Command), " ")
		dir = absolute(dir, in.Folder)
		if strings.Contains(command, "apply_patch") {
			if err := each(write, pathsInPatch(command)...); err != nil {
				return err
			}
		}
		return each(desk.Guard.Name, pathsInCommand(dir, command)...)
	}
	return nil
}

func absolute(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	} else if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// pathsInPatch lists the files that the text of a patch names.
func pathsInPatch(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		for _, mark := range []string{"*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"} {
			if path, ok := strings.CutPrefix(strings.TrimSpace(line), mark); ok {
				paths = append(paths, strings.TrimSpace(path))
			}
		}
	}
	return paths
}

// pathsInCommand lists the files that a shell command plainly names: as a word, in quotes,
// or by a pattern. It catches a slip, and no more.
func pathsInCommand(dir, command string) (paths []string) {
	const most = 500
	// A commit's or an edit's message is prose, and names no file to be read, unless the shell runs part of it.
	command = regexp.MustCompile(`\s(?:-a?m|--message)[ =]*(?:"[^"$\x60]*"|'[^']*')`).ReplaceAllString(command, " ")
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\r\n;|&<>()`'\"=,", r) })
	words = slices.Concat(words, strings.Split(command, `"`), strings.Split(command, `'`))
	for _, word := range words[:min(most, len(words))] {
		path := absolute(dir, word)
		if _, err := os.Stat(path); err == nil {
			paths = append(paths, path)
		} else if strings.Contains(word, "*") && strings.Trim(word, "*/") != "" {
			matches, _ := filepath.Glob(path)
			paths = append(paths, matches[:min(most, len(matches))]...)
		}
	}
	return paths
}
