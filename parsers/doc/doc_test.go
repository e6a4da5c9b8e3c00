package doc_test

import (
	"errors"
	"testing"

	"docket/parsers/doc"
)

func TestASumTellsWhereItsFieldsEnd(t *testing.T) {
	sums := map[doc.Sum]bool{doc.SumOf("ab", "c"): true, doc.SumOf("a", "bc"): true, doc.SumOf("abc"): true, doc.SumOf("abc", ""): true}
	if len(sums) != 4 || !sums[doc.SumOf("abc")] {
		t.Errorf("four lists have %d sums", len(sums))
	}
}

func TestAStatCountsEachOperationApart(t *testing.T) {
	var stat doc.Stat
	for _, op := range []doc.Op{doc.OpAdd, doc.OpAdd, doc.OpRemove, doc.OpChange, doc.OpMove} {
		stat.Count(op)
	}
	if stat != (doc.Stat{Added: 2, Removed: 1, Changed: 1, Moved: 1}) || stat.Total() != 5 {
		t.Errorf("got %+v", stat)
	}
}

func TestALocatorsErrorSaysWhatWouldWork(t *testing.T) {
	if err := doc.BadLocator("x", "L12"); !errors.Is(err, doc.ErrBadLocator) || err.Error() != `bad locator "x": write it like L12` {
		t.Errorf("got %v", err)
	}
	if err := doc.NoPlace("L9", "it has 2 lines"); !errors.Is(err, doc.ErrNoPlace) || err.Error() != `no such place as "L9": it has 2 lines` {
		t.Errorf("got %v", err)
	}
}
