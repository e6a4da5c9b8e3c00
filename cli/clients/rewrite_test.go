package clients

import (
	"os"
	"path/filepath"
	"testing"
)

func TestARewriteKeepsTheEncoding(t *testing.T) {
	for before, after := range map[string]string{
		"é\xe9": "é\xe9!", "\ufeffé": "\ufeffé!", "\xff\xfe\xe9\x00": "\xff\xfe\xe9\x00!\x00", "\xfe\xff\x00\xe9": "\xfe\xff\x00\xe9\x00!",
		"\xff\xfe\xe9\x00\x00\xd8": "\xff\xfe\xe9\x00\x00\xd8", // It is damaged, and left alone.
	} {
		path := filepath.Join(t.TempDir(), "settings.json")
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Rewrite(path, func(text []byte) ([]byte, error) {
			if string(text[:2]) != "é" {
				t.Errorf("%q was read as %q", before, text)
			}
			return append(text, '!'), nil
		})
		if got, _ := os.ReadFile(path); string(got) != after || (err != nil) != (before == after) {
			t.Errorf("%q became %q (%v)", before, got, err)
		}
	}
}
