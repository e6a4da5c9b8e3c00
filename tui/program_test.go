//go:build unix

package tui

import (
	"bufio"
	"errors"
	"reflect"
	"strings"
	"testing"

	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// A faulty model panics in one place.
type faulty struct {
	place string
	env   *kit.Env
	// failed is what slow work ended with.
	failed error
}

func (f *faulty) at(place string) {
	if f.place == place {
		panic("broken " + place)
	}
}

func (f *faulty) Init() tea.Cmd {
	f.at("init")
	work := func() (int, error) {
		f.at("write")
		return 0, nil
	}
	command := func() tea.Msg {
		f.at("command")
		return nil
	}
	return tea.Batch(command, kit.Save(f.env, work, func(_ int, err error) tea.Cmd {
		if f.failed = err; err != nil {
			return tea.Quit
		}
		return nil
	}))
}

func (f *faulty) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case endMsg:
		return f, tea.Quit
	case kit.Done:
		f.at("update")
		return f, msg()
	}
	return f, nil
}

func (f *faulty) View() string {
	f.at("view")
	return "frame"
}

func TestAPanicLeavesTheTerminalAsItWas(t *testing.T) {
	for _, place := range []string{"init", "update", "view", "command", "write"} {
		outer, tty, err := pty.Open()
		if err != nil {
			t.Fatal(err)
		}
		output := make(chan []byte)
		go func() {
			data, _ := bufio.NewReader(outer).ReadBytes(0)
			output <- data
		}()
		before, _ := term.GetState(int(tty.Fd()))
		model := &faulty{place: place, env: &kit.Env{}}
		err = Terminal{In: tty, Out: tty}.run(t.Context(), model)
		if crash, crashed := errors.AsType[*Crash](err); place == "write" {
			if err != nil || model.failed == nil || !strings.Contains(model.failed.Error(), "broken write") {
				t.Errorf("a panic in slow work gave it %v, and the screen %v", model.failed, err)
			}
		} else if !crashed || crash.Cause != "broken "+place || !strings.Contains(string(crash.Stack), "faulty") {
			t.Errorf("a panic in %s gave %v", place, err)
		}
		if after, _ := term.GetState(int(tty.Fd())); !reflect.DeepEqual(before, after) {
			t.Errorf("a panic in %s left the terminal raw", place)
		}
		// The end of the output is marked, since a reader that was cut short may hold the terminal open.
		_, _ = tty.WriteString("\x00")
		if text := string(<-output); !strings.Contains(text, "\x1b[?1049h") || !strings.HasSuffix(text, "\x1b[?1049l\x1b[?25h\x00") {
			t.Errorf("a panic in %s wrote %q", place, text)
		}
		// Bubble Tea's goroutines outlive a program that ends at once, and still use tty, so the collector closes that.
		outer.Close()
	}
}
