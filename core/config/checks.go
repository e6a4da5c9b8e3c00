package config

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Check is a command of the workspace's that tests an edit.
type Check struct {
	Name string `toml:"name"`
	// Files are the paths that an edit must touch for it to run. With none, it always does.
	Files []Glob   `toml:"files"`
	Run   []string `toml:"run"`
	// InCopy runs it in the staged copy, where it may run the agent's code.
	InCopy bool `toml:"in_copy"`
	// Network and Writable open its box: to the network, and to writes at paths outside the copy.
	Network  bool     `toml:"network"`
	Writable []string `toml:"writable"`
	Timeout  Duration `toml:"timeout"`
}

// Scripts are the words of the command that name programs, as paths from the workspace's root.
func (c Check) Scripts() []string {
	endings := strings.Fields(".py .sh .bash .zsh .js .mjs .cjs .ts .rb .pl .php .ps1 .bat .cmd .r .jl .lua .awk .go .jar")
	var scripts []string
	for i, word := range c.Run {
		// A shell's -c has a whole command in one word.
		for j, part := range append([]string{word}, strings.Fields(word)...) {
			if name := path.Clean(filepath.ToSlash(part)); i == 0 && j == 0 || strings.HasPrefix(part, "./") || slices.Contains(endings, strings.ToLower(path.Ext(name))) {
				scripts = append(scripts, name)
			}
		}
	}
	return scripts
}

func checkChecks(checks []Check) error {
	for i, c := range checks {
		switch {
		case strings.TrimSpace(c.Name) == "":
			return valueError{"", fmt.Sprintf("[[check]] number %d has no name", i+1)}
		case len(c.Run) == 0 || c.Run[0] == "":
			return valueError{c.Name, fmt.Sprintf(`the check %q needs a command, such as run = ["python3", "checks/totals.py"]`, c.Name)}
		case slices.ContainsFunc(checks[:i], func(other Check) bool { return other.Name == c.Name }):
			return valueError{c.Name, fmt.Sprintf("two checks are called %q", c.Name)}
		}
		if !c.InCopy && (c.Network || len(c.Writable) > 0) {
			return valueError{c.Name, fmt.Sprintf("the check %q runs in no box, so network and writable mean nothing to it. They go with in_copy = true", c.Name)}
		}
		for _, path := range c.Writable {
			if !filepath.IsAbs(path) && !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "~/") {
				return valueError{path, fmt.Sprintf(`writable takes whole paths outside the workspace, like "~/.cache/go-build", not %q`, path)}
			}
		}
		if err := checkGlobs(c.Files); err != nil {
			return err
		}
	}
	return nil
}
