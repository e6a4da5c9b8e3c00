package deck

import (
	"slices"

	"docket/parsers/doc"
)

// What facts are about.
const (
	FactLink    = "link"
	FactAltText = "alt text"
	FactChart   = "chart"
	FactPicture = "picture"
)

// A Fact is something other than its text that is compared of a shape.
type Fact struct {
	What string
	// Label tells it from others of its kind, as a link's words or "title" do.
	Label string
	Text  string
	// Key is equal for equal facts. Text may not be: a slide's number can change.
	Key string
}

// A FactDiff is a fact in both versions.
type FactDiff struct {
	// Before or After is nil in a version that lacks the fact.
	Before, After *Fact
	// Op is empty if the fact is the same.
	Op doc.Op
}

// Fact is the new version of the fact, or the old if it was removed.
func (f FactDiff) Fact() *Fact {
	if f.After != nil {
		return f.After
	}
	return f.Before
}

// Name is how the fact is known to a reviewer, as in "chart title".
func (f *Fact) Name() string {
	switch {
	case f.Label == "":
		return f.What
	case f.What == FactLink:
		return "link on “" + f.Label + "”"
	}
	return f.What + " " + f.Label
}

// Value is the fact's text. A picture's is worked out here, since that means reading it.
func (s *Shape) Value(f *Fact) string {
	switch {
	case f == nil:
		return ""
	case f.What == FactPicture:
		return s.Style.Fill.Image.Text()
	}
	return f.Text
}

// compareFacts pairs equal facts, then those of one label, then links whose words alone changed.
func compareFacts(a, b []Fact) []FactDiff {
	if len(a)+len(b) == 0 {
		return nil
	}
	diffs := make([]FactDiff, len(b))
	for j := range b {
		diffs[j] = FactDiff{After: &b[j], Op: doc.OpAdd}
	}
	paired := make([]bool, len(a))
	for _, key := range []func(Fact) (Fact, bool){
		func(f Fact) (Fact, bool) { return Fact{What: f.What, Label: f.Label, Key: f.Key}, true },
		func(f Fact) (Fact, bool) { return Fact{What: f.What, Label: f.Label}, true },
		func(f Fact) (Fact, bool) { return Fact{What: f.What, Key: f.Key}, f.What == FactLink },
	} {
		waiting := map[Fact][]int{}
		for i, f := range a {
			if k, ok := key(f); ok && !paired[i] {
				waiting[k] = append(waiting[k], i)
			}
		}
		for j, f := range b {
			k, _ := key(f)
			if queue := waiting[k]; diffs[j].Before == nil && len(queue) > 0 {
				diffs[j].Before, diffs[j].Op, paired[queue[0]], waiting[k] = &a[queue[0]], "", true, queue[1:]
				if a[queue[0]].Key != f.Key {
					diffs[j].Op = doc.OpChange
				}
			}
		}
	}
	for i := range a {
		if !paired[i] {
			diffs = append(diffs, FactDiff{Before: &a[i], Op: doc.OpRemove})
		}
	}
	return diffs
}

// factChanged reports whether a fact of one kind, or for "" of any, differs.
func (s *ShapeDiff) factChanged(what string) bool {
	return slices.ContainsFunc(s.Facts, func(f FactDiff) bool { return f.Op != "" && (what == "" || f.Fact().What == what) })
}

// undrawn notes a picture that differs and cannot be shown.
func (s *ShapeDiff) undrawn(found *findings) {
	for _, f := range s.Facts {
		if f.Op != "" && f.After != nil && f.After.What == FactPicture && !s.After.Style.Fill.Image.Readable() {
			*found = append(*found, finding{Trace: Trace{What: "a picture that cannot be drawn here", Part: s.After.Style.Fill.Image.Part, Weight: Content}, op: f.Op})
		}
	}
}
