package themes

import (
	"io"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// newRenderer returns one that never looks at the terminal: a theme's colours already suit its depth.
func newRenderer(depth Depth) *lipgloss.Renderer {
	profile := termenv.TrueColor
	if depth == None {
		profile = termenv.Ascii
	}
	renderer := lipgloss.NewRenderer(io.Discard, termenv.WithProfile(profile))
	renderer.SetColorProfile(profile)
	return renderer
}

// NewStyle returns an empty lipgloss style, to be given the theme's colours.
func (t *Theme) NewStyle() lipgloss.Style { return t.renderer.NewStyle() }

// Color returns a role's colour, as lipgloss takes it.
func (t *Theme) Color(role Ink) lipgloss.TerminalColor {
	if t.colors[role] == "" {
		return lipgloss.NoColor{}
	}
	return lipgloss.Color(t.colors[role])
}
