package docx

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// Trim is doc.Editor's. It puts back paragraphs that were reworded, added or removed, and fails unless
// that undoes all that changed in them. A removed paragraph goes by its old number; "old:" or "new:"
// before a locator says which is meant. If no other change is left, it returns the base itself.
func Trim(base, ours []byte, locators []string) ([]byte, error) {
	// The base's own XML restores the most, but may mean something else in a file that was saved again.
	trimmed, err := trim(base, ours, locators, true)
	if errors.Is(err, errNotUndone) {
		return trim(base, ours, locators, false)
	}
	return trimmed, err
}

var errNotUndone = errors.New("putting the text back would not undo all that changed there")

// A trimmer merges a part of the way back from ours to the base.
type trimmer struct {
	*merger
	chosen   map[*blockdiff.Pair]bool
	verbatim bool
}

func trim(base, ours []byte, locators []string, verbatim bool) ([]byte, error) {
	editors, err := editAll(base, ours)
	if err != nil {
		return nil, err
	}
	old, next := editors[0], editors[1]
	changes := blockdiff.Compare(old.document, next.document)
	t := trimmer{merger: newMerger(next, old, next), chosen: map[*blockdiff.Pair]bool{}, verbatim: verbatim}
	for _, locator := range locators {
		if err := t.choose(changes, locator); err != nil {
			return nil, err
		}
	}
	t.undo(changes.Pairs())
	if len(t.clashes) > 0 {
		return nil, errors.New(t.clashes[0].Why)
	}
	_, trimmed, err := next.result()
	if err == nil {
		trimmed, err = rebound(old.document, next.document, trimmed)
	}
	if err != nil {
		return nil, err
	}
	left := blockdiff.Compare(old.document, trimmed)
	if !t.undone(changes, left) {
		return nil, errNotUndone
	} else if len(unmerged(left)) == 0 {
		return base, nil
	}
	return trimmed.Source().Data, nil
}

// changedParagraphs lists the pairs of paragraphs that are themselves changed.
func changedParagraphs(pairs []*blockdiff.Pair) (found []*blockdiff.Pair) {
	for _, p := range pairs {
		if p.Block().Kind == blocks.Paragraph && p.ChangedItself() && !p.MovedAway {
			found = append(found, p)
		}
		found = append(found, changedParagraphs(p.Children)...)
	}
	return found
}

func (t trimmer) choose(changes *blockdiff.Diff, locator string) error {
	bare, onlyOld := strings.CutPrefix(locator, "old:")
	bare, onlyNew := strings.CutPrefix(bare, "new:")
	inOld, _, oldErr := changes.Before().Find(bare)
	inNew, _, newErr := changes.After().Find(bare)
	if oldErr != nil && newErr != nil {
		return newErr
	}
	var found, removed []*blockdiff.Pair
	for _, p := range changedParagraphs(changes.Pairs()) {
		wasThere := p.Old != nil && !onlyNew && p.Old.Home().Overlaps(inOld)
		if p.New != nil && !onlyOld && p.New.Home().Overlaps(inNew) || onlyOld && wasThere {
			found = append(found, p)
		} else if p.New == nil && wasThere {
			removed = append(removed, p)
		}
	}
	if len(found) > 0 && len(removed) > 0 && !slices.ContainsFunc(found, func(p *blockdiff.Pair) bool { return p.Old == nil }) && inNew.Unit == unitPara && inNew.Last == 0 {
		return fmt.Errorf("%s is a paragraph that was changed, and another that was removed: write new:%[1]s or old:%[1]s", bare)
	}
	found = append(found, removed...)
	if len(found) == 0 {
		return doc.NoPlace(locator, "the edit changes no paragraph there")
	}
	for _, p := range found {
		if p.Moved {
			return errors.New("a paragraph that moved cannot be put back")
		}
		t.chosen[p] = true
	}
	return nil
}

