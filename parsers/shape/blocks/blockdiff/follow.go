package blockdiff

import (
	"slices"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// Follow carries a place through the alignment. Its content is its wording, its
// marks, its pictures and its links, but neither its formatting nor its footnotes.
// The new place of a range runs from the first block that is left to the last.
func (d *Diff) Follow(locator string) (string, doc.Fate) {
	if d.before == nil || d.after == nil {
		return "", doc.Lost
	}
	if locator == "" {
		if len(d.changes) > 0 || slices.ContainsFunc(d.pairs, (*Pair).altered) {
			return "", doc.Altered
		}
		return "", doc.Kept
	}
	_, olds, err := d.before.Find(locator)
	if err != nil {
		return "", doc.Lost
	}
	var now blocks.Place
	fate := doc.Kept
	for _, old := range olds {
		p := d.byOld[old]
		if p == nil || p.New == nil || p.New.Place.Unit == "" {
			fate = doc.Altered
			continue
		}
		if p.altered() || now.Unit != "" && p.New.Place.N != now.End()+1 {
			fate = doc.Altered
		}
		now = now.Through(p.New.Place)
	}
	if now.Unit == "" {
		return "", doc.Lost
	}
	return now.String(), fate
}

func (p *Pair) altered() bool {
	return !p.Both() || p.Edited || (p.PictureChanged || p.PictureNotCompared) && (p.New.Kind == blocks.Figure || p.New.Scanned() || p.Old.Scanned()) ||
		slices.ContainsFunc(p.PropChanges, func(f PropChange) bool {
			return !f.Formatting && f.Name != blocks.PropListNumber && f.Name != blocks.PropHeading
		}) ||
		slices.ContainsFunc(p.Children, func(child *Pair) bool { return !child.Block().Aside && (child.Moved || child.altered()) })
}
