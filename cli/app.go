// Package cli is Docket's command line: it reads arguments, calls core, and
// prints the answer as text or JSON.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"docket/cli/print"
	"docket/cli/relay"
	"docket/core"
	"docket/core/stored"
	"docket/parsers/charset"
	"docket/tui/settings"

	"golang.org/x/term"
)

// System is all that a command takes from outside.
type System struct {
	Args    []string
	Environ []string
	In      io.Reader
	Out     io.Writer
	// Err must be safe for concurrent use, as a file is.
	Err io.Writer
	// Now is the clock; nil is the system's.
	Now func() time.Time
}

// Main runs the command that the process was started with, and returns its exit code.
func Main() int { return Run(context.Background(), Process()) }

// Process returns the running process's arguments, environment and streams.
func Process() System {
	return System{Args: os.Args[1:], Environ: os.Environ(), In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
}

// Run runs one command, and returns its exit code.
func Run(ctx context.Context, system System) int {
	if slices.Equal(system.Args, []string{relay.WorkerArgument}) {
		return serveBox(ctx, system)
	}
	return execute(ctx, system, nil)
}

func execute(ctx context.Context, system System, call *relay.Call) int {
	a := &app{System: system, call: call, out: bufio.NewWriterSize(system.Out, 64<<10)}
	a.loadSettings()
	root := a.rootCommand()
	root.SetArgs(append([]string{}, system.Args...))
	command, err := root.ExecuteContextC(ctx)
	return a.finish(command, err)
}

// An app is one run of the program.
type app struct {
	System
	out *bufio.Writer
	// call is set if the command came from a run's box. System is then its caller's.
	call *relay.Call
	// settings are the person's, and the defaults for a pipe. mistakes are those in their file.
	settings settings.Settings
	mistakes []string
	// desk is the workspace that the command has opened, whose read policy its answer must pass.
	desk *core.Desk
	// started is set once the arguments have been accepted.
	started bool
	// answered is set once a failure has been told in the command's own JSON.
	answered bool
	// onSlowScreen is set once the screen shows what onSlow is told.
	onSlowScreen atomic.Pointer[func(notice string)]

	dir, as, reviewer, task string
	turn                    int
	json                    bool
	encoding                encodingFlag
}

func (a *app) getenv(name string) string {
	for _, entry := range slices.Backward(a.Environ) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func terminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// actor says who is calling. An agent's name wins over all else.
func (a *app) actor() stored.Actor {
	actor := stored.Actor{Name: cmp.Or(a.as, a.getenv("DOCKET_AGENT")), Task: cmp.Or(a.task, a.getenv("DOCKET_TASK")), Turn: a.turn}
	switch {
	case a.call != nil:
		actor.Name = a.call.Box.Agent
	case actor.Name != "":
	case a.reviewer != "":
		actor.Name, actor.Reviewer = a.reviewer, true
	// Git gives its pager both streams of a program that it runs.
	case terminal(a.In) && (terminal(a.Out) || terminal(a.Err) || a.getenv("GIT_PAGER_IN_USE") == "true"):
		actor.Name, actor.Reviewer = a.loginName(), true
	default:
		actor.Name, actor.Unnamed = "agent", true
	}
	return actor
}

func (a *app) loginName() string {
	if name := cmp.Or(a.getenv("USER"), a.getenv("USERNAME")); name != "" {
		return name
	}
	if current, err := user.Current(); err == nil && current.Username != "" {
		return current.Username
	}
	return "reviewer"
}

func (a *app) options() core.Options {
	return core.Options{Dir: a.dir, Actor: a.actor(), Now: a.Now, MarksDir: marksDir(), OnSlow: a.onSlow, Encoding: charset.Name(a.encoding), Box: a.box()}
}

// marksDir is in the user's cache, which sync clients and most backups leave alone.
func marksDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "docket", "marks")
}

// open finds the workspace round the current folder.
func (a *app) open() (_ *core.Desk, err error) {
	a.desk, err = core.Open(a.options())
	return a.desk, err
}

// width is the terminal's, or 0 for a pipe.
func (a *app) width() int {
	if file, ok := a.Out.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return a.gitPagerWidth()
}

// answer is the one way out for what a command has to say: it applies the read policy to
// value, which is a pointer, and prints that as JSON, or else calls text.
func (a *app) answer(value any, text func(*print.Printer)) error {
	if a.desk != nil {
		if err := a.desk.Release(value, nil); err != nil {
			return err
		}
	}
	return a.write(value, text)
}

func (a *app) write(value any, text func(*print.Printer)) error {
	if a.json {
		return print.JSON(a.out, value)
	}
	text(&print.Printer{Out: a.out, Theme: a.theme(), Width: a.width(), Command: a.commandLine, ForAgent: !a.actor().Reviewer})
	return nil
}
