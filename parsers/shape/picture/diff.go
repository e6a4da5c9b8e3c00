package picture

import (
	"bytes"
	"fmt"
	"image"
	"iter"
	"slices"

	"docket/parsers/doc"
)

// A Diff is the comparison of two pictures. It implements doc.Comparison, and
// must not be changed.
type Diff struct {
	// Before is nil for an added picture, and After for a removed one.
	Before, After *Picture
	// Old and New are what to show of each: the picture or, of an animation, the
	// first frame that differs. Frame is its number, from 1.
	Old, New image.Image
	Frame    int
	// Regions are where Old and New differ, in reading order. There are none if
	// their sizes differ.
	Regions []image.Rectangle
	// Pixels counts the pixels that differ, however little.
	Pixels int
	// Faint is set if no pixel differs by more than compression would explain.
	Faint bool

	changes, notes []doc.Change
	unseen         []doc.Unseen
	// beyond is set if faint differences lie outside Regions.
	beyond bool
	// laterFrames is set if frames that are not decoded differ.
	laterFrames bool
}

// Compare finds where two pictures differ. Either may be nil.
func Compare(before, after *Picture) *Diff {
	d := &Diff{Before: before, After: after, Frame: 1}
	if before != nil {
		d.Old = before.Image
	}
	if after != nil {
		d.New = after.Image
	}
	change := doc.Change{Op: doc.OpChange, What: "picture", Before: before.Text(), After: after.Text(), Flags: []string{}}
	switch {
	case before == nil && after == nil:
		return d
	case before == nil:
		change.Op = doc.OpAdd
	case after == nil:
		change.Op = doc.OpRemove
	case before.data != nil && bytes.Equal(before.data, after.data):
		return d
	default:
		d.compare()
	}
	change.Detail = d.sentence()
	if change.Detail != "" {
		d.changes = []doc.Change{change}
	}
	return d
}

func (d *Diff) compare() {
	a, b := d.Before, d.After
	if a.Size() == b.Size() {
		playerA, playerB := a.frameReader(), b.frameReader()
		for frame := range min(a.Frames(), b.Frames()) {
			x, y := playerA.next(), playerB.next()
			if s := compareImages(x, y); s.pixels > 0 {
				d.Old, d.New, d.Frame, d.Pixels, d.Regions = x, y, frame+1, s.pixels, s.regions()
				d.Faint = len(d.Regions) == 0
				if d.Faint {
					d.Regions = []image.Rectangle{s.all}
				}
				d.beyond = !s.all.In(union(d.Regions).Inset(-s.side))
				break
			}
		}
	}
	d.unseen = compareMetadata(a.metadata, b.metadata)
	d.laterFrames = slices.ContainsFunc(d.unseen, func(u doc.Unseen) bool { return u.Part == partAnimation })
	if frames := max(a.Frames(), b.Frames()); d.sentence() != "" && d.Frame < frames {
		d.unseen = append(d.unseen, doc.Unseen{Part: partAnimation, Why: fmt.Sprintf("the frames after frame %d may differ too; not compared", d.Frame)})
	}
	if d.sentence() == "" && hiddenDifference(a.Image, b.Image) {
		d.unseen = append(d.unseen, doc.Unseen{Part: "pixels", Why: "colours changed under transparent pixels, or by less than a screen shows; not compared"})
	}
	note := func(detail string) {
		d.notes = append(d.notes, doc.Change{Op: doc.OpChange, What: "format", Before: a.Text(), After: b.Text(), Flags: []string{}, Detail: detail})
	}
	if !sameTiming(a.animation, b.animation) {
		note("The animation's speed or repetition changed.")
	}
	if a.Kind != b.Kind && a.Kind != "" && b.Kind != "" {
		note(fmt.Sprintf("The picture was a %s and is now a %s.", a.Kind, b.Kind))
	}
	if d.sentence() == "" && len(d.notes)+len(d.unseen) == 0 && a.data != nil && b.data != nil {
		note("The picture was saved again: its bytes differ, and no pixel does.")
	}
}

// Differs reports whether the two versions look different.
func (d *Diff) Differs() bool { return len(d.changes) > 0 }

// Summary says in a sentence or two how the versions differ to the eye, or is "".
func (d *Diff) Summary() string {
	if !d.Differs() {
		return ""
	}
	return d.changes[0].Detail
}

func (d *Diff) sentence() string {
	a, b := d.Before, d.After
	switch {
	case a == nil:
		return "The picture was added."
	case b == nil:
		return "The picture was removed."
	case a.Size() != b.Size():
		return fmt.Sprintf("The size changed from %s to %s, so any part of the picture may differ.", dimensions(a.Size()), dimensions(b.Size()))
	case d.Pixels == 0 && a.Frames() != b.Frames():
		return fmt.Sprintf("The number of frames changed from %d to %d.", a.Frames(), b.Frames())
	case d.Pixels == 0:
		return ""
	}
	text := share(d.Pixels, b.Size().X*b.Size().Y)
	if d.Faint {
		text += " slightly"
	}
	if max(a.Frames(), b.Frames()) > 1 {
		text += fmt.Sprintf(" in frame %d", d.Frame)
	}
	where := d.Where(d.Regions[0])
	if len(d.Regions) > 1 {
		where = fmt.Sprintf("in %d regions", len(d.Regions))
	}
	if d.beyond {
		return text + ": clearly " + where + ", and slightly elsewhere."
	}
	return text + ", " + where + "."
}

func share(part, whole int) string {
	switch percent := 100 * float64(part) / float64(whole); {
	case part == 1:
		return "1 pixel differs"
	case part == whole:
		return "All the pixels differ"
	case percent < 1:
		return fmt.Sprintf("%d pixels differ", part)
	default:
		return fmt.Sprintf("%d%% of the pixels differ", int(percent))
	}
}

// Where says where a region is, as in "at the top left (40 × 12 from x 8, y 3)".
func (d *Diff) Where(region image.Rectangle) string {
	size := d.New.Bounds().Size()
	if 4*region.Dx() > 3*size.X && 4*region.Dy() > 3*size.Y {
		return "across the picture"
	}
	middle := region.Min.Add(region.Max)
	place := [3][3]string{
		{"at the top left", "at the top", "at the top right"},
		{"on the left", "in the middle", "on the right"},
		{"at the bottom left", "at the bottom", "at the bottom right"},
	}[3*middle.Y/(2*size.Y)][3*middle.X/(2*size.X)]
	return fmt.Sprintf("%s (%s from x %d, y %d)", place, dimensions(region.Size()), region.Min.X, region.Min.Y)
}

// Changes implements doc.Comparison. A picture has one change at most.
func (d *Diff) Changes() iter.Seq[doc.Change] { return slices.Values(d.changes) }

// Stat implements doc.Comparison.
func (d *Diff) Stat() (stat doc.Stat) {
	for _, c := range d.changes {
		stat.Count(c.Op)
	}
	return stat
}

// Notes implements doc.Comparison.
func (d *Diff) Notes() []doc.Change { return d.notes }

// Unseen implements doc.Comparison.
func (d *Diff) Unseen() []doc.Unseen { return d.unseen }

// Follow implements doc.Comparison. A picture is Kept if it looks the same.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	switch {
	case locator != "" || d.Before == nil || d.After == nil:
		return "", doc.Lost
	case d.Differs() || d.laterFrames:
		return "", doc.Altered
	}
	return "", doc.Kept
}
