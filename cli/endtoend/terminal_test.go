//go:build unix

package endtoend_test

import (
	"bytes"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"docket/tui/kit"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience bounds every wait for a state. Only a failing test spends it.
const patience = 30 * time.Second

// Keys, as a terminal sends them.
const (
	enter = "\r"
	esc   = "\x1b"
	tab   = "\t"
)

// A terminal runs docket under a pty, and draws its output as a terminal would.
type terminal struct {
	t   *testing.T
	pty *os.File
	// drawn is signalled after each output, and ended is closed once the process has gone.
	drawn, ended chan struct{}
	code         int

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      bytes.Buffer
}

type terminalOptions struct {
	width, height int
	env           []string
	// silent answers no query, as an agent's pty may not. light has a white background.
	silent, light bool
}

var (
	wide   = terminalOptions{width: 160, height: 48}
	narrow = terminalOptions{width: 80, height: 24}
)

func (w *workspace) open(options terminalOptions, args ...string) *terminal {
	w.t.Helper()
	return startTerminal(w.t, w.command(args...), options)
}

func startTerminal(t *testing.T, command *exec.Cmd, options terminalOptions) *terminal {
	t.Helper()
	command.Env = append(command.Env, "TERM=xterm-256color", "COLORTERM=truecolor", "LC_ALL=C.UTF-8", "USER=rita", "NO_COLOR=", "COLORFGBG=", "CI=")
	command.Env = append(command.Env, options.env...)
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: uint16(options.width), Rows: uint16(options.height)})
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, pty: file, drawn: make(chan struct{}, 1), ended: make(chan struct{}), emulator: vt.NewEmulator(options.width, options.height)}
	if options.light {
		term.emulator.SetBackgroundColor(color.White)
	}
	var answers io.Writer = file
	if options.silent {
		answers = io.Discard
	}
	go func() { _, _ = io.Copy(answers, term.emulator) }()
	go func() {
		_, _ = io.Copy(term, file)
		term.code = exitCode(command.Wait())
		close(term.ended)
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		<-term.ended
		file.Close()
	})
	return term
}

func (term *terminal) Write(data []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(data)
	select {
	case term.drawn <- struct{}{}:
	default:
	}
	return term.emulator.Write(data)
}

func (term *terminal) screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String()
}

// output is every byte that the process has written.
func (term *terminal) output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

func (term *terminal) press(keys string) *terminal {
	term.t.Helper()
	if _, err := io.WriteString(term.pty, keys); err != nil {
		term.t.Fatalf("press %q: %v\n%s", keys, err, term.screen())
	}
	return term
}

// pressAlone presses a key that counts only after a pause. It first sends the key twice
// at once, which is refused, and the screen says so when the pause has been long enough.
func (term *terminal) pressAlone(key string) *terminal {
	term.t.Helper()
	return term.loses(kit.TooFast).press(key + key).sees(kit.TooFast).press(key)
}

// confirm presses Enter in a dialog that stores something.
func (term *terminal) confirm() *terminal {
	term.t.Helper()
	return term.pressAlone(enter)
}

func (term *terminal) resize(width, height int) *terminal {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.emulator.Resize(width, height)
	if err := pty.Setsize(term.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		term.t.Fatal(err)
	}
	return term
}

func (term *terminal) until(what string, reached func(screen string) bool) *terminal {
	term.t.Helper()
	deadline := time.After(patience)
	for !reached(term.screen()) {
		select {
		case <-term.drawn:
		case <-term.ended:
			if !reached(term.screen()) {
				term.t.Fatalf("docket ended with exit %d before %s:\n%s", term.code, what, term.screen())
			}
		case <-deadline:
			term.t.Fatalf("the screen never came to %s:\n%s", what, term.screen())
		}
	}
	return term
}

// sees waits until every text is on screen at once.
func (term *terminal) sees(texts ...string) *terminal {
	term.t.Helper()
	return term.until("show "+strings.Join(texts, " | "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// loses waits until a text has left the screen.
func (term *terminal) loses(text string) *terminal {
	term.t.Helper()
	return term.until("lose "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

// exits waits for the end, and requires an exit code and a terminal left as it was found.
func (term *terminal) exits(want int) {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(patience):
		term.t.Fatalf("docket did not end:\n%s", term.screen())
	}
	if term.code != want || term.emulator.IsAltScreen() {
		term.t.Fatalf("exit %d, want %d; still on the alternate screen: %v\n%s", term.code, want, term.emulator.IsAltScreen(), term.screen())
	}
}

func (term *terminal) quit() {
	term.t.Helper()
	term.press("q").exits(0)
}
