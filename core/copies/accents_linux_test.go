package copies_test

import (
	"os"
	"path/filepath"
	"testing"

	"docket/core/copies"
	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
)

func TestAFileWrittenUnderTheOtherSpellingOfItsAccentsIsThatFile(t *testing.T) {
	const composed, apart = "\u00e9t\u00e9/caf\u00e9.txt", "e\u0301te\u0301/cafe\u0301.txt"
	for _, removeFirst := range []bool{false, true} {
		w := coretest.New(t, apart, "old")
		p := newCopy(t, w, copies.Request{})
		if removeFirst {
			check(t, os.Remove(filepath.Join(p.Dir, apart)))
		}
		p.write(composed, "new")
		it, err := p.desk.Copies.Stage(edit.Spec{Summary: "Change it"})
		check(t, err)
		_, err = w.Reviewer.Approve(item.Approval{ID: it.ID})
		if check(t, err); w.Read(apart) != "new" || w.Read(composed) != "" {
			t.Errorf("the two spellings hold %q and %q", w.Read(apart), w.Read(composed))
		}
	}
}
