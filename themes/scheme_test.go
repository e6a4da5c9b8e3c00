package themes

import (
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
)

func TestHighContrastIsSevenToOne(t *testing.T) {
	for darkBackground, plain := range map[bool]string{true: "#1e1e1e", false: "#ffffff"} {
		p := Scheme{Name: HighContrast}.palette(darkBackground)
		p.papers[Plain].rgb = plain
		for paper := range paperCount {
			for ink, s := range p.inks {
				if p.inksOn[paper].rgb != "" {
					s = p.inksOn[paper]
				}
				a, b := luminance(t, s.rgb)+0.05, luminance(t, p.papers[paper].rgb)+0.05
				if contrast := max(a, b) / min(a, b); contrast < 7 {
					t.Errorf("on %s, ink %d on paper %d has a contrast of %.1f", plain, ink, paper, contrast)
				}
			}
		}
	}
}

// leastApart is how far apart additions and removals look to whoever tells them apart worst.
func leastApart(p palette) float64 {
	// Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia, in linear RGB.
	sights := [][9]float64{
		{0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998},
		{0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881},
		{1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900},
	}
	least := 1.0
	for _, m := range sights {
		see := func(s depthColors) colorful.Color {
			c, _ := colorful.Hex(s.rgb)
			r, g, b := c.LinearRgb()
			return colorful.LinearRgb(m[0]*r+m[1]*g+m[2]*b, m[3]*r+m[4]*g+m[5]*b, m[6]*r+m[7]*g+m[8]*b).Clamped()
		}
		for _, pair := range [][2]depthColors{{p.inks[Added], p.inks[Removed]}, {p.inks[Good], p.inks[Warning]}, {p.papers[AddedWord], p.papers[RemovedWord]}} {
			least = min(least, see(pair[0]).DistanceLab(see(pair[1])))
		}
	}
	return least
}

func TestColourBlindKeepsAddedAndRemovedApart(t *testing.T) {
	const plainly = 0.4
	for _, darkBackground := range []bool{true, false} {
		if ours, standard := leastApart(Scheme{Name: ColorBlind}.palette(darkBackground)), leastApart(Scheme{}.palette(darkBackground)); ours < plainly || standard >= plainly {
			t.Errorf("dark %v: they are %.2f apart, and %.2f in the standard theme", darkBackground, ours, standard)
		}
	}
	white := Color{255, 255, 255}
	marker := Style{Ink: Added, Paint: Paint{PaintText, Added.Over(white), white}}
	if got := start(Scheme{Name: ColorBlind}.Theme(true, TrueColor), marker); !strings.Contains(got, "38;2;5;80;174") {
		t.Errorf("a new shape on a white slide is marked with %q", got)
	}
}

func TestUnicodeFollowsTheLocaleAndTheTerminal(t *testing.T) {
	for environ, want := range map[string]bool{
		"": true, "LANG=en_GB.UTF-8": true, "LC_CTYPE=C.utf8 LANG=C": true, "LC_ALL= LANG=C.UTF-8": true,
		"LANG=C": false, "LC_ALL=POSIX LANG=en_GB.UTF-8": false, "LANG=ja_JP.eucJP": false, "TERM=vt220-8 LANG=C.UTF-8": false,
	} {
		if Unicode(strings.Fields(environ)) != want {
			t.Errorf("%q: want %v", environ, want)
		}
	}
}
