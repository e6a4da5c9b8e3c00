package themes

// Over returns the colour of a marker in this ink that stands out on one of a
// document's own colours, whatever the terminal's background.
func (i Ink) Over(ground Color) Color {
	const middle = 140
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
	if ground.Luma() >= middle {
		return onLight
	}
	return onDark
}
