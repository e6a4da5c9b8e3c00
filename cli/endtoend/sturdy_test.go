//go:build unix

package endtoend_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"docket/keymap"
	"docket/tui/kit"
)

const (
	ctrlC = "\x03"
	ctrlL = "\x0c"
	ctrlZ = "\x1a"
)

// wholeFrame matches a cleared screen and the frame after it, which ends with the cursor on the last row.
var wholeFrame = regexp.MustCompile(`(?s)\x1b\[2J.*\x1b\[\d+;\d*H`)

// redrawn asks for a redraw, and reports true once it has come: every key before it has then
// been taken. It reports false if the process ended first.
func (term *terminal) redrawn() bool {
	term.t.Helper()
	from, deadline := len(term.output()), time.After(patience)
	// Keys that are typed as an editor starts may be lost.
	again := time.NewTicker(time.Second)
	defer again.Stop()
	for _, _ = term.pty.WriteString(ctrlL); ; {
		if wholeFrame.MatchString(term.output()[from:]) {
			return true
		}
		select {
		case <-term.drawn:
		case <-again.C:
			_, _ = term.pty.WriteString(ctrlL)
		case <-term.ended:
			return false
		case <-deadline:
			term.t.Fatalf("the screen hangs:\n%s", term.screen())
		}
	}
}

func (term *terminal) settles() *terminal {
	term.t.Helper()
	if !term.redrawn() {
		term.t.Fatalf("docket ended with exit %d:\n%s", term.code, term.screen())
	}
	return term
}

// restored requires that the last word on each mode is the one that a shell expects.
func (term *terminal) restored() {
	term.t.Helper()
	output := term.output()
	for mode, want := range map[string]byte{"1049": 'l', "1002": 'l', "1006": 'l', "2004": 'l', "25": 'h', "7": 'h'} {
		on, off := strings.LastIndex(output, "\x1b[?"+mode+"h"), strings.LastIndex(output, "\x1b[?"+mode+"l")
		if on < 0 || (on > off) != (want == 'h') {
			term.t.Errorf("mode %s is not left as %c", mode, want)
		}
	}
}

// hasMouse waits until the terminal is asked for clicks, which a shell or an editor ends.
func (term *terminal) hasMouse() *terminal {
	term.t.Helper()
	return term.until("take the mouse", func(string) bool {
		return strings.LastIndex(term.output(), "\x1b[?1002h") > strings.LastIndex(term.output(), "\x1b[?1002l")
	})
}

// inShell runs a script with job control, as a person's shell has. It can call modes to
// learn whether the terminal's settings are as they were.
func (w *workspace) inShell(script string) *terminal {
	w.t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		w.t.Skip("this needs bash")
	}
	command := w.command()
	shell := exec.Command("bash", "-c", `was=$(stty -g); modes() { [ "$(stty -g)" = "$was" ] && echo "$1: as found" || echo "$1: spoilt"; }; `+script)
	shell.Dir, shell.Env = command.Dir, command.Env
	return startTerminal(w.t, shell, wide)
}

const withPid = `sh -c 'echo $$ >../pid; exec docket'`

func (w *workspace) signal(s syscall.Signal) {
	w.t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(w.read("../pid")))
	w.check(err)
	w.check(syscall.Kill(pid, s))
}

func TestASignalRestoresTheTerminalAndKeepsTheNote(t *testing.T) {
	t.Parallel()
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		w := stagedPlan(t)
		term := w.inShell(withPid + `; modes "exit $?"`).sees("Budget: 1205").press("sHalf a thought").sees("Half a thought")
		w.signal(s)
		term.sees("exit 0: as found").exits(0)
		term.restored()
		w.open(wide).sees("Budget: 1205").press("s").sees("Half a thought").press(ctrlC).exits(0)
	}
}

func TestSuspendingGivesTheTerminalBack(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.inShell("set -m; " + withPid + `; modes first; read; fg; modes second; read; fg; modes last`).sees("Budget: 1205")
	term.press("sA note").sees("A note").press(ctrlZ).sees("first: as found").restored()
	term.resize(120, 30).press(enter).sees("Budget: 1205", "A note", "Esc cancel").press(esc).loses("A note")
	term.hasMouse()
	w.signal(syscall.SIGTSTP)
	term.sees("second: as found").restored()
	term.press(enter).sees("Budget: 1205").press("q").sees("last: as found").exits(0)

	// With no shell to come back from, it would stop for good.
	w.open(wide).sees("Budget: 1205").press(ctrlZ).sees("No shell is here").quit()
}

func TestAScreenThatWasStoppedFromOutsideTakesTheTerminalAgain(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.inShell("set -m; " + withPid + `; stty "$was"; printf '\033[?1049l\033[?1002lstopped'; read; fg; modes last`).sees("Budget: 1205")
	w.signal(syscall.SIGSTOP)
	term.sees("stopped").press(enter).sees("Budget: 1205").hasMouse().press("q").sees("last: as found").exits(0)
}

