package docxedit

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// keepSample writes a result and its base to the directory DOCKET_SAMPLES, if that is set, for a validator or an office program to check.
func keepSample(t testing.TB, base, result []byte) {
	t.Helper()
	dir := os.Getenv("DOCKET_SAMPLES")
	if dir == "" {
		return
	}
	name := filepath.Join(dir, fmt.Sprintf("%.6x", sha256.Sum256(result)))
	for suffix, data := range map[string][]byte{".base.docx": base, ".docx": result} {
		if err := os.WriteFile(name+suffix, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
