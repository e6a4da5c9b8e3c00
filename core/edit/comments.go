package edit

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// KeepUnsent stores what the reviewer has written on an item so far.
func (s *Service) KeepUnsent(id string, feedback stored.Feedback) error {
	if err := feedback.Check(); err != nil {
		return err
	}
	return s.ws.Update(func(tx *store.Tx) error {
		if feedback.Note == "" && len(feedback.Comments) == 0 {
			stored.Unsent.Delete(tx, s.ws.UnsentKey(id))
		} else {
			stored.Unsent.Put(tx, s.ws.UnsentKey(id), feedback)
		}
		return nil
	})
}

// NewComment anchors a remark on an edit to a locator in one version of a file.
// The verdict that carries it checks the place, and quotes it.
func (s *Service) NewComment(it *item.Item, path string, hash stored.Hash, locator, text string) stored.Comment {
	return stored.Comment{Cite: place.Cite(path, hash, locator), Path: path, Hash: hash, Locator: locator, Text: text, Rev: it.Rev, By: s.ws.Actor.Name}
}

// QuoteComments returns comments with what stands at their places.
func (s *Service) QuoteComments(comments []stored.Comment) ([]stored.Comment, error) {
	comments = slices.Clone(comments)
	for i := range comments {
		c := &comments[i]
		if strings.TrimSpace(c.Text) == "" {
			return nil, stop.Errorf(stop.CodeUsage, "the comment on %s has no text", place.Name(c.Path, c.Locator))
		}
		file, err := s.ws.Parse(stored.Version{Path: c.Path, Hash: c.Hash})
		if err != nil {
			return nil, err
		}
		selection, err := file.Select(c.Locator)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place.Cite(c.Path, c.Hash, ""), err)
		}
		c.Locator, c.Cite = selection.Locator, place.Cite(c.Path, c.Hash, selection.Locator)
		c.Quote, _ = file.Excerpt(selection, stored.QuoteBytes)
	}
	return comments, nil
}

// ParseComment reads PLACE=TEXT as a comment on an edit. A place with no hash is
// in the staged version, or in the old one of a file that the edit removes.
func (s *Service) ParseComment(it *item.Item, typed string) (stored.Comment, error) {
	if it.Edit == nil {
		return stored.Comment{}, stop.Errorf(stop.CodeInvalid, "%s is a %s, which has no places to comment on: use the note", it.ID, it.Kind)
	}
	filter, err := access.For(s.ws)
	if err != nil {
		return stored.Comment{}, err
	}
	staged := func(path string) (stored.Version, bool) {
		i := slices.IndexFunc(it.Changes, func(f stored.FileChange) bool { return f.Path == path || f.From == path })
		if i < 0 {
			return stored.Version{}, false
		}
		if f := it.Changes[i]; f.After != "" {
			return f.Result(), true
		}
		return it.Changes[i].Base(), true
	}
	exists := func(path string, hashed bool) bool {
		name, err := filter.ResolvePath(path, hashed)
		_, inEdit := staged(name)
		return err == nil && inEdit || filter.Exists(path, hashed)
	}
	where, text, ok := place.SplitValue(typed, exists)
	if !ok {
		return stored.Comment{}, stop.Errorf(stop.CodeUsage, "a comment is PLACE=TEXT, as in 'budget.xlsx#Q3!C7=Keep the formula', not %q", typed)
	}
	p, err := filter.ParsePlaceWith(where, exists)
	if err != nil {
		return stored.Comment{}, err
	}
	v, inEdit := staged(p.Path)
	if p.Hash != "" || !inEdit {
		if v, err = s.ws.ResolveVersion(p); err != nil {
			return stored.Comment{}, err
		}
	}
	return s.NewComment(it, v.Path, v.Hash, p.Locator, text), nil
}
