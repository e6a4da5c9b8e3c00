// Package corpus finds the optional folder of real files that some tests read.
// It is shared/corpus beside the checkout, or the folder that DOCKET_CORPUS names.
package corpus

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns a path inside the corpus. With no corpus the test is skipped, or under CI=true it fails.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("DOCKET_CORPUS")
	if dir == "" {
		_, here, _, _ := runtime.Caller(0)
		dir = filepath.Join(filepath.Dir(here), "..", "..", "..", "shared", "corpus")
	}
	if _, err := os.Stat(dir); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("CI needs the corpus of real files; set DOCKET_CORPUS to its folder: %v", err)
		}
		t.Skip("no corpus of real files here; set DOCKET_CORPUS to use one")
	}
	// A test that lists a missing folder would check nothing, and pass.
	if len(elem) > 0 {
		if _, err := os.Stat(filepath.Join(dir, elem[0])); err != nil {
			t.Fatalf("the corpus is not whole: %v", err)
		}
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// Read returns the bytes of a file in the corpus.
func Read(t testing.TB, elem ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, elem...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
