package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"docket/cli/demo"
	"docket/cli/print"
	"docket/cli/spell"
	"docket/core"
	"docket/core/item"
	"docket/core/stop"
	"docket/tui"

	"github.com/spf13/cobra"
)

// hasScreen reports whether a reviewer is there to see the screen.
func (a *app) hasScreen() bool {
	return !a.json && a.actor().Reviewer && terminal(a.In) && terminal(a.Out) && a.getenv("TERM") != "dumb"
}

func (a *app) terminal() tui.Terminal {
	return tui.Terminal{In: a.In, Out: a.Out, Environ: a.Environ, Settings: a.settings, Mistakes: a.mistakes}
}

// review is docket with no command.
func (a *app) review(ctx context.Context) error {
	desk, err := a.open()
	if stop.CodeOf(err) == stop.CodeNoWorkspace && a.hasScreen() {
		var choice tui.Choice
		here, _ := filepath.Abs(a.dir)
		switch choice, err = tui.Welcome(ctx, a.terminal(), here); choice {
		case tui.ChooseInit:
			desk, _, err = core.Init(a.options())
		case tui.ChooseDemo:
			return a.demo(ctx, "", true)
		default:
			return err
		}
	}
	if err != nil {
		return err
	}
	if !a.hasScreen() {
		return a.list(desk, item.Filter{})
	}
	// Whatever would keep the screen empty is better said here, where it stays in view.
	if err := desk.Ready(); err != nil {
		return err
	}
	return a.screen(ctx, desk, tui.Options{})
}

// screen runs the review screen. If that crashes, it prints where, for a report.
func (a *app) screen(ctx context.Context, desk *core.Desk, options tui.Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options.SlowNotices = a.slowNotices(ctx)
	err := tui.Run(ctx, desk, a.terminal(), options)
	if crash, ok := errors.AsType[*tui.Crash](err); ok {
		_, _ = a.Err.Write(crash.Stack)
	}
	return err
}

type demoAnswer struct {
	Dir   string       `json:"dir"`
	Items []*item.Item `json:"items"`
}

func (a *app) demoCommand() *cobra.Command {
	var noScreen bool
	command := &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Build an example workspace and open it",
		Long: `Build a small finance workspace with edits waiting, and open the review screen.
While it is open, a scripted agent answers each send-back with a new revision.

With no DIR it lives in a temporary folder, which is removed when you quit.`,
		Example: "  docket demo\n  docket demo ~/docket-demo --no-tui",
		Args:    argCount(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			dir := ""
			if len(args) == 1 {
				dir = a.localPath(args[0])
			}
			return a.demo(command.Context(), dir, a.hasScreen() && !noScreen)
		},
	}
	command.Flags().BoolVar(&noScreen, "no-tui", false, "only build it, and say where it is")
	command.AddCommand(a.countCommand())
	return command
}

func (a *app) demo(ctx context.Context, dir string, screen bool) error {
	if dir == "" {
		parent, err := os.MkdirTemp("", "docket-demo-")
		if err != nil {
			return err
		}
		dir = filepath.Join(parent, demo.Name)
		if screen {
			defer os.RemoveAll(parent)
		}
	}
	built, err := demo.Build(dir, a.actor(), a.onSlow)
	if err != nil {
		return err
	}
	desk := built.Desk
	if screen {
		ctx, cancel := context.WithCancel(ctx)
		played := make(chan error, 1)
		go func() { played <- built.Play(ctx) }()
		err := a.screen(ctx, desk, tui.Options{Notice: demo.Notice})
		cancel()
		return errors.Join(err, <-played)
	}
	list, err := desk.List(item.Filter{})
	if err != nil {
		return err
	}
	return a.answer(&demoAnswer{desk.Root(), list.Items}, func(p *print.Printer) {
		p.Sayf("The demo workspace is in %s, with these waiting:", desk.Root())
		p.Blank()
		p.Items(list.Items)
		p.Blank()
		p.Sayf("Open it in a terminal with: docket -C %s", spell.Quote(desk.Root()))
	})
}
