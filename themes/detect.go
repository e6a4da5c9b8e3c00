package themes

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/muesli/termenv"
)

// DepthOf says from its environment how many colours a terminal has.
func DepthOf(environ []string) Depth {
	if lookup(environ, "NO_COLOR") != "" {
		return Mono
	}
	switch colorprofile.Env(environ) {
	case colorprofile.TrueColor:
		return TrueColor
	case colorprofile.ANSI256:
		return Colors256
	case colorprofile.ANSI:
		return Colors16
	}
	return Mono
}

// A Background is what is known of the terminal's background without asking it.
type Background struct {
	Dark bool
	// Known is set if the environment says, and Chosen if the person did.
	Known, Chosen bool
}

// BackgroundOf takes the person's choice, "dark" or "light", or else reads the
// environment, or else guesses dark.
func BackgroundOf(choice string, environ []string) Background {
	if choice == "dark" || choice == "light" {
		return Background{Dark: choice == "dark", Known: true, Chosen: true}
	}
	pair := lookup(environ, "COLORFGBG")
	if color, err := strconv.Atoi(pair[strings.LastIndexByte(pair, ';')+1:]); err == nil && color >= 0 && color < 16 {
		_, _, lightness := termenv.ConvertToRGB(termenv.ANSIColor(color)).Hsl()
		return Background{Dark: lightness <= 0.51, Known: true}
	}
	return Background{Dark: true}
}

// AskBackground is the query whose answer DarkAnswer reads.
const AskBackground = "\x1b]11;?\x1b\\"

// DarkAnswer reads a colour as a terminal reports it: "rgb:ffff/ffff/dddd".
func DarkAnswer(color string) (dark, ok bool) {
	_, channels, _ := strings.Cut(color, ":")
	parts := strings.Split(channels, "/")
	if len(parts) < 3 {
		return false, false
	}
	luma := 0.0
	for i, weight := range [...]float64{0.2126, 0.7152, 0.0722} {
		value, err := strconv.ParseUint(parts[i], 16, 16)
		if err != nil || len(parts[i]) > 4 {
			return false, false
		}
		luma += weight * float64(value) / float64(uint64(1)<<(4*len(parts[i]))-1)
	}
	return luma < 0.5, true
}

// Unicode says from its environment whether a terminal takes UTF-8. One with no
// locale at all, as in a container or on Windows, nearly always does.
func Unicode(environ []string) bool {
	model, _, _ := strings.Cut(lookup(environ, "TERM"), "-")
	if slices.Contains([]string{"vt52", "vt100", "vt102", "vt220", "vt320", "ansi", "cons25", "sun"}, model) {
		return false
	}
	locale := strings.ToLower(cmp.Or(lookup(environ, "LC_ALL"), lookup(environ, "LC_CTYPE"), lookup(environ, "LANG")))
	if runtime.GOOS == "darwin" && strings.Contains(locale, "_") && !strings.Contains(locale, ".") {
		return true // There a locale with no named encoding is UTF-8.
	}
	return locale == "" || strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
}

// lookup returns a variable's value. As in a process, the last one given counts.
func lookup(environ []string, name string) string {
	for _, entry := range slices.Backward(environ) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}
