//go:build unix

package folder_test

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"testing"

	"docket/core/folder"
	"docket/store"
	"docket/store/fault"
)

// blobs holds the content of each version.
type blobs map[store.Hash]string

func (b blobs) CopyBlob(w io.Writer, h store.Hash) error {
	text, ok := b[h]
	if !ok {
		return store.ErrNoBlob
	}
	_, err := io.WriteString(w, text)
	return err
}

func (b blobs) add(text string) store.Hash {
	hash := store.Sum([]byte(text))
	b[hash] = text
	return hash
}

// holds fails unless a folder has just these files, and these folders, whose names end in a slash.
func holds(t *testing.T, f *folder.Folder, want files) {
	t.Helper()
	got := files{}
	check(t, fs.WalkDir(os.DirFS(f.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(f.Abs(name)); err == nil && !entry.IsDir() {
			got[name] = string(data)
		} else if name != "." {
			got[name+"/"] = ""
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

var (
	before = files{"moved.sh": "script", "a.txt": "a", "b.txt": "b"}
	after  = files{"new/": "", "new/moved.sh": "script", "a.txt": "A", "b.txt": "B"}
)

// planned has a plan that turns before into after.
func planned(t *testing.T) (*folder.Folder, folder.Plan, blobs) {
	t.Helper()
	f, b := newFolder(t, before), blobs{}
	check(t, errors.Join(os.Chmod(f.Abs("moved.sh"), 0o750), os.Chmod(f.Abs("a.txt"), 0o600)))
	plan, err := f.Plan([]folder.Write{
		{Path: "moved.sh", Before: b.add("script")}, {Path: "new/moved.sh", After: b.add("script"), Like: "moved.sh"},
		{Path: "a.txt", Before: b.add("a"), After: b.add("A")}, {Path: "b.txt", Before: b.add("b"), After: b.add("B")},
	})
	check(t, err)
	holds(t, f, before)
	return f, plan, b
}

func TestAPlanIsAppliedAndUndoneWithEachFilesMode(t *testing.T) {
	f, plan, b := planned(t)
	check(t, apply(f, plan, b))
	holds(t, f, after)
	if !f.Applied(plan) || f.Mode("new/moved.sh") != 0o750 || f.Mode("a.txt") != 0o600 {
		t.Errorf("applied: %v, with the modes %v and %v", f.Applied(plan), f.Mode("new/moved.sh"), f.Mode("a.txt"))
	}
	for range 2 {
		undo(t, f, plan, b)
		holds(t, f, before)
	}
	if f.Applied(plan) || f.Mode("moved.sh") != 0o750 {
		t.Errorf("applied: %v, with the mode %v", f.Applied(plan), f.Mode("moved.sh"))
	}
}

func TestNoFileIsReplacedUntilAllNewBytesAreOnDisk(t *testing.T) {
	f, plan, b := planned(t)
	delete(b, store.Sum([]byte("B")))
	if err := f.Apply(plan, b); !errors.Is(err, store.ErrNoBlob) {
		t.Fatal(err)
	}
	undo(t, f, plan, blobs{}) // There is nothing to put back, so it needs no content.
	holds(t, f, before)
}

// apply ends a plan one way or the other, as a workspace does.
func apply(f *folder.Folder, plan folder.Plan, b blobs) error {
	if err := f.Apply(plan, b); err != nil {
		_, undoErr := f.Undo(plan, b)
		return errors.Join(err, undoErr)
	}
	_, err := f.Clear(plan)
	return err
}

func undo(t *testing.T, f *folder.Folder, plan folder.Plan, b blobs) []string {
	t.Helper()
	kept, err := f.Undo(plan, b)
	check(t, err)
	return kept
}

// settle does what the next command does after a crash, and reports whether the plan stands.
func settle(t *testing.T, f *folder.Folder, plan folder.Plan, b blobs) bool {
	t.Helper()
	if !f.Applied(plan) {
		undo(t, f, plan, b)
		return false
	}
	_, err := f.Clear(plan)
	check(t, err)
	return true
}

// atSteps runs work, with something happening after some of its durable steps, counted
// from 1. It returns how many steps there were. One that calls crash ends the work.
func atSteps(happen map[int]func(), work func()) (steps int) {
	defer func() {
		fault.Hook = nil
		if r := recover(); r != nil && r != (crashed{}) {
			panic(r)
		}
	}()
	fault.Hook = func(string) {
		if steps++; happen[steps] != nil {
			happen[steps]()
		}
	}
	work()
	return steps
}

type crashed struct{}

func crash() { panic(crashed{}) }

// atPoint has something happen the first time that a named step ends.
func atPoint(t *testing.T, happen map[string]func()) {
	t.Cleanup(func() { fault.Hook = nil })
	fault.Hook = func(point string) {
		if do := happen[point]; do != nil {
			delete(happen, point)
			do()
		}
	}
}

func onEachDisk(t *testing.T, test func(*testing.T)) {
	t.Run("with exchange", test)
	t.Run("with plain renames", func(t *testing.T) {
		folder.WithPlainRenames(t)
		test(t)
	})
}

func TestAPlanThatIsCutShortAtAnyStepEndsWholeOrUndone(t *testing.T) {
	onEachDisk(t, func(t *testing.T) {
		outcomes := map[bool]int{}
		for step := 1; ; step++ {
			f, plan, b := planned(t)
			if atSteps(map[int]func(){step: crash}, func() { _ = apply(f, plan, b) }) < step {
				break
			}
			// The recovery is cut short too, one step later each time.
			var stands bool
			cut := 1
			for atSteps(map[int]func(){cut: crash}, func() { stands = settle(t, f, plan, b) }) >= cut {
				cut++
			}
			outcomes[stands]++
			holds(t, f, map[bool]files{true: after, false: before}[stands])
		}
		if outcomes[true] == 0 || outcomes[false] == 0 {
			t.Errorf("by whether the plan stood, the crashes were %v", outcomes)
		}
	})
}

// A single is a plan of one write to a.txt.
type single struct{ name, before, after string }

var singles = []single{{"a change", "old", "new"}, {"a removal", "old", ""}, {"a new file", "", "new"}}

func (s single) plan(t *testing.T) (*folder.Folder, folder.Plan, blobs) {
	t.Helper()
	f, b, w := newFolder(t, nil), blobs{}, folder.Write{Path: "a.txt"}
	if s.before != "" {
		write(t, f, w.Path, s.before)
		w.Before = b.add(s.before)
	}
	if s.after != "" {
		w.After = b.add(s.after)
	}
	plan, err := f.Plan([]folder.Write{w})
	check(t, err)
	return f, plan, b
}

func saveByRename(t *testing.T, f *folder.Folder, name, text string) {
	t.Helper()
	write(t, f, "saving", text)
	check(t, os.Rename(f.Abs("saving"), f.Abs(name)))
}

func TestASaveAfterAnyStepEndsUpInItsFileWhereverACrashFalls(t *testing.T) {
	onEachDisk(t, func(t *testing.T) {
		for _, s := range singles {
			for _, save := range []func(*testing.T, *folder.Folder, string, string){write, saveByRename} {
				for saveAt, reached := 1, true; reached; saveAt++ {
					for crashAt := saveAt + 1; ; crashAt++ {
						f, plan, b := s.plan(t)
						steps := atSteps(map[int]func(){saveAt: func() { save(t, f, "a.txt", "saved") }, crashAt: crash}, func() { _ = apply(f, plan, b) })
						if reached = steps >= saveAt; !reached {
							break
						}
						settle(t, f, plan, b)
						if holds(t, f, files{"a.txt": "saved"}); steps < crashAt {
							break
						}
					}
				}
			}
		}
	})
}

func TestASaveAfterAnyStepOfARollBackEndsUpInItsFile(t *testing.T) {
	onEachDisk(t, func(t *testing.T) {
		for _, s := range singles {
			for _, cleared := range []bool{false, true} {
				for step := 1; ; step++ {
					f, plan, b := s.plan(t)
					if check(t, f.Apply(plan, b)); cleared {
						settle(t, f, plan, b)
					}
					if atSteps(map[int]func(){step: func() { write(t, f, "a.txt", "saved") }}, func() { undo(t, f, plan, b) }) < step {
						break
					}
					holds(t, f, files{"a.txt": "saved"})
				}
			}
		}
	})
}

func TestASaveToOneFileTakesTheOthersBackAndIsNotUndoneItself(t *testing.T) {
	f, plan, b := planned(t)
	atPoint(t, map[string]func(){"exchange-ready": func() { saveByRename(t, f, "a.txt", "in the last instant") }})
	if moved, ok := errors.AsType[*folder.MovedError](f.Apply(plan, b)); !ok || moved.Path != "a.txt" {
		t.Fatalf("got %v", moved)
	}
	write(t, f, "b.txt", "after its turn")
	undo(t, f, plan, b)
	holds(t, f, files{"moved.sh": "script", "a.txt": "in the last instant", "b.txt": "after its turn"})
}

func TestOfTwoSavesThatMeetTheEarlierIsKeptBeside(t *testing.T) {
	f, plan, b := singles[0].plan(t)
	write(t, f, "a (saved meanwhile).txt", "taken")
	atPoint(t, map[string]func(){
		"exchange-ready": func() { write(t, f, "a.txt", "first") },
		"file-replaced":  func() { write(t, f, "a.txt", "second") },
	})
	if f.Apply(plan, b) == nil {
		t.Fatal("it replaced a save")
	}
	if kept := undo(t, f, plan, b); len(kept) != 1 || kept[0] != "a (saved meanwhile 2).txt" {
		t.Errorf("kept %q", kept)
	}
	holds(t, f, files{"a.txt": "second", "a (saved meanwhile).txt": "taken", "a (saved meanwhile 2).txt": "first"})
}

func TestAFolderThatTakesAFilesPlaceInTheLastInstantStays(t *testing.T) {
	f, plan, b := singles[0].plan(t)
	atPoint(t, map[string]func(){"exchange-ready": func() {
		check(t, os.Remove(f.Abs("a.txt")))
		write(t, f, "a.txt/inside", "saved")
	}})
	if apply(f, plan, b) == nil {
		t.Fatal("it replaced a folder")
	}
	holds(t, f, files{"a.txt/": "", "a.txt/inside": "saved"})
}

func TestARollBackPutsBackTheVeryFile(t *testing.T) {
	f, plan, b := singles[0].plan(t)
	check(t, os.Link(f.Abs("a.txt"), f.Abs("linked.txt")))
	check(t, f.Apply(plan, b))
	undo(t, f, plan, blobs{})
	write(t, f, "linked.txt", "one file")
	holds(t, f, files{"a.txt": "one file", "linked.txt": "one file"})
}

// Format 1 renamed each temporary file over its target, and set nothing aside.
func TestAPlanOfFormat1IsSettled(t *testing.T) {
	for done := range 5 {
		f, plan, b := planned(t)
		for i, w := range plan.Writes {
			switch {
			case i >= done:
				write(t, f, w.Temp, b[w.After])
			case w.After == "":
				check(t, os.Remove(f.Abs(w.Path)))
			default:
				write(t, f, w.Path, b[w.After])
			}
			plan.Writes[i].Metadata = nil
		}
		stands := settle(t, f, plan, b)
		if holds(t, f, map[bool]files{true: after, false: before}[done == 4]); stands != (done == 4) {
			t.Errorf("with %d writes done, it stands: %v", done, stands)
		}
	}
}
