package cli

import (
	"os"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/settings"
)

// outputIsTerminal reports whether the output goes to a terminal, if only through git's pager.
func (a *app) outputIsTerminal() bool { return terminal(a.Out) || a.gitPagerWidth() != 0 }

// loadSettings takes the person's settings. They never touch what goes to a pipe or
// a file, which programs read.
func (a *app) loadSettings() {
	if a.outputIsTerminal() {
		environ := a.Environ
		if a.call != nil {
			environ = os.Environ() // A box does not choose the file that is read.
		}
		a.settings, a.mistakes = settings.Load(environ)
		styled.UseASCII(a.settings.Scheme.ASCII)
		keymap.Use(a.settings.Keys)
	}
}

// theme styles printed text. It never asks the terminal anything: when the
// background is not known it uses the terminal's own sixteen colours, which suit it.
func (a *app) theme() *themes.Theme {
	look := a.settings.Scheme
	background, depth := themes.BackgroundOf(a.settings.Background, a.Environ), themes.DepthOf(a.Environ)
	switch {
	case !a.outputIsTerminal() || depth == themes.Mono:
		return look.Theme(true, themes.None)
	case !background.Known && look.Name == themes.HighContrast:
		return look.Theme(true, themes.Mono) // The terminal's own ink is the one that is sure to stand out.
	case !background.Known:
		return look.Theme(false, themes.Colors16)
	}
	return look.Theme(background.Dark, depth)
}