func TestAnEditorGetsTheTerminalAsItWas(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	w.fake("editor", `[ "$(stty -g)" = "$WAS" ] && echo "editor: as found"; read line; echo "$line" >>"$1"`)
	term := w.inShell(`WAS=$was VISUAL=../bin/editor docket; modes last`).sees("Budget: 1205").pressAlone("e").sees("editor: as found")
	term.restored()
	term.press("Signed: Rita"+enter).sees("e1 rev 2", "Signed: Rita").hasMouse().press("q").sees("last: as found").exits(0)
}

// randomKey is mostly a key with a command, and else text, a click, a paste or noise.
func randomKey(random *rand.Rand, width, height int) string {
	named := map[string]string{
		"space": " ", "enter": enter, "esc": esc, "tab": tab, "shift+tab": "\x1b[Z", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
		"home": "\x1b[H", "end": "\x1b[F", "pgup": "\x1b[5~", "pgdown": "\x1b[6~", "ctrl+d": "\x04", "ctrl+u": "\x15", "ctrl+p": "\x10",
	}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	switch n := random.IntN(20); {
	case n < 5:
		return pick(enter, esc, esc, tab, "j", "1")
	case n == 5:
		return fmt.Sprintf("\x1b[<%s;%d;%dM", pick("0", "0", "64", "65"), 1+random.IntN(width+1), 1+random.IntN(height+1))
	case n == 6:
		return pick("中", "e\u0301", "🙂", "\x7f", "\x17", "\x00", "\xff", "\x1b[99~", "\x1b[200~a\tb\n\u202e\x1b[201~", "C7", "is:", "2", "3", "4", "5")
	}
	var keys []string
	for _, group := range keymap.Defaults() {
		for _, binding := range group.Bindings {
			if key := pick(binding.Keys...); binding.Action != keymap.Quit && (len(key) == 1 || named[key] != "") {
				keys = append(keys, key)
			}
		}
	}
	key := pick(keys...)
	if len(key) > 1 {
		return named[key]
	}
	return key
}

// TEST_KEY_SEEDS asks for more seeds than the few that keep the test quick.
func TestAnyKeysAtAnySize(t *testing.T) {
	t.Parallel()
	seeds, _ := strconv.Atoi(os.Getenv("TEST_KEY_SEEDS"))
	for seed := range max(3, seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := newFolder(t, nil)
			w.run(0, "demo", ".", "--no-tui")
			env, _ := w.fakeOpener("")
			options := narrow.with(append(env, "VISUAL=true", "TMPDIR="+t.TempDir(), fmt.Sprint("DOCKET_ASCII=", seed%3/2))...)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			term := w.open(options).sees("EDITS")
			for range 40 {
				size := [][2]int{{20, 5}, {20 + random.IntN(20), 5 + random.IntN(6)}, {80, 24}, {20 + random.IntN(160), 5 + random.IntN(45)}}[random.IntN(4)]
				var keys strings.Builder
				for range 15 {
					keys.WriteString(randomKey(random, size[0], size[1]))
				}
				_, _ = term.resize(size[0], size[1]).pty.WriteString(keys.String())
				if !term.redrawn() {
					if term.code != 0 {
						t.Fatalf("exit %d after %q at %v:\n%s", term.code, keys.String(), size, term.output()[max(0, len(term.output())-6000):])
					}
					term = w.open(options).sees("docket") // The palette has Quit.
					continue
				}
				if strings.Contains(strings.ToLower(term.screen()), strings.ToLower(kit.PanicPrefix)) {
					t.Fatalf("after %q at %v:\n%s", keys.String(), size, term.screen())
				}
				term.until("fill its rows", func(screen string) bool {
					rows := strings.Split(screen, "\n")
					return len(rows) >= size[1] && strings.Contains(rows[0], "docket") && strings.TrimSpace(rows[size[1]-1]) != ""
				})
			}
			term.press(ctrlC).exits(0)
			term.restored()
			w.run(0, "list", "--all")
		})
	}
}

func TestAClickLandsOnWhatTheKeysBeforeItBrought(t *testing.T) {
	t.Parallel()
	w := newFolder(t, nil)
	w.run(0, "demo", ".", "--no-tui")
	// The second sheet is shorter, and is clicked before a frame has shown it.
	w.open(narrow).sees("EDITS").press(enter).sees("Laptops").press("l>\x1b[<0;20;15M").sees("[Summary").quit()
}

func TestALateAnswerOfTheTerminalIsNotTakenForKeys(t *testing.T) {
	t.Parallel()
	const answer = "\x1b]11;rgb:0000/0000/0000\x1b\\"
	term := stagedPlan(t).open(wide).sees("Budget: 1205").press(answer + answer).settles()
	contains(t, term.screen(), "[1 Queue 1]", "Budget: 1205", "a approve")
	term.quit()
}
