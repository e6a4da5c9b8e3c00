package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"docket/keymap"
	"docket/themes"
)

func TestAMistakeNamesItsLineAndLeavesTheDefaults(t *testing.T) {
	for text, want := range map[string]string{
		"theme = high-contrast":                       "line 1: ",
		"notify = \"off\"\nthem = \"dark\"":           `line 2: unknown key "them". Did you mean theme?`,
		"\ntheme = \"neon\"":                          `line 2: "neon" is not a theme. Choose from: colour-blind, high-contrast, standard`,
		"theme = 3":                                   "line 1: theme should be text",
		"ascii = \"yes\"":                             "line 1: ascii should be true or false",
		"notify = \"email\"":                          "Choose from: bell, both, desktop, off",
		"[colours]\nadded = \"green\"":                `line 2: "green" is not a colour`,
		"[colors]\naded = \"#0f0\"":                   "Did you mean added?",
		"keys = 1":                                    "line 1: keys should be a table",
		"[keys]\nA = \"approve\"":                     "line 2: \"A\" is not an action. The action comes first",
		"[keys]\nup = \"k\"\ntheme = \"light\"":       `line 3: "light" is a theme, not a key. Move this line above [keys]`,
		"[keys]\nnotify = \"off\"":                    "Move this line above [keys]",
		"[keys]\napprove = \"ok\"":                    `line 2: "ok" is not a key`,
		"[keys]\napprove = \"\"":                      `line 2: "" is not a key`,
		"[keys]\napprove = 1":                         "line 2: approve should be text",
		"[keys]\napprove = \"alt+a\"":                 "Alt",
		"[keys]\napprove = \"ctrl+m\"":                "as Enter",
		"[keys]\napprove = \"enter\"":                 `line 2: Enter is always "enter"`,
		"[keys]\nreject = \"z\"\napprove = [\"z\"]":   `line 3: z is already the key of "reject"`,
		"[keys]\nsort = \"p\"\nup = \"ctrl+p\"":       "line 3: this leaves the command palette with no key",
		"[keys]\napprove = \"A\"\napprove = \"B\"":    "line 3: ",
		"theme = \"dark\"\n[keys]\napprove = “A”\n\n": "line 3: ",
	} {
		got, mistakes := Parse([]byte(text))
		if len(mistakes) != 1 || !strings.Contains(mistakes[0], want) || strings.Contains(mistakes[0], "rule") {
			t.Errorf("%q gave %q, want %q", text, mistakes, want)
		}
		if !reflect.DeepEqual(got, Settings{}) {
			t.Errorf("%q left %+v", text, got)
		}
	}
}

func TestTheFileIsReadHoweverItWasSaved(t *testing.T) {
	const text = "theme = \"Color Blind\"\nbackground = 'light'\n[keys]\ndown = [\"Ctrl-N\", \"ö\"]\napprove = \"shift+a\"\nseen = \" \"\n"
	want := Settings{Scheme: themes.Scheme{Name: themes.ColorBlind}, Background: "light",
		Keys: keymap.Layout{Keys: map[keymap.Action][]string{keymap.Down: {"ctrl+n", "ö"}, keymap.Approve: {"A"}, keymap.Seen: {"space"}}}}
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, data := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.TrimSpace(text), string(wide)} {
		if got, mistakes := Parse([]byte(data)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v and %q", data, got, mistakes)
		}
	}
}

func TestTheEnvironmentWins(t *testing.T) {
	home := t.TempDir()
	environ := []string{"XDG_CONFIG_HOME=" + home}
	if s, mistakes := Load(environ); mistakes != nil || s.Path != filepath.Join(home, "docket", "config.toml") {
		t.Fatalf("with no file: %+v, %q", s, mistakes)
	} else if err := os.MkdirAll(s.Path, 0o777); err != nil {
		t.Fatal(err)
	}
	s, mistakes := Load(environ)
	if len(mistakes) != 1 || !strings.Contains(mistakes[0], "cannot be read") {
		t.Errorf("with a folder in its place: %q", mistakes)
	}
	_ = os.Remove(s.Path)
	_ = os.WriteFile(s.Path, []byte("theme = \"colour-blind\"\nascii = true"), 0o666)
	if s, _ = Load(append(environ, "DOCKET_THEME=high-contrast,light", "DOCKET_ASCII=0")); s.Scheme.Name != themes.HighContrast || s.Background != "light" || s.Scheme.ASCII {
		t.Errorf("got %+v", s)
	}
}

func TestWhereTheFileIs(t *testing.T) {
	home := t.TempDir()
	env := map[string]string{"HOME": home, "APPDATA": filepath.Join(home, "Roaming"), "XDG_CONFIG_HOME": "relative"}
	for system, folder := range map[string]string{"linux": ".config", "darwin": "Library/Application Support", "windows": "Roaming"} {
		if got, want := pathOf(func(name string) string { return env[name] }, system), filepath.Join(home, folder, "docket", "config.toml"); got != want {
			t.Errorf("on %s it is %s, want %s", system, got, want)
		}
	}
}

func TestTheManualsExampleLoads(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	s, mistakes := Parse(regexp.MustCompile("(?s)```toml(.*?)```").FindSubmatch(page)[1])
	if mistakes != nil || len(s.Keys.Keys) == 0 {
		t.Errorf("got %+v and %q", s, mistakes)
	}
	for _, name := range append(themes.Roles(), themes.Names()...) {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("the page does not have %s", name)
		}
	}
}
