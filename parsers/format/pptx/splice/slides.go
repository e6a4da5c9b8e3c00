package splice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck/deckedit"
)

const firstSlideID, lastSlideID = 256, 1<<31 - 1

func sections(main *part) []*ooxml.Node {
	return slices.Collect(main.root.Child("extLst").Find("section"))
}

func (d *draft) listSlides() {
	main, sectionOf := d.part(d.pkg.Main()), map[string]int{}
	for i, section := range sections(main) {
		for entry := range section.Find("sldId") {
			sectionOf[entry.Attr("id")] = i
		}
	}
	d.lastID = firstSlideID - 1
	section := 0
	for i, entry := range slices.Collect(main.root.Child("sldIdLst").All("sldId")) {
		model := d.base.Slides[i]
		section = max(section, sectionOf[model.ID])
		d.slides = append(d.slides, &slide{part: model.Part, id: model.ID, entry: main.Raw(entry), section: section, model: model})
		d.lastID = max(d.lastID, whole(entry, "id"))
	}
}

// position reads the place of a slide that is to be, up to a last number.
func position(locator string, last int) (int, error) {
	n, ok := deckedit.SlideNumber(locator)
	if !ok {
		return 0, doc.BadLocator(locator, "slide:3")
	} else if n < 1 || n > last {
		return 0, doc.NoPlace(locator, fmt.Sprintf("the last place that the slide can take is slide:%d", last))
	}
	return n - 1, nil
}

// put gives a slide a place in the list, and the section of its neighbour.
func (d *draft) put(s *slide, at int) {
	lowest, highest := 0, s.section
	if at > 0 {
		lowest = d.slides[at-1].section
	}
	if at < len(d.slides) {
		highest = d.slides[at].section
	}
	if s.section < lowest || s.section > highest {
		s.section = lowest
	}
	d.slides, d.reordered = slices.Insert(d.slides, at, s), true
}

// list adds a slide's part to the deck, with an id if that is free.
func (d *draft) list(name string, at, id int) {
	if id <= d.lastID {
		id = d.lastID + 1
	}
	if id > lastSlideID {
		id = firstSlideID
		for slices.ContainsFunc(d.slides, func(s *slide) bool { return s.id == strconv.Itoa(id) }) {
			id++
		}
	}
	d.lastID = max(d.lastID, id)
	main := d.part(d.pkg.Main())
	entry := fmt.Sprintf(`<%ssldId id="%d" r:id="%s"/>`, main.Prefix(main.root), id, d.relate(d.pkg.Main(), "slide", name))
	d.put(&slide{part: name, id: strconv.Itoa(id), entry: main.declare(entry, d.spaces.prefixes()), section: -1, stale: true}, at)
}

func (d *draft) moveSlide(op ops.Op, at place) error {
	to, err := position(op.To, len(d.slides))
	if from := at.Slide.Number - 1; err == nil && to != from {
		d.slides = slices.Delete(d.slides, from, from+1)
		d.put(at.slide, to)
	}
	return err
}

// deleteSlide also removes the links to the slide, and takes it out of custom shows.
func (d *draft) deleteSlide(gone *slide) {
	d.slides, d.reordered = slices.DeleteFunc(d.slides, func(s *slide) bool { return s == gone }), true
	if slices.ContainsFunc(d.slides, func(s *slide) bool { return s.part == gone.part }) {
		return
	}
	leads := func(r *rel) bool { return !r.External && r.Target == gone.part }
	for _, s := range d.slides {
		for _, name := range []string{s.part, d.target(s.part, "notesSlide")} {
			s.stale = name != "" && d.dropLinks(name, leads) || s.stale
		}
	}
	for _, t := range d.base.Templates {
		d.dropLinks(t.Part, leads)
	}
	if view := d.target(d.pkg.Main(), "viewProps"); view != "" {
		d.dropLinks(view, leads)
	}
	if main := d.pkg.Main(); d.part(main).root.Child("custShowLst") != nil {
		d.dropLinks(main, leads)
	} else {
		d.unrelate(main, leads)
	}
}

// dropLinks removes some of a part's relationships with the links that use them, and reports whether there were any.
func (d *draft) dropLinks(name string, test func(*rel) bool) bool {
	list := d.relsOf(name)
	if list.find(test) == nil {
		return false
	}
	p := d.fresh(name)
	walk(p.root, func(n *ooxml.Node) {
		if id := n.RelID("id"); id != "" && (n.Name == "sld" || strings.HasPrefix(n.Name, "hlink")) && list.byID(id) != nil && test(list.byID(id)) {
			p.remove(n)
		}
	})
	d.unrelate(name, test)
	return true
}

func (d *draft) writeSlideList() {
	if !d.reordered {
		return
	}
	main := d.fresh(d.pkg.Main())
	if !main.spliceable() {
		return
	}
	var entries strings.Builder
	for _, s := range d.slides {
		entries.WriteString(s.entry)
	}
	if list := main.root.Child("sldIdLst"); list != nil {
		main.setContent(list, entries.String())
	} else {
		name := main.Prefix(main.root) + "sldIdLst"
		main.addAfter(main.root, "<"+name+">"+entries.String()+"</"+name+">", "sldMasterIdLst", "notesMasterIdLst", "handoutMasterIdLst")
	}
	for i, section := range sections(main) {
		entries.Reset()
		for _, s := range d.slides {
			if s.section == i {
				fmt.Fprintf(&entries, `<%ssldId id="%s"/>`, main.Prefix(section), ooxml.Escape(s.id))
			}
		}
		if list := section.Child("sldIdLst"); list != nil {
			main.setContent(list, entries.String())
		}
	}
}
