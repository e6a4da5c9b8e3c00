package symbolfont

import "testing"

func TestTextIsReadAsItIsDrawn(t *testing.T) {
	for _, c := range [][3]string{
		{"Symbol", "5 mW \uf0b3 D", "5 μΩ ≥ Δ"}, {"ABCDEF+SymbolMT", "\uf0b1", "±"}, {"Symbol", "α–\t", "α–\t"},
		{"Wingdings-Regular", "JLüûþ\uf0a8Ÿ", "☺☹✓✗☑☐•"}, {"wingdings 2", "PR\uf0a3", "✓☑□"}, {"Wingdings 3", "pq", "▲▼"},
		{"Webdings", "a", "✔"}, {"Zapf Dingbats", "48", "✔✘"}, {"Segoe UI Symbol", "m", "m"},
	} {
		if got := Named(c[0]).Decode(c[1]); got != c[2] {
			t.Errorf("%q in %s reads %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestEverySignCanBeWrittenBack(t *testing.T) {
	for name, f := range fonts() {
		if len(f.signs) != 0x100-firstCode {
			t.Fatalf("%s has %d codes", name, len(f.signs))
		}
		for _, sign := range f.signs {
			if stored, ok := f.Encode(string(sign)); ok != (sign != '\ufffd') || ok && f.Decode(stored) != string(sign) {
				t.Errorf("%s stores %c as %q", name, sign, stored)
			}
		}
	}
	if _, ok := Named("Symbol").Encode("mg"); ok {
		t.Error("Symbol has no Latin letters")
	}
}

func TestAnInsertedSymbol(t *testing.T) {
	for got, want := range map[string]string{
		Sign("Wingdings 2", 0x54): "☒", Sign("Arial", 0x2265): "≥", Sign("Marlett", 0x61): "[Marlett F061]", Sign("Symbol", 0x85): "[Symbol F085]",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
