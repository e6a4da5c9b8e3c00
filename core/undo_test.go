package core

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
	"docket/store"
)

// filesIn has every file's mode and bytes.
func filesIn(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			if entry.Name() == store.Dir {
				return filepath.SkipDir
			}
			return err
		}
		info, _ := entry.Info()
		data, err := os.ReadFile(path)
		files[path] = fmt.Sprintf("%s %x", info.Mode(), data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func TestApproveThenUndoRestoresEveryByte(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		random, root := rand.New(rand.NewPCG(seed, 1)), t.TempDir()
		noise := func() *[]byte {
			data := make([]byte, 1+random.IntN(300))
			for i := range data {
				data[i] = byte(random.Uint32())
			}
			return &data
		}
		spec := edit.Spec{Summary: "Random", Put: []edit.Put{{Target: edit.Target{Path: "new/file.bin"}, Base64: noise()}}}
		for i := range 5 {
			name, data := fmt.Sprint("f", i, ".bin"), *noise()
			if err := os.WriteFile(filepath.Join(root, name), data, []fs.FileMode{0o600, 0o644, 0o755}[random.IntN(3)]); err != nil {
				t.Fatal(err)
			}
			switch target := (edit.Target{Path: name, Base: string(store.Sum(data))}); random.IntN(5) {
			case 0:
				spec.Put = append(spec.Put, edit.Put{Target: target, Base64: noise()})
			case 1:
				spec.Delete = append(spec.Delete, target)
			case 2:
				spec.Put = append(spec.Put, edit.Put{Target: edit.Target{Path: "moved/" + name}, Base64: noise()})
				fallthrough
			case 3:
				spec.Move = append(spec.Move, edit.Move{Target: target, To: "moved/" + name})
			}
		}
		desk, _, err := Init(Options{Dir: root, Actor: stored.Actor{Name: "rita", Reviewer: true}})
		step := func(_ *item.Item, failure error) map[string]string {
			t.Helper()
			if err != nil || failure != nil {
				t.Fatalf("seed %d: %v %v", seed, err, failure)
			}
			return filesIn(t, root)
		}
		before := step(desk.Stage(spec))
		approved := step(desk.Approve(item.Approval{ID: "e1"}))
		undone := step(desk.Undo("e1", 0, ""))
		again := step(desk.Approve(item.Approval{ID: "e1"}))
		if maps.Equal(before, approved) || !maps.Equal(before, undone) || !maps.Equal(approved, again) {
			t.Errorf("seed %d: before %v\nundone %v", seed, before, undone)
		}
	}
}
