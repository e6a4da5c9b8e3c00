// Package tui is the review screen. Its root holds the tabs, the dialogs and the
// keys that work everywhere; each tab and each kind of item has a sub-package.
package tui

import (
	"context"
	"io"
	"os"

	"docket/core"
	"docket/core/item"
	"docket/tui/files"
	"docket/tui/history"
	"docket/tui/kit"
	"docket/tui/ledger"
	"docket/tui/queue"
	"docket/tui/rooms"
	"docket/tui/settings"

	tea "github.com/charmbracelet/bubbletea"
)

// A Terminal is where the screen is drawn.
type Terminal struct {
	In      io.Reader
	Out     io.Writer
	Environ []string
	// Settings are the person's. Mistakes are those in their file, which the screen opens with.
	Settings settings.Settings
	Mistakes []string
}

// Options adjust the screen.
type Options struct {
	// Notice stands in the top bar.
	Notice string
	// SlowNotices gives what the desk's core.Options.OnSlow is told.
	SlowNotices <-chan string
}

// Run shows the screen until the reviewer quits.
func Run(ctx context.Context, desk *core.Desk, terminal Terminal, options Options) error {
	if file, ok := terminal.In.(*os.File); ok {
		terminal.In = &keyboard{File: file}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	env := &kit.Env{Desk: desk, Watcher: desk.Watch(), Wrap: true, Write: terminal.write}
	defer env.Watcher.Close()
	defer env.Flush()
	if len(terminal.Mistakes) > 0 {
		env.Show("Your settings were not used", terminal.mistakeLines)
	}
	queueTab, poller := queue.New(env), desk.Poller()
	notifier := &notifier{env: env, terminal: terminal, since: desk.Now()}
	queueTab.Loaded = func(items []*item.Item) tea.Cmd {
		poller.Follow(items)
		return notifier.queueLoaded(items)
	}
	return terminal.run(ctx, newModel(ctx, env, newDisplay(terminal), options, poller, queueTab, history.New(ctx, env), rooms.New(env), ledger.New(env), files.New(env)))
}

// bunched reports whether the latest key was read together with others.
func (t Terminal) bunched() bool {
	keys, ok := t.In.(*keyboard)
	return ok && keys.bunched.Load()
}

func (t Terminal) write(sequence string) tea.Cmd {
	return func() tea.Msg {
		_, _ = io.WriteString(t.Out, sequence) // A terminal that has gone ends the program by itself.
		return nil
	}
}