func (t trimmer) undo(pairs []*blockdiff.Pair) {
	var last *blocks.Block
	var removed []*blocks.Block
	for _, p := range pairs {
		switch back := (&blockdiff.Pair{Old: p.New, New: p.Old}); {
		case p.MovedAway:
		case p.New == nil && t.chosen[p]:
			removed = append(removed, p.Old)
		case p.New != nil:
			t.add(removed, last, p.New)
			last, removed = p.New, nil
			if t.chosen[p] && p.Old == nil {
				t.remove(back)
			} else if t.chosen[p] && (!t.verbatim || !t.putBack(p)) {
				t.reword(back)
			}
			t.undo(p.Children)
		}
	}
	t.add(removed, last, nil)
}

// putBack gives a paragraph the XML that it has in the base, with its formatting and its tracked changes.
// It reports false if that could harm the file, or would undo more than was asked.
func (t trimmer) putBack(p *blockdiff.Pair) bool {
	then, from, oldErr := t.ours.open(p.Old)
	now, into, newErr := t.theirs.open(p.New)
	if oldErr != nil || newErr != nil || !slices.Equal(from.references(then.node), into.references(now.node)) || !into.declares(from, then.node) {
		return false
	}
	into.ReplaceNode(now.node, from.Raw(then.node))
	return true
}

// references spells what joins a paragraph to the rest of the file, or is a place of its own within it.
func (s *partEditor) references(n *ooxml.Node) (found []string) {
	for _, child := range n.Children {
		name := child.Name
		if slices.ContainsFunc(child.Attrs, ooxml.Attr.IsRel) {
			raw := s.Raw(child)
			found = append(found, raw[:strings.IndexByte(raw, '>')])
		}
		if strings.Contains(name, "Range") || strings.HasSuffix(name, "Reference") || strings.HasPrefix(name, "bookmark") ||
			slices.Contains([]string{"fldChar", "sectPr", "txbxContent", "permStart", "permEnd"}, name) {
			found = append(found, s.Raw(child))
		} else {
			found = append(found, s.references(child)...)
		}
	}
	return found
}

// declares reports whether each prefix in an element of another part means the same in this one.
func (s *partEditor) declares(other *partEditor, n *ooxml.Node) bool {
	startTag := func(s *partEditor) string { return string(s.Source()[s.root.Start:s.root.Children[0].Start]) }
	own, raw := startTag(s), other.Raw(n)
	for attribute := range strings.FieldsSeq(strings.NewReplacer(">", " ").Replace(startTag(other))) {
		declaration, isOne := strings.CutPrefix(attribute, "xmlns")
		prefix, _, _ := strings.Cut(strings.TrimPrefix(declaration, ":"), "=")
		if isOne && !strings.Contains(own, attribute) && (prefix == "" || strings.Contains(raw, prefix+":") || strings.Contains(raw, `Requires="`+prefix)) {
			return false
		}
	}
	return true
}

// undone reports whether the chosen paragraphs are as in the base, and nothing else has come to differ.
func (t trimmer) undone(before, after *blockdiff.Diff) bool {
	want := slices.DeleteFunc(changedParagraphs(before.Pairs()), func(p *blockdiff.Pair) bool { return t.chosen[p] })
	same := func(p, q *blockdiff.Pair) bool {
		return p.Old == q.Old && (p.New == nil) == (q.New == nil) && (p.New == nil || p.New.Text == q.New.Text)
	}
	// A list number is told as a change only where no earlier change explains it.
	worded := func(pairs []*blockdiff.Pair) []*blockdiff.Pair {
		return slices.DeleteFunc(pairs, func(p *blockdiff.Pair) bool {
			return p.Both() && !p.Edited && !p.Moved && !slices.ContainsFunc(p.PropChanges, func(f blockdiff.PropChange) bool { return f.Name != blocks.PropListNumber })
		})
	}
	summed := func(d *blockdiff.Diff) int {
		return len(d.Unseen()) + len(slices.DeleteFunc(slices.Clone(d.Notes()), func(c doc.Change) bool { return c.What == doc.WhatSaving || c.Derived() }))
	}
	return after.Stat().Total() < before.Stat().Total() && summed(after) <= summed(before) && slices.EqualFunc(worded(want), worded(changedParagraphs(after.Pairs())), same)
}
