package tui

import "testing"

func TestKeysThatAreReadTogetherAreKnown(t *testing.T) {
	for input, want := range map[string]bool{
		"a": false, "\r": false, "中": false, "\x1b": false, "\x1bOQ": false, "\x1b[15~": false,
		"a\r": true, "\r\n": true, "\x1b\r": true, "\x1b[Ba\r": true, "\x1b[200~why\x1b[201~\r": true,
	} {
		if got := severalKeys([]byte(input)); got != want {
			t.Errorf("%q: got %v", input, got)
		}
	}
}
