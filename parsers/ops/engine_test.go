package ops_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/text"
)

// partial is an editor that cannot express a change to line 1, as a format cannot one that it has not learnt.
func partial() ops.Editor {
	e := text.Editor("")
	derive := e.Derive
	e.Derive = func(d ops.Diff) ops.Edit { return withoutFirstLine{derive(d)} }
	return e
}

type withoutFirstLine struct{ ops.Edit }

func (e withoutFirstLine) Find(locator string, side ops.Side) ([]int, error) {
	found, err := e.Edit.Find(locator, side)
	return slices.DeleteFunc(found, func(i int) bool { return e.Steps()[i].Locator == "L1" }), err
}

func (e withoutFirstLine) Carry(keep []bool, other ops.Diff) ([]ops.Op, []doc.Clash) {
	list, clashes := e.Edit.Carry(keep, other)
	return slices.DeleteFunc(list, func(op ops.Op) bool { return op.At == "L1" }), clashes
}

func lines(letters string) []byte {
	return []byte(strings.Join(strings.Split(letters, ""), "\n") + "\n")
}

func TestWhatIsNotExpressedIsNeverDropped(t *testing.T) {
	e, base := partial(), lines("a-b-c")
	for _, c := range [][3]string{{"A-B-c", "a-b-C", "A-B-C"}, {"A-B-c", "A-b-C", "A-B-C"}, {"a-B-c", "Z-b-C", "Z-B-C"}} {
		if got, clashes, err := e.Merge(base, lines(c[0]), lines(c[1])); !slices.Equal(got, lines(c[2])) {
			t.Errorf("%s onto %s gives %q, %v, %v", c[0], c[1], got, clashes, err)
		}
	}
	if got, clashes, _ := e.Merge(base, lines("A-B-c"), lines("Z-b-C")); got != nil || len(clashes) != 1 || clashes[0].Base != "a" {
		t.Errorf("two changes that neither can express give %q, %+v", got, clashes)
	}
	if got, err := e.Trim(base, lines("A-B-C"), []string{"L3"}); !slices.Equal(got, lines("A-b-C")) {
		t.Errorf("a trim gives %q, %v", got, err)
	}
	if _, err := e.Trim(base, lines("A-B-C"), []string{"L1"}); err == nil || !strings.Contains(err.Error(), "cannot be left out by itself") {
		t.Errorf("a trim of what is not expressed: %v", err)
	}
	if got, left, err := e.Reapply(base, lines("A-B-c")); !slices.Equal(got, lines("a-B-c")) || len(left) != 1 || left[0].Locator != "L1" {
		t.Errorf("a reapply gives %q, %+v, %v", got, left, err)
	}
}

func TestTheEngineStandsBehindAFormatThatForgetsThePolicyOrFails(t *testing.T) {
	e := text.Editor("")
	e.Splicer = ops.Splice(func(ops.Version, ops.Job) (bool, error) { return true, nil }, map[ops.Kind]ops.Handler[bool]{
		ops.Delete: {Do: func(bool, ops.Op) error { return nil }},
		ops.Move:   {Do: func(bool, ops.Op) error { panic("out of range") }},
	}, func(bool) ([]byte, error) { return lines("a"), nil })
	job := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) { return r, r.Text != "s" }}
	if got, err := opstest.Apply(e, job, lines("as"), `{"op":"delete","at":"L2"}`); got != nil || !errors.Is(err, ops.ErrWithheld) {
		t.Errorf("a withheld line was deleted: %q, %v", got, err)
	}
	if got, err := opstest.Apply(e, ops.Job{}, lines("as"), `{"op":"move","at":"L2","to":"L1"}`); got != nil || err == nil {
		t.Errorf("a fault gives %q, %v", got, err)
	}
}
