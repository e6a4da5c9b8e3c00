package box

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"docket/core/box/wire"

	"golang.org/x/sys/unix"
)

// A process can confine only itself. So Docket starts itself again under this name:
// that process builds the box, says so, and then becomes the program.
const starterName = "docket-box"

// A message passes between Docket and the starter: a plan and its answer, then
// a program, and an answer only if that cannot be started.
type message struct {
	Kind                   Kind
	Workspace, Copy        wire.Text
	Lent, Writable, Hidden wire.Words
	Sealed, Offline        bool

	Words, Env wire.Words
	Dir        wire.Text

	Failure           string
	Refused, NotFound bool
}

func (b *Box) build() error {
	if b.Kind == SandboxExec {
		return b.buildSandbox()
	}
	// Landlock lets nothing be made in a folder above the workspace, and /tmp may be one.
	if b.plan.Sealed || b.Kind == Landlock {
		if err := b.makeTemp(); err != nil {
			return err
		}
	}
	conn, err := b.startStarter()
	if err != nil {
		return err
	}
	started := false
	b.release = func() {
		if _ = conn.Close(); !started {
			_ = b.command.Wait()
		}
	}
	plan := b.plan
	err = conn.Send(message{
		Kind: b.Kind, Workspace: wire.Text(plan.Workspace), Copy: wire.Text(plan.Copy),
		Lent: plan.Lent, Writable: plan.Writable, Hidden: plan.Hidden, Sealed: plan.Sealed, Offline: plan.Offline,
	})
	answer, _, lost := conn.Receive()
	switch {
	case err != nil || lost != nil:
		return errors.New("it was interrupted")
	case answer.Refused:
		return errRefused
	case answer.Failure != "":
		return errors.New(answer.Failure)
	}
	b.launch = func(words []string, dir string, env []string) error {
		if err := conn.Send(message{Words: words, Dir: wire.Text(dir), Env: env}); err != nil {
			return err
		}
		// The socket closes as the program starts.
		answer, _, closed := conn.Receive()
		if started = closed != nil; started {
			return nil
		} else if answer.NotFound {
			return &exec.Error{Name: words[0], Err: exec.ErrNotFound}
		}
		return errors.New(answer.Failure)
	}
	if b.Kind == Landlock {
		return b.linkLent()
	}
	b.Root = plan.Workspace
	return nil
}

func (b *Box) startStarter() (*wire.Conn[message], error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "box"), os.NewFile(uintptr(pair[1]), "box")
	defer theirs.Close()
	b.command = b.newCommand("/proc/self/exe")
	b.command.Args, b.command.ExtraFiles = []string{starterName}, []*os.File{theirs}
	if b.plan.Detached {
		b.command.SysProcAttr.Pdeathsig = syscall.SIGKILL // Ctrl+C does not reach another session.
	} else {
		b.command.SysProcAttr = &syscall.SysProcAttr{}
	}
	if b.Kind == Namespaces {
		unshare(b.command.SysProcAttr, b.plan.Offline)
	}
	if err := b.command.Start(); err != nil {
		_ = ours.Close()
		return nil, fmt.Errorf("%w: %w", errRefused, err)
	}
	return wire.Adopt[message](ours)
}
