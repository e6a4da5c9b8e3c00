package audit_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/core"
	"docket/core/audit"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/stored"
)

// A watchedFolder is a workspace with a reviewer and an agent.
type watchedFolder struct {
	*testing.T
	reviewer, agent *core.Desk
}

func newWatchedFolder(t *testing.T) watchedFolder {
	f := watchedFolder{T: t}
	var err error
	f.reviewer, _, err = core.Init(core.Options{Dir: t.TempDir(), Actor: stored.Actor{Name: "rita", Reviewer: true}})
	f.check(err)
	f.agent, err = f.reviewer.As(stored.Actor{Name: "analyst"})
	f.check(err)
	f.save("a.txt", "one")
	f.save("b.txt", "red")
	return f
}

func (f watchedFolder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f watchedFolder) save(path, text string) {
	f.check(os.WriteFile(filepath.Join(f.reviewer.Root(), path), []byte(text), 0o666))
}

func (f watchedFolder) approve(path, text string) *item.Item {
	f.Helper()
	put := edit.Put{Target: edit.Target{Path: path}, Content: &text}
	listing, err := f.agent.Files.List(path, "")
	f.check(err)
	for _, file := range listing.Files {
		put.Base = string(file.Hash)
	}
	staged, err := f.agent.Stage(edit.Spec{Summary: "Change", Put: []edit.Put{put}})
	f.check(err)
	_, err = f.reviewer.Approve(item.Approval{ID: staged.ID, Rev: staged.Rev})
	f.check(err)
	return staged
}

func (f watchedFolder) finds(want string) audit.Outside {
	f.Helper()
	outside, err := f.reviewer.Audit.Outside()
	f.check(err)
	var got []string
	for _, change := range outside.Changes {
		got = append(got, change.Path+" "+string(change.Status()))
	}
	if strings.Join(got, ", ") != want {
		f.Errorf("got %q, want %q", got, want)
	}
	return outside
}

func TestDocketsOwnWritesAreNotOutsideChanges(t *testing.T) {
	f := newWatchedFolder(t)
	f.finds("")
	f.approve("a.txt", "two")
	added := f.approve("c.txt", "new")
	f.finds("")
	_, err := f.reviewer.Undo(added.ID, added.Rev, "")
	f.check(err)
	f.finds("")
}

func TestAnOutsideChangeStaysUntilItIsSeenOrTakenBack(t *testing.T) {
	f := newWatchedFolder(t)
	f.finds("")
	f.save("a.txt", "two")
	f.save("c.txt", "new")
	f.check(os.Remove(filepath.Join(f.reviewer.Root(), "b.txt")))
	f.finds("a.txt modified, b.txt removed, c.txt added")
	f.save("b.txt", "red")
	shown := f.finds("a.txt modified, c.txt added")
	f.save("c.txt", "after it was shown")
	f.check(f.reviewer.Audit.MarkOutsideSeen(shown))
	f.finds("c.txt modified")
}

func TestAnApprovalHidesNoOutsideChange(t *testing.T) {
	f := newWatchedFolder(t)
	f.finds("")
	f.save("a.txt", "slipped in")
	f.approve("a.txt", "slipped in, and more")
	f.approve("b.txt", "blue")
	f.save("b.txt", "red")
	f.finds("a.txt modified, b.txt modified")
}

func TestTheFirstLookGoesBackToWhatAnAgentSaw(t *testing.T) {
	f := newWatchedFolder(t)
	f.approve("a.txt", "two")
	f.save("b.txt", "blue")
	f.finds("b.txt modified")
	f.finds("b.txt modified")
}

func TestAFileThatIsNowIgnoredIsNotGone(t *testing.T) {
	f := newWatchedFolder(t)
	f.finds("")
	f.save(".docketignore", "b.txt\n")
	f.finds(".docketignore added")
}
