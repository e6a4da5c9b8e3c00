package edit

import (
	"testing"

	"docket/core/stored"
)

func TestReapplyIsOfferedOnlyWhereItCanKeepWhatWasLost(t *testing.T) {
	lost, changed := []stored.Blocker{{Kind: stored.CheckFailed, Check: "nothing-lost"}}, stored.FileChange{Path: "a.ipynb", Before: "1", After: "2"}
	if !OffersReapply(lost, []stored.FileChange{changed}) {
		t.Error("it is not offered for a file whose changes can be derived")
	}
	if OffersReapply(nil, []stored.FileChange{changed}) || OffersReapply(lost, []stored.FileChange{{Path: "a.ipynb", After: "2"}, {Path: "a.pdf", Before: "1", After: "2"}}) {
		t.Error("it is offered with nothing lost, or with nothing to reapply")
	}
}
