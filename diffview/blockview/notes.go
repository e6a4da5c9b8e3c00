package blockview

import (
	"fmt"
	"strings"

	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/themes"
)

// A note is a change that is said in words.
type note struct {
	mark string
	ink  themes.Ink
	text string
}

func warning(text string) note { return note{"!", themes.Warning, text} }

func noteOf(op doc.Op, text string) note {
	mark, ink := view.Sign(op)
	return note{mark, ink, text}
}

// notesOf says what the text of a block does not show.
func notesOf(p *blockdiff.Pair) []note {
	if !p.ChangedItself() || p.MovedAway {
		return nil
	}
	var notes []note
	b := p.Block()
	if p.Moved && b.Kind != blocks.Cell {
		notes = append(notes, noteOf(doc.OpMove, "Moved here from "+p.Old.Name()+"."))
	}
	for _, remark := range p.Remarks {
		if !strings.HasPrefix(remark, blockdiff.TrackedRemark) { // The text itself shows those.
			notes = append(notes, warning(remark))
		}
	}
	if p.Lines != nil && len(p.LineHunks()) == 0 {
		notes = append(notes, noteOf(doc.OpChange, blockdiff.OnlyEndings))
	}
	if p.PictureChanged {
		notes = append(notes, noteOf(doc.OpChange, p.PictureSentence()))
	}
	for _, f := range p.ShownPropChanges() {
		if b.Kind == blocks.Cell && f.Formatting { // The note stands under the whole row.
			f.Name += fmt.Sprint(" in column ", b.Column+1)
		}
		if f.Flag != "" {
			notes = append(notes, warning(f.Sentence()))
		} else {
			notes = append(notes, noteOf(f.Op, f.Sentence()))
		}
	}
	return notes
}

// columnNotes says which columns of a table came, went or moved.
func columnNotes(p *blockdiff.Pair) []note {
	var notes []note
	for _, c := range p.Columns {
		switch {
		case !p.Both():
		case c.Old == none:
			notes = append(notes, noteOf(doc.OpAdd, fmt.Sprintf("Column %d was added.", c.New+1)))
		case c.New == none:
			notes = append(notes, noteOf(doc.OpRemove, fmt.Sprintf("Column %d was removed.", c.Old+1)))
		case c.Moved:
			notes = append(notes, noteOf(doc.OpMove, fmt.Sprintf("Column %d is now column %d.", c.Old+1, c.New+1)))
		}
	}
	return notes
}

// movedAwayNote stands where a block was before it moved.
func movedAwayNote(p *blockdiff.Pair) note {
	return noteOf(doc.OpMove, "Moved from here to "+p.New.Name()+": "+p.Old.QuotedStart())
}

// caption names a block that is not a paragraph: "Footnote 2", "Cell 4 · code".
func caption(b *blocks.Block) styled.Line {
	name := b.What
	if b.Place.Unit != "" && b.Place.Part == "" {
		name += fmt.Sprint(" ", b.Place.N)
	}
	ink := themes.Muted
	if b.Parent() == nil {
		ink = themes.Accent
	}
	line := styled.New(strings.ToUpper(name[:1])+name[1:], ink.Bold())
	if b.Title != "" {
		line = line.Add(" · "+b.Title, themes.Muted.Style())
	}
	for _, label := range b.Labels {
		switch label {
		case blocks.FlagHidden, blocks.LabelHasHidden:
			line = line.Add("  ! "+label, themes.Warning.Style())
		case blocks.FlagNoText:
			line = line.Add("  ! no text layer: shown as a picture", themes.Warning.Style())
		case blocks.LabelResolved:
			line = line.Add(" · "+label, themes.Muted.Style())
		}
	}
	return line
}
