package core

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/place"
	"docket/store"
)

// unsent keeps each reviewer's note and comments on an item until a verdict
// carries them. Nobody else sees them, so they are not acts.
var unsent = store.Table[Feedback]{Name: "unsent", Unlogged: true}

func (d *Desk) unsentKey(id string) string { return store.Key(id, d.actor.Name) }

// Unsent returns what the reviewer has written on an item and not yet sent.
func (d *Desk) Unsent(id string) (feedback Feedback, err error) {
	err = d.view(func(tx *store.Tx) error {
		feedback, _ = unsent.Get(tx, d.unsentKey(id))
		return nil
	})
	return feedback, err
}

// KeepUnsent stores what the reviewer has written on an item so far.
func (d *Desk) KeepUnsent(id string, feedback Feedback) error {
	if err := feedback.check(); err != nil {
		return err
	}
	return d.update(func(tx *store.Tx) error {
		if feedback.Note == "" && len(feedback.Comments) == 0 {
			unsent.Delete(tx, d.unsentKey(id))
		} else {
			unsent.Put(tx, d.unsentKey(id), feedback)
		}
		return nil
	})
}

// Comment anchors a remark on an edit to a locator in one version of a file.
func (d *Desk) Comment(item *Item, path string, hash Hash, locator, text string) (Comment, error) {
	if strings.TrimSpace(text) == "" {
		return Comment{}, Errorf(CodeUsage, "the comment on %s has no text", PlaceName(path, locator))
	}
	file, err := d.parse(version{path, hash})
	if err != nil {
		return Comment{}, err
	}
	selection, err := file.Select(locator)
	if err != nil {
		return Comment{}, fmt.Errorf("%s: %w", Cite(path, hash, ""), err)
	}
	const quoteBytes = 200
	quote, _ := file.Excerpt(selection, quoteBytes)
	return Comment{
		Cite: Cite(path, hash, selection.Locator), Path: path, Hash: hash, Locator: selection.Locator,
		Text: text, Quote: quote, Rev: item.Rev, By: d.actor.Name,
	}, nil
}

// ParseComment reads PLACE=TEXT as a comment on an edit. A place with no hash is
// in the staged version, or in the old one of a file that the edit removes.
func (d *Desk) ParseComment(item *Item, typed string) (Comment, error) {
	if item.Edit == nil {
		return Comment{}, Errorf(CodeInvalid, "%s is a %s, which has no places to comment on: use the note", item.ID, item.Kind)
	}
	staged := func(path string) (version, bool) {
		i := slices.IndexFunc(item.Changes, func(f FileChange) bool { return f.Path == path || f.From == path })
		if i < 0 {
			return version{}, false
		}
		if f := item.Changes[i]; f.After != "" {
			return f.result(), true
		}
		return item.Changes[i].base(), true
	}
	exists := func(path string, hashed bool) bool {
		name, err := d.resolvePath(path, hashed)
		_, inEdit := staged(name)
		return err == nil && inEdit || d.exists(path, hashed)
	}
	where, text, ok := place.SplitValue(typed, exists)
	if !ok {
		return Comment{}, Errorf(CodeUsage, "a comment is PLACE=TEXT, as in 'budget.xlsx#Q3!C7=Keep the formula', not %q", typed)
	}
	p, err := d.parsePlaceWith(where, exists)
	if err != nil {
		return Comment{}, err
	}
	v, inEdit := staged(p.Path)
	if p.Hash != "" || !inEdit {
		if v, err = d.resolveVersion(p); err != nil {
			return Comment{}, err
		}
	}
	return d.Comment(item, v.path, v.hash, p.Locator, text)
}
