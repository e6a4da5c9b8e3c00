package griddiff

import (
	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
)

// noteCopies says where the new version still holds what changed cells held before.
func (d *Diff) noteCopies() {
	if !d.Both() {
		return
	}
	for _, s := range d.Sheets {
		for i := 0; s.Both() && i < len(s.Sheets[New].Features); i++ {
			switch f := &s.Sheets[New].Features[i]; {
			case f.What == grid.WhatHyperlink && f.Outside && len(f.Areas) > 0 && len(s.typed) > 0:
				s.noteOldAddress(f)
			case f.Keeps != nil:
				d.noteKeptTexts(f)
			}
		}
	}
	for i := range d.Books[New].Features {
		if f := &d.Books[New].Features[i]; f.Keeps != nil {
			d.noteKeptTexts(f)
		}
	}
}

func (s *SheetDiff) noteOldAddress(link *grid.Feature) {
	at := s.SpotOf(New, link.Areas[0].Top, link.Areas[0].Left)
	if old, _ := s.Cell(Old, at); s.WasTyped(at) && ooxml.BareAddress(s.Sheets[Old].Value(old).Str) == ooxml.BareAddress(link.Text) {
		s.diff.notes = append(s.diff.notes, doc.CopyNote(s.Sheets[New].Locator(link.Areas[0]), "the address of its link"))
	}
}

// noteKeptTexts tells of the first text that a feature keeps, and that cells showed and show no more.
func (d *Diff) noteKeptTexts(f *grid.Feature) {
	gone := map[string]bool{}
	var first string
	for _, s := range d.Sheets {
		for _, m := range s.typed {
			old, _ := s.Cell(Old, m.Spot)
			if m.Kind == Typed && f.Keeps[s.Sheets[Old].Value(old).Str] {
				gone[s.Sheets[Old].Value(old).Str] = true
			}
		}
	}
	if len(gone) == 0 {
		return
	}
	for text := range d.Books[New].ShownTexts() {
		delete(gone, text)
	}
	for _, s := range d.Sheets {
		for _, m := range s.typed {
			if old, _ := s.Cell(Old, m.Spot); first == "" && m.Kind == Typed && gone[s.Sheets[Old].Value(old).Str] {
				first = s.Sheets[New].Locator(s.AreaOf(New, m.Spot, m.Spot))
			}
		}
	}
	if first != "" {
		d.notes = append(d.notes, doc.CopyNote(first, f.KeptIn))
	}
}

// WentWithText reports whether an edit is the removal of a link from a cell that was cleared.
func (s *SheetDiff) WentWithText(e *Edit) bool {
	return e.What == grid.WhatHyperlink && e.Op == doc.OpRemove && s.cleared(e.From)
}

func (s *SheetDiff) cleared(at Spot) bool {
	before, _ := s.Cell(Old, at)
	after, _ := s.Cell(New, at)
	return !before.Empty() && after.Empty()
}
