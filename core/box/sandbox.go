package box

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const sandboxExec = "/usr/bin/sandbox-exec"

// buildSandbox is the box of macOS.
func (b *Box) buildSandbox() error {
	if b.plan.Sealed {
		if err := b.makeTemp(); err != nil {
			return err
		}
	}
	prefix := append([]string{sandboxExec}, sandboxArguments(b.plan)...)
	// It fails inside another sandbox, and on a profile that this version of macOS does not take.
	if exec.Command(prefix[0], append(slices.Clip(prefix[1:]), "/usr/bin/true")...).Run() != nil { //nolint:noctx // It ends at once.
		return errRefused
	}
	b.launch = func(words []string, dir string, env []string) error {
		if words[0] == filepath.Base(words[0]) {
			if _, err := exec.LookPath(words[0]); err != nil {
				return err
			}
		}
		return b.startPlainly(slices.Concat(prefix, []string{"--"}, words), dir, env)
	}
	return b.linkLent()
}

// sandboxArguments spells a plan as a profile, in which the last rule that matches wins.
// Paths are parameters, so none is ever read as a rule.
func sandboxArguments(plan Plan) (arguments []string) {
	rules := []string{"(version 1)", "(allow default)"}
	rule := func(verdict, filter string, paths ...string) {
		for _, path := range paths {
			name := fmt.Sprint("P", len(rules))
			arguments = append(arguments, "-D", name+"="+path)
			rules = append(rules, fmt.Sprintf("(%s (%s (param %q)))", verdict, filter, name))
		}
	}
	if plan.Sealed {
		rules = append(rules, "(deny file-write*)")
		rule("allow file-write*", "subpath", append([]string{"/dev"}, plan.Writable...)...)
	}
	if plan.Offline {
		rules = append(rules, "(deny network*)")
	}
	rule("deny file-write-unlink", "literal", ancestors(plan.Workspace)...)
	rule("deny file-read-data file-read-xattr file-write*", "subpath", append([]string{plan.Workspace}, plan.Hidden...)...)
	rule("allow file-read-data file-read-xattr file-write*", "subpath", plan.Copy)
	rule("allow file-read-data file-read-xattr", "subpath", plan.borrowed()...)
	return append(arguments, "-p", strings.Join(rules, "\n"))
}
