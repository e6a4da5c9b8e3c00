// Package settings reads the person's own choices of keys, colours and notices,
// from docket/config.toml in the user's config folder.
package settings

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"docket/core/tomlfile"
	"docket/keymap"
	"docket/themes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Settings are a person's choices. The zero value is the defaults.
type Settings struct {
	// Path is where the file is, or would be.
	Path   string
	Scheme themes.Scheme
	// Background is "dark", "light", or "" to follow the terminal.
	Background string
	Keys       keymap.Layout
	// Notify is how an arrival is told; "" is Bell.
	Notify string

	// ascii is nil to follow the locale.
	ascii *bool
}

// The ways to tell of an arrival.
const (
	Bell    = "bell"
	Desktop = "desktop"
	Both    = "both"
	Off     = "off"
)

// Load returns the settings of the file and of the environment, which wins. If the
// file has mistakes, it returns them, and none of the file is used.
func Load(environ []string) (s Settings, mistakes []string) {
	getenv := func(name string) string {
		for _, entry := range slices.Backward(environ) {
			if value, ok := strings.CutPrefix(entry, name+"="); ok {
				return value
			}
		}
		return ""
	}
	path := pathOf(getenv, runtime.GOOS)
	if data, err := os.ReadFile(path); err == nil {
		s, mistakes = Parse(data)
	} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		mistakes = []string{"It cannot be read: " + cmp.Or(errors.Unwrap(err), err).Error()}
	}
	s.Path = path
	for _, word := range strings.FieldsFunc(getenv("DOCKET_THEME"), func(r rune) bool { return r == ',' || r == ' ' }) {
		s.chooseTheme(word)
	}
	ascii := !themes.Unicode(environ)
	if forced := getenv("DOCKET_ASCII"); forced != "" {
		ascii = forced != "0" && forced != "false"
	} else if s.ascii != nil {
		ascii = *s.ascii
	}
	s.Scheme.ASCII, s.Keys.ASCII = ascii, ascii
	return s, mistakes
}

// pathOf follows os.UserConfigDir. On every system XDG_CONFIG_HOME wins, and so
// does a file in ~/.config, where people keep the settings of terminal programs.
func pathOf(getenv func(string) string, system string) string {
	in := func(base string, dirs ...string) string {
		if !filepath.IsAbs(base) {
			return "" // Never the current folder, which an agent may write in.
		}
		return filepath.Join(base, filepath.Join(dirs...), "docket", "config.toml")
	}
	dotted := in(getenv("HOME"), ".config")
	native := map[string]string{"darwin": in(getenv("HOME"), "Library", "Application Support"), "windows": in(cmp.Or(getenv("APPDATA"), getenv("AppData")))}[system]
	if native != "" {
		if _, err := os.Stat(dotted); err == nil {
			native = ""
		}
	}
	return cmp.Or(in(getenv("XDG_CONFIG_HOME")), native, dotted)
}

// Parse reads the file. With any mistake it returns the defaults.
func Parse(data []byte) (s Settings, mistakes []string) {
	// Notepad and PowerShell write byte order marks, and UTF-16.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	top, err := tomlfile.Parse("config.toml", bytes.TrimPrefix(data, []byte("\ufeff")))
	if err == nil {
		s.read(top)
		err = top.Err()
	}
	found, _ := errors.AsType[tomlfile.Mistakes](err)
	for _, m := range found {
		if top == nil && (strings.Contains(m.Suggestion, "[[rule]]") || strings.Contains(m.Suggestion, "condition")) {
			m.Suggestion = `Give each setting once, with its text in quotes, as in: theme = "high-contrast"`
		}
		mistakes = append(mistakes, m.Error())
	}
	if err != nil {
		return Settings{}, mistakes
	}
	return s, nil
}

func (s *Settings) read(top *tomlfile.Node) {
	top.Only("theme", "background", "ascii", "notify", "keys", "colours", "colors")
	if theme := top.Get("theme"); !s.chooseTheme(theme.Text()) {
		theme.Choice("a theme", themes.Names()...)
	}
	if background := top.Get("background"); background.Given() {
		s.Background = strings.TrimPrefix(background.Choice("a background", "auto", "dark", "light"), "auto")
	}
	if ascii := top.Get("ascii"); ascii.Given() && ascii.Raw != "auto" {
		s.ascii = new(ascii.Flag())
	}
	s.Notify = top.Get("notify").Choice("a way to notify", Bell, Desktop, Both, Off)
	s.readColors(top.Get("colours"))
	s.readColors(top.Get("colors"))
	s.Keys = readKeys(top.Get("keys"))
}

// chooseTheme takes the name of a scheme or of a background, and reports false for any other word.
func (s *Settings) chooseTheme(word string) bool {
	plain := strings.NewReplacer("-", "", "_", "", " ", "", "colour", "color").Replace(strings.ToLower(word))
	name := map[string]string{"default": themes.Standard, "standard": themes.Standard, "colorblind": themes.ColorBlind, "highcontrast": themes.HighContrast}[plain]
	switch {
	case name != "":
		s.Scheme.Name = name
	case plain == "dark", plain == "light":
		s.Background = plain
	default:
		return false
	}
	return true
}

func (s *Settings) readColors(table *tomlfile.Node) {
	table.Only(themes.Roles()...)
	for _, entry := range table.Entries() {
		color, ok := themes.ParseColor(entry.Text())
		if _, isText := entry.Raw.(string); isText && !ok {
			entry.Fail(`Write it as "#rrggbb", such as "#ff8800"`, "%q is not a colour", entry.Raw)
		}
		if s.Scheme.Own == nil {
			s.Scheme.Own = map[string]themes.Color{}
		}
		s.Scheme.Own[entry.Key] = color
	}
}
