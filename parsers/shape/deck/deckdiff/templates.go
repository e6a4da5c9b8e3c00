package deckdiff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

// compareTemplates tells of each change in a master or a layout once, as a note, and
// marks the slides that it reaches.
func (d *Diff) compareTemplates(before, after []*deck.Template) {
	old := map[string]*deck.Template{}
	for _, t := range before {
		old[t.Key] = t
	}
	var added, removed []*deck.Template
	for _, t := range after {
		was := old[t.Key]
		delete(old, t.Key)
		if was == nil && unusedLayout(t) {
			added = append(added, t)
			continue
		} else if was == nil {
			d.addTemplate(t)
			continue
		}
		s := compareSlides(&was.Slide, &t.Slide)
		changes := s.changes()
		for _, c := range changes {
			d.notes = append(d.notes, templateNote(t, c))
		}
		for _, u := range s.Unseen {
			d.unseen = append(d.unseen, doc.Unseen{Part: u.Part, Why: t.Name + ", " + usedBy(t.Slides) + ": " + u.Why + NotCompared})
		}
		if len(changes)+len(s.Unseen) > 0 {
			d.markSlidesUsing(t.Name, t.Slides, s)
		}
	}
	for _, t := range before {
		if old[t.Key] != nil && unusedLayout(t) {
			removed = append(removed, t)
		} else if old[t.Key] != nil {
			d.notes = append(d.notes, doc.Change{Op: doc.OpRemove, What: t.What, Flags: []string{}, Detail: prose.Capital(t.Name) + " was removed."})
		}
	}
	d.noteUnusedLayouts(doc.OpAdd, added)
	d.noteUnusedLayouts(doc.OpRemove, removed)
}

// unusedLayout reports whether a template is a layout that no slide uses, with no content of its own.
func unusedLayout(t *deck.Template) bool {
	for shape := range t.Walk() {
		if !shape.Placeholder && shape.HasText() || len(contentKeys(shape)) > 0 {
			return false
		}
	}
	return t.What == "layout" && len(t.Slides) == 0 && len(contentSums(t.Rest)) == 0
}

// noteUnusedLayouts tells of idle layouts in one note, since some programs write a dozen with every master.
func (d *Diff) noteUnusedLayouts(op doc.Op, layouts []*deck.Template) {
	names := make([]string, len(layouts))
	for i, t := range layouts {
		names[i] = strings.TrimPrefix(t.Name, "the layout ")
	}
	count := fmt.Sprintf("%d layouts that no slide uses %s", len(names), strings.Replace(PastTense(op), "was", "were", 1))
	if len(names) == 1 {
		count = "A layout that no slide uses " + PastTense(op)
	}
	if len(names) > 0 {
		d.notes = append(d.notes, doc.Change{Op: op, What: "layout", Flags: []string{}, Detail: count + ": " + prose.List(names, 3) + "."})
	}
}

// addTemplate quotes the text that a new template puts on its slides.
func (d *Diff) addTemplate(t *deck.Template) {
	var texts []string
	for shape := range t.Walk() {
		if !shape.Placeholder && shape.HasText() {
			texts = append(texts, shape.Text())
		}
	}
	note := doc.Change{Op: doc.OpAdd, What: t.What, After: strings.Join(texts, "\n"), Flags: []string{},
		Detail: fmt.Sprintf("%s was added, %s.", prose.Capital(t.Name), usedBy(t.Slides))}
	if note.After != "" {
		note.Detail += " It says " + quote(note.After) + "."
	}
	d.notes = append(d.notes, note)
	for _, u := range compareSlides(nil, &t.Slide).Unseen {
		d.unseen = append(d.unseen, doc.Unseen{Part: u.Part, Why: t.Name + ": " + u.Why + NotCompared})
	}
	d.markSlidesUsing(t.Name, t.Slides, nil)
}

func templateNote(t *deck.Template, c doc.Change) doc.Change {
	switch {
	case c.Detail != "" && (c.What == "shape" || c.Before == c.After):
	case c.Before == "":
		c.Detail = strings.TrimSpace(c.Detail + " " + quote(c.After) + " is new.")
	case c.After == "":
		c.Detail = strings.TrimSpace(c.Detail + " " + quote(c.Before) + " is gone.")
	default:
		c.Detail = strings.TrimSpace(c.Detail + " " + quote(c.Before) + " is now " + quote(c.After) + ".")
	}
	c.What, c.Locator, c.From = t.What, "", ""
	c.Detail = fmt.Sprintf("On %s, %s: %s", t.Name, usedBy(t.Slides), c.Detail)
	return c
}

// markSlidesUsing marks the slides that use something that changed. Its comparison may be nil.
func (d *Diff) markSlidesUsing(name string, numbers []int, template *SlideDiff) {
	d.altered = d.altered || len(numbers) > 0
	for _, s := range d.Slides {
		if !s.Both() {
			continue
		}
		if _, uses := slices.BinarySearch(numbers, s.After.Number); !uses {
			continue
		}
		s.ChangedTemplateNames = append(s.ChangedTemplateNames, name)
		if template != nil {
			s.Templates = append(s.Templates, template)
		}
	}
}

func quote(text string) string { return "“" + strings.Join(strings.Fields(text), " ") + "”" }

// usedBy spells rising numbers, as in "used by slides 1–4, 7".
func usedBy(numbers []int) string {
	var runs []string
	for i := 0; i < len(numbers); i++ {
		start := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		run := strconv.Itoa(numbers[start])
		if i > start {
			run += "–" + strconv.Itoa(numbers[i])
		}
		runs = append(runs, run)
	}
	switch len(numbers) {
	case 0:
		return "used by no slide"
	case 1:
		return "used by slide " + runs[0]
	}
	return "used by slides " + prose.List(runs, 12)
}
