package tui

import (
	"cmp"
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"
)

func (t Terminal) helpLines(width int) []styled.Line {
	const keyCells = 13
	marks := styled.Join(
		kit.Marked("~", themes.Changed, "changed  "), kit.Marked("+", themes.Added, "added  "), kit.Marked("-", themes.Removed, "removed  "),
		kit.Marked("→", themes.Derived, "moved  "), kit.Marked("≈", themes.Derived, "follows from other changes  "),
		kit.Marked("!", themes.Warning, "needs attention  "), kit.Marked("?", themes.Warning, "not compared  "), kit.Marked("●", themes.Accent, "comment  "),
		kit.Marked("■", themes.Good, "picked  "), kit.Marked("↳", themes.Derived, "waits for an edit above  "),
		kit.Marked("°", themes.Warning, "a hidden row or column  "), kit.Marked("◐", themes.Accent, "only since an earlier revision"))
	var lines []styled.Line
	for _, group := range keymap.Groups() {
		var rows []styled.Line
		for _, binding := range group.Bindings {
			keys := styled.New(strings.Join(binding.Labels(), " "), themes.Accent.Bold()).Fit(min(keyCells, width/2))
			rows = append(rows, kit.WrapTextBeside(keys, binding.Help, width)...)
		}
		lines = append(lines, kit.Section(group.Title, rows)...)
	}
	own := styled.Paragraphs("Keys, theme and notices are set in "+cmp.Or(t.Settings.Path, "docket/config.toml"), themes.Style{}, width)
	return slices.Concat(lines[1:], kit.Section("Marks", marks.Wrap(width)), kit.Section("Your settings", own))
}

// mistakeLines say what is wrong in the person's settings.
func (t Terminal) mistakeLines(width int) []styled.Line {
	var lines []styled.Line
	for _, mistake := range t.Mistakes {
		lines = append(lines, kit.WrapTextBeside(styled.New("! ", themes.Warning.Bold()), mistake, width)...)
	}
	return append(lines, styled.Paragraphs("\nThe standard keys and colours are in use until this file is mended:\n"+t.Settings.Path, themes.Style{}, width)...)
}
