package tui

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// The modes that the screen sets: its own page, no cursor, no wrapping, bracketed
// paste, and the mouse. leaveModes undoes them.
const (
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1002h\x1b[?1006h"
	leaveModes = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?2004l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
)

// A console holds the terminal for the screen, and gives it back as it was found.
// It stands in for Bubble Tea's renderer, which wakes 60 times a second even when
// nothing moves.
type console struct {
	in  io.Reader
	out io.Writer

	mu sync.Mutex
	// giveBack is nil while the terminal is not held.
	giveBack func()
	// shown are the rows that the terminal has, or nil if they are not known.
	shown []string
}

// enter takes the terminal. If it has it already, it sets its modes again: a shell
// may have reset them while the process was stopped.
func (c *console) enter() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	restore := func() {}
	if file, ok := c.in.(*os.File); ok {
		fd := int(file.Fd())
		found, err := term.MakeRaw(fd)
		if err != nil {
			return fmt.Errorf("the terminal cannot be set up for the screen: %w", err)
		}
		restore = func() { _ = term.Restore(fd, found) }
	}
	if c.giveBack == nil {
		disable, _ := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(c.out)) // Only Windows needs it.
		c.giveBack = func() {
			_, _ = io.WriteString(c.out, leaveModes)
			if restore(); disable != nil {
				_ = disable()
			}
		}
	}
	c.shown = nil
	_, err := io.WriteString(c.out, enterModes)
	return err
}

// leave gives the terminal back, if it is held.
func (c *console) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.giveBack != nil {
		c.giveBack()
		c.giveBack = nil
	}
}

// forget makes the next frame be drawn whole.
func (c *console) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shown = nil
}

// paint draws the rows of a frame that differ from the last one's.
func (c *console) paint(frame string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var b strings.Builder
	rows := strings.Split(frame, "\n")
	whole := len(rows) != len(c.shown)
	if whole {
		b.WriteString("\x1b[2J")
	}
	for y, row := range rows {
		if whole || row != c.shown[y] {
			fmt.Fprintf(&b, "\x1b[%dH%s", y+1, row)
		}
	}
	if c.shown = rows; b.Len() > 0 && c.giveBack != nil {
		// A terminal that knows mode 2026 shows the frame all at once. One that has gone ends the program by itself.
		_, _ = io.WriteString(c.out, "\x1b[?2026h"+b.String()+"\x1b[?2026l")
	}
}

// size is the terminal's, or the usual one where it does not say, as on a serial line.
func (c *console) size() tea.WindowSizeMsg {
	if file, ok := c.out.(*os.File); ok {
		if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 && height > 0 {
			return tea.WindowSizeMsg{Width: width, Height: height}
		}
	}
	return tea.WindowSizeMsg{Width: 80, Height: 24}
}
