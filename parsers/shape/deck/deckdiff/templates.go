package deckdiff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

// templates compares what masters and layouts put behind each slide, and then each by itself for what no slide shows.
func (c *comparer) templates(before, after []*deck.Template) {
	compared := c.backdrops()
	old, known := map[string]*deck.Template{}, map[string]bool{}
	for _, t := range before {
		old[t.Key] = t
		for _, said := range sayings(t, false) {
			known[said] = true
		}
	}
	for _, t := range after {
		was, place := old[t.Key], account.Place{Name: strings.TrimPrefix(t.Name, "the layout ")}
		delete(old, t.Key)
		// What no slide shows is put in words only if it is new to the deck.
		tell := !compared[t] && len(t.Slides) > 0 || slices.ContainsFunc(sayings(t, compared[t]), func(said string) bool { return !known[said] })
		var found account.Differences
		if was == nil {
			if found = c.alone(nil, t.Rest); tell {
				c.addTemplate(t)
			} else {
				note(&found, deck.UnseenTemplates)
			}
		} else {
			found = c.ledger.Compare(account.Join(was.Design, was.Rest), account.Join(t.Design, t.Rest))
			c.template(was, t, compared[t] && compared[was], tell, &found)
		}
		c.leaveTemplate(place, t, found)
	}
	for _, t := range before {
		if old[t.Key] != nil {
			found := c.alone(t.Rest, nil)
			note(&found, deck.UnseenTemplates)
			c.leaveTemplate(account.Place{Name: strings.TrimPrefix(t.Name, "the layout ")}, t, found)
		}
	}
}

func (c *comparer) leaveTemplate(place account.Place, t *deck.Template, found account.Differences) {
	for i, f := range found.Findings {
		found.Findings[i].Part = cmp.Or(f.Part, t.Part)
	}
	c.ledger.Add(place, found)
	c.leftUnseen = c.leftUnseen || found.Any()
}

// sayings are the texts, links, pictures and objects that a template has of its own.
func sayings(t *deck.Template, onlyHidden bool) (said []string) {
	for shape := range t.Walk() {
		if onlyHidden && !shape.Hidden {
			continue
		}
		if said = append(said, contentKeys(shape)...); shape.HasText() {
			said = append(said, shape.Text())
		} else if shape.Kind == deck.KindObject {
			said = append(said, string(shape.Kind))
		}
	}
	return said
}

// template compares those of a template's shapes that are behind no slide of both versions.
func (c *comparer) template(was, t *deck.Template, onlyHidden, tell bool, found *account.Differences) {
	keep := func(s *deck.Shape) bool { return s.Hidden || !onlyHidden }
	s := c.slides(shapesOf(keep, was), shapesOf(keep, t))
	if tell {
		for _, change := range s.tellings() {
			c.notes = append(c.notes, templateNote(t, t.Slides, change.Change))
		}
		c.record(s, t.Name, false)
		return
	}
	for _, shape := range s.Shapes {
		if add(found, account.Differences{Traces: shape.found.Traces}); shape.Op != "" || shape.Differs {
			note(found, deck.UnseenTemplates)
		}
	}
}

// addTemplate quotes the text that a new template puts on its slides.
func (c *comparer) addTemplate(t *deck.Template) {
	var texts []string
	for shape := range t.Walk() {
		if shape.HasText() {
			texts = append(texts, shape.Text())
		}
	}
	note := doc.Change{Op: doc.OpAdd, What: t.What, After: strings.Join(texts, "\n"), Flags: []string{},
		Detail: fmt.Sprintf("%s was added, %s.", prose.Capital(t.Name), usedBy(t.Slides))}
	if note.After != "" {
		note.Detail += " It says " + quote(note.After) + "."
	}
	c.notes, c.altered = append(c.notes, note), c.altered || len(t.Slides) > 0
	c.record(c.slides(nil, &t.Slide), t.Name, false)
}

func templateNote(t *deck.Template, slides []int, c doc.Change) doc.Change {
	switch {
	case c.Detail != "" && (c.What == "shape" || c.Before == c.After || strings.Contains(c.Detail, c.After) && strings.Contains(c.Detail, c.Before)):
	case c.Before == "":
		c.Detail = strings.TrimSpace(c.Detail + " " + quote(c.After) + " is new.")
	case c.After == "":
		c.Detail = strings.TrimSpace(c.Detail + " " + quote(c.Before) + " is gone.")
	default:
		c.Detail = strings.TrimSpace(c.Detail + " " + quote(c.Before) + " is now " + quote(c.After) + ".")
	}
	c.What, c.Locator, c.From = t.What, "", ""
	c.Detail = fmt.Sprintf("On %s, %s: %s", t.Name, usedBy(slides), c.Detail)
	return c
}

func quote(text string) string { return "“" + strings.Join(strings.Fields(text), " ") + "”" }

func usedBy(numbers []int) string { return "used by " + slideNumbers(numbers) }

// slideNumbers spells rising numbers, as in "slides 1–4, 7".
func slideNumbers(numbers []int) string {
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
		return "no slide"
	case 1:
		return "slide " + runs[0]
	}
	return "slides " + prose.List(runs, 12)
}
