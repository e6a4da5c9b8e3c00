package themes

// Over returns the colour of a marker in this ink that stands out on one of a
// document's own colours, whatever the terminal's background.
func (i Ink) Over(background Color) Color {
	onLight, onDark := Color{10, 88, 202}, Color{122, 183, 255}
	switch i {
	case Added:
		onLight, onDark = Color{0, 140, 50}, Color{111, 235, 139}
	case Removed, Danger:
		onLight, onDark = Color{215, 25, 40}, Color{255, 143, 135}
	case Changed, Warning:
		onLight, onDark = Color{222, 110, 0}, Color{255, 208, 80}
	case Derived:
		onLight, onDark = Color{0, 130, 150}, Color{127, 222, 230}
	case Text:
		onLight, onDark = Color{20, 20, 20}, Color{245, 245, 245}
	case Muted, Border:
		onLight, onDark = Color{140, 146, 156}, Color{170, 176, 186}
	}
	if background.light() {
		return onLight
	}
	return onDark
}

func (c Color) light() bool { return c.Luma() >= 140 }

// marker returns the colour of painted text. Where that is a marker of change, the
// colour-blind scheme has its own.
func (t *Theme) marker(ink Ink, p Paint) Color {
	if t.scheme.Name != ColorBlind || ink != Added && ink != Removed && ink != Changed || p.Fore != ink.Over(p.Back) {
		return p.Fore
	}
	color, _ := ParseColor(t.scheme.palette(!p.Back.light()).inks[ink].rgb)
	return color
}
