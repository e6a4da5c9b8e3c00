// Package box starts a program with a copy of a workspace in place of the real one,
// as firmly as the system allows. docs/box.md says what each kind stops.
package box

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Kind is the means by which a box holds its program.
type Kind string

// The kinds, firmest first.
const (
	Namespaces  Kind = "namespaces"
	Landlock    Kind = "landlock"
	SandboxExec Kind = "sandbox-exec"
	None        Kind = "none"
)

// KindVariable is the environment variable that names the firmest kind to try.
const KindVariable = "DOCKET_BOX"

// A Plan says what a box's program may reach. Its paths are absolute, with no link in them.
type Plan struct {
	// Workspace is kept out of sight, with the store in it.
	Workspace string
	// Copy is the folder that the program works in. It lies inside Workspace.
	Copy string
	// Lent are files and folders of the workspace, from its root, that show in the copy and cannot be written.
	Lent []string
	// Sealed leaves nothing writable but the copy, a temporary folder, devices and Writable.
	Sealed   bool
	Writable []string
	// Hidden are files and folders outside the workspace that are out of sight too.
	Hidden []string
	// Offline takes the network away.
	Offline bool
	// Detached gives the program a session of its own, with no terminal, for Kill to end.
	Detached bool
	// Firmest is the first kind to try; "" is the firmest that there is.
	Firmest Kind

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Box is ready for one program.
type Box struct {
	Kind Kind
	// Root is the copy's path, as the program sees it.
	Root string

	plan Plan
	// temp is the program's own temporary folder, if it cannot be sure of the system's.
	temp    string
	command *exec.Cmd
	// launch starts the program, and release frees what was made ready for that.
	launch  func(words []string, dir string, env []string) error
	release func()
}

// errRefused is a kind that this system does not give.
var errRefused = errors.New("the system refuses it")

// Open makes the firmest box that the system gives. The caller closes it.
func Open(plan Plan) (*Box, error) {
	kinds := []Kind{Namespaces, Landlock, SandboxExec}
	switch first := slices.Index(kinds, plan.Firmest); {
	// Nothing can stand in for the root of the file system.
	case plan.Firmest == None, len(ancestors(plan.Workspace)) == 0:
		kinds = nil
	case first >= 0:
		kinds = kinds[first:]
	case plan.Firmest != "":
		return nil, fmt.Errorf("%s takes %s, %s, %s or %s, not %q", KindVariable, Namespaces, Landlock, SandboxExec, None, plan.Firmest)
	}
	for _, kind := range kinds {
		b := &Box{Kind: kind, Root: plan.Copy, plan: plan, release: func() {}}
		err := b.build()
		if err == nil {
			return b, nil
		}
		if b.Close(); !errors.Is(err, errRefused) {
			return nil, fmt.Errorf("make the box (%s): %w", kind, err)
		}
	}
	b := &Box{Kind: None, Root: plan.Copy, plan: plan, release: func() {}}
	b.launch = b.startPlainly
	_ = b.linkLent() // Windows gives links only to some.
	return b, nil
}

// makeTemp gives the program a temporary folder.
func (b *Box) makeTemp() (err error) {
	if b.temp, err = os.MkdirTemp("", "docket-box-"); err != nil {
		return err
	}
	resolved, err := filepath.EvalSymlinks(b.temp)
	if err == nil {
		b.temp, b.plan.Writable = resolved, append(slices.Clip(b.plan.Writable), resolved)
	}
	return err
}

// linkLent puts a link in the copy for each thing that is lent.
func (b *Box) linkLent() error {
	for _, name := range b.plan.Lent {
		if err := linkTo(filepath.Join(b.plan.Workspace, name), filepath.Join(b.plan.Copy, name)); err != nil {
			return err
		}
	}
	return nil
}

// linkTo makes a link to what is lent. If that is itself a link, it makes one like it.
func linkTo(lent, link string) error {
	if target, err := os.Readlink(lent); err == nil {
		lent = target
	}
	if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
		return err
	}
	if err := os.Symlink(lent, link); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

// IsLoan reports whether a link in a copy is one that a box made, for a path of the workspace.
func IsLoan(link, lent string) bool {
	target, err := os.Readlink(link)
	own, _ := os.Readlink(lent)
	return err == nil && (target == lent || target == own)
}

// borrowed returns the absolute paths of what is lent, less the links: where one leads is not lent with it.
func (p Plan) borrowed() (paths []string) {
	for _, name := range p.Lent {
		path := filepath.Join(p.Workspace, name)
		if info, err := os.Lstat(path); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Start starts the program in a folder, which is named from the copy's root.
func (b *Box) Start(words []string, dir string, env []string) error {
	dir = filepath.Join(b.Root, dir)
	env = append(slices.Clip(env), "PWD="+dir)
	if b.temp != "" {
		env = append(env, "TMPDIR="+b.temp)
	}
	if b.temp != "" && b.plan.Sealed {
		env = append(env, "XDG_CACHE_HOME="+filepath.Join(b.temp, "cache"))
	}
	// Of a variable that is there twice, this keeps the last.
	return b.launch(words, dir, (&exec.Cmd{Env: env}).Environ())
}

func (b *Box) newCommand(words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...) //nolint:noctx // It ends by itself, by a signal, or by Kill.
	command.Stdin, command.Stdout, command.Stderr = b.plan.Stdin, b.plan.Stdout, b.plan.Stderr
	if b.plan.Detached {
		command.WaitDelay = time.Second
		Detach(command)
	}
	return command
}

func (b *Box) startPlainly(words []string, dir string, env []string) error {
	b.command = b.newCommand(words...)
	b.command.Dir, b.command.Env = dir, env
	return b.command.Start()
}

// Wait waits for the program to end, and returns what exec.Cmd's Wait does.
func (b *Box) Wait() error { return b.command.Wait() }

// Signal passes a signal to the program.
func (b *Box) Signal(signal os.Signal) { _ = b.command.Process.Signal(signal) }

// Kill ends a detached program, with what it started.
func (b *Box) Kill() { killAll(b.command.Process) }

// Close frees the box, whether or not a program was started in it.
func (b *Box) Close() {
	b.release()
	if b.temp != "" {
		_ = os.RemoveAll(b.temp)
	}
}

// GitCeiling is the variable that makes git take a copy for a plain folder, and look for no repository above it.
func GitCeiling(root string, getenv func(string) string) string {
	const name, separator = "GIT_CEILING_DIRECTORIES", string(filepath.ListSeparator)
	return name + "=" + strings.TrimSuffix(filepath.Dir(root)+separator+getenv(name), separator)
}

// ancestors lists the folders above a path, nearest first and the root last.
func ancestors(path string) (dirs []string) {
	for path != filepath.Dir(path) {
		path = filepath.Dir(path)
		dirs = append(dirs, path)
	}
	return dirs
}
