package deck

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A Template is a master or a layout.
type Template struct {
	// Slide holds its shapes. It has no number.
	Slide
	// Key is the same from one version to the next.
	Key string
	// What is "master" or "layout", and Name is as in "the slide layout “Title”".
	What, Name string
	// Slides are the numbers of the slides that use it.
	Slides []int
}

// compareTemplates tells of each change in a master or a layout once, as a note, and
// marks the slides that it reaches.
func (d *Diff) compareTemplates(before, after []*Template) {
	old := map[string]*Template{}
	for _, t := range before {
		old[t.Key] = t
	}
	var added, removed []*Template
	for _, t := range after {
		was := old[t.Key]
		delete(old, t.Key)
		if was == nil && t.idle() {
			added = append(added, t)
			continue
		} else if was == nil {
			d.addTemplate(t)
			continue
		}
		s := compareSlides(&was.Slide, &t.Slide)
		changes := s.changes()
		for _, c := range changes {
			d.notes = append(d.notes, t.note(c))
		}
		for _, u := range s.Unseen {
			d.unseen = append(d.unseen, doc.Unseen{Part: u.Part, Why: t.Name + ", " + usedBy(t.Slides) + ": " + u.Why + NotCompared})
		}
		if len(changes)+len(s.Unseen) > 0 {
			d.reach(t.Name, t.Slides, s)
		}
	}
	for _, t := range before {
		if old[t.Key] != nil && t.idle() {
			removed = append(removed, t)
		} else if old[t.Key] != nil {
			d.notes = append(d.notes, doc.Change{Op: doc.OpRemove, What: t.What, Flags: []string{}, Detail: prose.Capital(t.Name) + " was removed."})
		}
	}
	d.noteIdle(doc.OpAdd, added)
	d.noteIdle(doc.OpRemove, removed)
}

// idle reports whether a template is a layout that no slide uses, with no content of its own.
func (t *Template) idle() bool {
	for shape := range t.Walk() {
		if !shape.Placeholder && shape.HasText() || len(shape.contentKeys()) > 0 {
			return false
		}
	}
	return t.What == "layout" && len(t.Slides) == 0 && len(contentSums(t.Rest)) == 0
}

// noteIdle tells of idle layouts in one note, since some programs write a dozen with every master.
func (d *Diff) noteIdle(op doc.Op, layouts []*Template) {
	names := make([]string, len(layouts))
	for i, t := range layouts {
		names[i] = strings.TrimPrefix(t.Name, "the layout ")
	}
	count := fmt.Sprintf("%d layouts that no slide uses %s", len(names), strings.Replace(Done(op), "was", "were", 1))
	if len(names) == 1 {
		count = "A layout that no slide uses " + Done(op)
	}
	if len(names) > 0 {
		d.notes = append(d.notes, doc.Change{Op: op, What: "layout", Flags: []string{}, Detail: count + ": " + list(names, 3) + "."})
	}
}

// addTemplate quotes the text that a new template puts on its slides.
func (d *Diff) addTemplate(t *Template) {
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
	d.reach(t.Name, t.Slides, nil)
}

func (t *Template) note(c doc.Change) doc.Change {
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

// reach marks the slides that use something that changed. Its comparison may be nil.
func (d *Diff) reach(name string, numbers []int, template *SlideDiff) {
	d.altered = d.altered || len(numbers) > 0
	for _, s := range d.Slides {
		if !s.Both() {
			continue
		}
		if _, uses := slices.BinarySearch(numbers, s.After.Number); !uses {
			continue
		}
		s.Reached = append(s.Reached, name)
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
	return "used by slides " + list(runs, 12)
}
