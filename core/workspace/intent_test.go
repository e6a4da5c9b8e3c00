package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/item"
	"docket/core/stored"
	"docket/store/fault"
)

// twoFiles has e1 waiting, to change both.
func twoFiles(t *testing.T) *coretest.Workspace {
	t.Helper()
	w := coretest.New(t, "a", "old", "b", "old")
	spec := w.Put("a", "new")
	spec.Put = append(spec.Put, w.Put("b", "new").Put...)
	w.Stage("ann", spec)
	return w
}

type crashed struct{}

// approveUpTo approves e1, with something happening the first time that each of some points is reached.
func approveUpTo(w *coretest.Workspace, happen map[string]func()) (err error) {
	defer func() {
		fault.Hook = nil
		if r := recover(); r != nil && r != (crashed{}) {
			panic(r)
		}
	}()
	fault.Hook = func(point string) {
		if do := happen[point]; do != nil {
			delete(happen, point)
			do()
		}
	}
	_, err = w.Reviewer.Approve(item.Approval{ID: "e1"})
	return err
}

func crash() { panic(crashed{}) }

func TestWhoeverComesAfterACrashEndsTheApprovalInItsReviewersName(t *testing.T) {
	for point, stands := range map[string]bool{"intent-recorded": false, "exchange-ready": false, "file-replaced": false, "files-replaced": true, "aside-cleared": true} {
		w := twoFiles(t)
		noError(t, approveUpTo(w, map[string]func(){point: crash}))
		bob, err := open(t, w.Root).As(stored.Actor{Name: "bob"})
		noError(t, err)
		status, content, event := stored.Pending, "old", "roll-back by rita"
		if stands {
			status, content, event = stored.Approved, "new", "approve by rita"
		}
		if events := logged(t, bob); itemOf(t, bob, "e1").Status != status || w.Read("a") != content || w.Read("b") != content || events[len(events)-1] != event {
			t.Errorf("after %s: the files hold %q and %q, and the log %q", point, w.Read("a"), w.Read("b"), events)
		}
	}
}

func TestASaveThatWasDisplacedBeforeACrashComesBack(t *testing.T) {
	w := coretest.New(t, "a", "old")
	w.Stage("ann", w.Put("a", "new"))
	noError(t, approveUpTo(w, map[string]func(){"exchange-ready": func() { w.Write("a", "saved") }, "file-replaced": crash}))
	if status := itemOf(t, open(t, w.Root), "e1").Status; status != stored.Pending || w.Read("a") != "saved" {
		t.Errorf("e1 is %s, and the file holds %q", status, w.Read("a"))
	}
}

func TestTheReviewerAndTheLogAreToldWhereASecondSaveIs(t *testing.T) {
	w := twoFiles(t)
	err := approveUpTo(w, map[string]func(){"exchange-ready": func() { w.Write("a", "first") }, "file-replaced": func() { w.Write("a", "second") }})
	if reason := coretest.Stopped(t, err).Reason; !strings.Contains(reason, "a (saved meanwhile)") || !slices.Contains(logged(t, open(t, w.Root)), "save-kept by rita") {
		t.Errorf("the reason is %q", reason)
	}
	if got := []string{w.Read("a (saved meanwhile)"), w.Read("a"), w.Read("b")}; !slices.Equal(got, []string{"first", "second", "old"}) {
		t.Errorf("the files hold %q", got)
	}
}
