//go:build unix

package endtoend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/testdata/corpus"
)

// stagePair puts a pair's first file in a new workspace, and stages the second as e1.
func stagePair(t *testing.T, pair string) (w *workspace, name, after string) {
	t.Helper()
	kind, _, _ := strings.Cut(pair, "-")
	name, after = "file."+kind, string(corpus.Read(t, "pairs", pair, "after."+kind))
	w = newWorkspace(t, files{name: string(corpus.Read(t, "pairs", pair, "before."+kind))})
	first := w.json(0, "read", name, "--limit", "1")
	cite := first.field("cite")
	if first.field("records.len") != "0" {
		cite = first.field("records.0.cite")
	}
	// A pair in which content is lost is stored with a failed check.
	if code, output := try(w.command("stage", "-m", "A real edit", w.put(name, after), "--cite", cite)); code != 0 && code != 3 {
		t.Fatalf("stage gave exit %d: %s", code, output)
	}
	return w, name, after
}

func TestRealPairsAreWrittenByteForByte(t *testing.T) {
	t.Parallel()
	pairs, err := os.ReadDir(corpus.Path(t, "pairs"))
	if err != nil {
		t.Fatal(err)
	}
	for i, pair := range pairs {
		if !pair.IsDir() || testing.Short() && i%8 != 0 {
			continue
		}
		t.Run(pair.Name(), func(t *testing.T) {
			t.Parallel()
			w, name, after := stagePair(t, pair.Name())
			item := w.json(0, "show", "e1").has("files.0.format", filepath.Ext(name)[1:], "evidence.0.freshness", "fresh")
			if item.field("files.0.changes.len") == "0" && item.field("files.0.unseen.len") == "0" {
				t.Fatal("the diff is silent")
			}
			w.open(wide).sees("A real edit", name, "✓ fresh").loses("Comparing").quit()
			w.run(0, "approve", "e1", "--reviewer", "rita", "--override", "As it was saved")
			w.holds(files{name: after})
		})
	}
}

func TestARealWorkbookIsApprovedByKeys(t *testing.T) {
	t.Parallel()
	w, name, after := stagePair(t, "xlsx-cells")
	w.open(wide).sees("change 1 of").press("]").sees("change 2 of").press("a").sees("This writes 1 file").confirm().sees("Approved e1").quit()
	w.holds(files{name: after})
}
