package themes

import (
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
	// Known is set if the environment says, and Chosen if the person did, with DOCKET_THEME.
	Known, Chosen bool
}

// BackgroundOf reads the background from the environment, and else guesses dark.
func BackgroundOf(environ []string) Background {
	if choice := lookup(environ, "DOCKET_THEME"); choice == "dark" || choice == "light" {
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

func lookup(environ []string, name string) string {
	for _, entry := range environ {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}
