//go:build unix

package endtoend_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// prefers writes the person's settings.
func (w *workspace) prefers(text string) *workspace {
	w.write("../docket/config.toml", text)
	return w
}

func (o terminalOptions) with(env ...string) terminalOptions {
	o.env = env
	return o
}

// fake puts a program first on the PATH that writes its arguments, a line each, to
// a file, and then runs a script. It returns the setting and that file's name.
func (w *workspace) fake(name, script string) (path, calls string) {
	calls = "../" + name + ".calls"
	w.write("../bin/"+name, "#!/bin/sh\nprintf '%s\\n' \"$@\" >>'"+w.path(calls)+"'\n"+script+"\n")
	w.check(os.Chmod(w.path("../bin/"+name), 0o755))
	return "PATH=" + w.path("../bin") + string(filepath.ListSeparator) + os.Getenv("PATH"), calls
}

func TestEverythingFollowsARebinding(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t).prefers("[keys]\napprove = [\"F2\", \"y\"]\nreject = []\ntabs = [\"!\", \"@\"]\n")
	term := w.open(wide).sees("Budget: 1205", "F2 approve", "[! Queue 1]", "@ History").loses("r reject")
	term.press("a").sees("No command is on that key")
	term.press("@").sees("[@ History]").press("!").sees("[! Queue")
	term.press("?").sees("F2 y         Approve").press(esc).loses("Decide")
	term.press("pappr").sees("F2 y").press(esc).loses("Commands")
	// An action with no key is still in the palette, and so is one whose key was taken.
	term.press("preject" + enter).sees("Reject e1").press(esc).loses("Reject e1")
	term.press("pcopy" + enter).sees("Sent to the clipboard")
	term.press("y").sees("This writes 1 file").confirm().sees("Approved e1").quit()
}

func TestAMistakeInTheSettingsNamesItsLine(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t).prefers("theme = \"high-contrst\"\n\n[keys]\napprove = \"A\"\naprove = \"B\"\n")
	term := w.open(narrow).sees("line 1", "high-contrast?", "line 5", "Did you mean approve?")
	term.press(enter).loses("line 1").sees("Raise the budget").press(enter).sees("a approve").quit()
	w.open(narrow, "list").sees("Raise the budget").exits(0)
}

func TestThemesComeFromTheSettingsOrThePalette(t *testing.T) {
	t.Parallel()
	const green, blue, own = "38;2;111;221;139", "38;2;108;182;255", "38;2;0;0;255"
	w := stagedPlan(t).prefers("theme = \"colour-blind\"\n[colours]\naccent = \"#00f\"\n")
	term := w.open(wide).sees("Budget: 1205")
	if output := term.output(); strings.Contains(output, green) || !strings.Contains(output, blue) || !strings.Contains(output, own) {
		t.Errorf("the colours are not those chosen: %q", output)
	}
	term.press("pstandard"+enter).sees(`theme = "standard"`).until("turn green", func(string) bool { return strings.Contains(term.output(), green) }).quit()
	printed := w.open(wide.with("DOCKET_THEME=dark"), "diff", "e1")
	printed.exits(0)
	contains(t, printed.output(), blue)
}

func TestASCIIKeepsEveryByteToASCII(t *testing.T) {
	t.Parallel()
	w := newFolder(t, nil)
	w.run(0, "demo", ".", "--no-tui")
	w.run(0, "stage", "-m", "Prices", w.put("prices.txt", "café €5 中\n"))
	check := func(term *terminal) {
		t.Helper()
		term.exits(0)
		if found := regexp.MustCompile(`.{0,40}[^\x00-\x7f]`).FindString(term.output()); found != "" {
			t.Errorf("not ASCII: %q", found)
		}
		if found := regexp.MustCompile(`.{0,40}<U\+[0-3]...>`).FindString(term.output()); found != "" {
			t.Errorf("a sign has no stand-in: %q", found)
		}
	}
	const spelled = "caf<e'> <EUR>5 <U+4E2D>"
	term := w.open(wide.with("LC_ALL=C")).sees("+---", "Prices")
	// Each item in turn, once it has loaded.
	for !strings.Contains(term.screen(), "This is the end") {
		term.loses("Comparing").press("j").settles()
	}
	for _, key := range []string{"2", "3", "4", "5", "1", "?G" + esc, "p" + esc} {
		term.press(key).settles()
	}
	check(term.press("g/Prices" + enter).sees(spelled).press("q"))

	for _, args := range [][]string{{"list"}, {"show", "e1"}, {"diff", "e3"}, {"diff", "e4"}, {"log"}, {"read", "prices.txt", "--json"}, {"--help"}} {
		w.write("prices.txt", "café €5 中\n")
		check(w.open(wide.with("LC_ALL=de_DE.ISO-8859-1"), args...))
	}
	w.open(narrow.with("LC_ALL=C"), "read", "thé.txt").sees("no file th<e'>.txt").exits(1)
	check(w.open(narrow.with("TERM=vt100"), "read", "prices.txt").sees(spelled))
	check(w.prefers("ascii = true").open(narrow, "read", "prices.txt").sees(spelled))
	contains(t, w.run(0, "read", "prices.txt"), "café €5 中") // A pipe gets the text itself.
	// So does the page of an export.
	w.open(narrow, "export", w.json(0, "stage", "-m", "Thé", w.put("tea.txt", "€2\n")).field("id"), "--out", "../tea.zip").exits(0)
	contains(t, w.entries("../tea.zip")["report.html"], "<h1>Thé</h1>", "€2")
	w.prefers("ascii = false").open(narrow.with("LC_ALL=C"), "read", "prices.txt").sees("café").exits(0)
}

func (term *terminal) rings(times int) *terminal {
	term.t.Helper()
	return term.until("ring", func(string) bool { return strings.Count(term.output(), "\a") == times })
}

func TestAnArrivalRingsTheBell(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	term := w.open(narrow).sees("Raise the budget")
	quiet := w.prefers(`notify = "off"`).open(narrow).sees("Raise the budget")
	w.run(0, "stage", "-m", "Something else", w.put("other.txt", "x\n"))
	term.rings(1).quit()
	quiet.sees("Something else").settles().rings(0).quit()
}

func TestADesktopNoticeHasOnlyWhatArrived(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t).prefers(`notify = "both"`)
	// They fail, so that the screen shows when they have run.
	path, calls := w.fake("notify-send", "exit 1")
	w.fake("osascript", "exec notify-send \"$@\"")
	term := w.open(narrow.with(path, "TERM_PROGRAM=")).sees("Raise the budget")
	own := w.open(narrow.with(path, "TERM_PROGRAM=WezTerm", "TMUX=", "STY=")).sees("Raise the budget")
	w.run(0, "stage", "-m", "New\x1b\\ terms", w.put("other.txt", "x\n"), "--as", "counsel")
	term.sees("No desktop notice can be shown").rings(1).quit()
	contains(t, w.read(calls), "Docket: desk\ne2 from counsel: New‹ESC›")
	own.until("ask for a notice", func(string) bool {
		return strings.Contains(own.output(), "\x1b]9;Docket: desk: e2 from counsel: New‹ESC›\\ terms\x1b\\")
	}).quit()
}
