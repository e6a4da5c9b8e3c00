package pptx

import (
	"fmt"
	"strconv"
	"strings"

	"docket/parsers/deck"
	"docket/parsers/ooxml"
)

// A sharedPart belongs to the deck rather than to a slide.
type sharedPart struct {
	trace deck.Trace
	// source is set if the part has been parsed.
	source *source
}

// A layout is what a slide inherits from.
type layout struct {
	root, master *ooxml.Node
	// parts are the layout, its master and its theme.
	parts []*sharedPart
}

func (l *layout) showOn(slide int) {
	for _, p := range l.parts {
		p.trace.Slides = append(p.trace.Slides, slide)
	}
}

// share gives a part a trace of its own, under a key that does not depend on its
// file name. It returns nil if the part is missing or already has one.
func (r *reader) share(rel ooxml.Rel, key string) *sharedPart {
	if _, known := r.anchors[rel.Target]; known || rel.External || !r.pkg.Has(rel.Target) {
		return nil
	}
	r.anchors[rel.Target] = key
	p := &sharedPart{trace: deck.Trace{What: ooxml.Noun(rel.Target), Key: key, Part: rel.Target, Weight: weightOf(rel.Target)}}
	r.shared = append(r.shared, p)
	return p
}

func weightOf(part string) deck.Weight {
	if ooxml.Upkeep(part) {
		return deck.Look
	}
	return deck.Content
}

// findShared finds the masters with their layouts and themes, before any slide is read.
func (r *reader) findShared(main *source) {
	for i, entry := range takeEach(main.root.Child("sldMasterIdLst"), "sldMasterId") {
		if rel, ok := main.followAs(entry.RelID("id"), "slideMaster"); ok {
			r.master(rel, "master "+strconv.Itoa(i))
		}
	}
	takeEach(main.root, "notesMasterIdLst", "handoutMasterIdLst")
	for _, relType := range []string{"notesMaster", "handoutMaster"} {
		if rel, ok := main.followType(relType); ok {
			if p := r.share(rel, relType); p != nil {
				p.source = r.open(rel.Target)
			}
		}
	}
}

func (r *reader) master(rel ooxml.Rel, key string) {
	master := r.share(rel, key)
	if master == nil {
		return
	}
	master.source = r.open(rel.Target)
	inherited := []*sharedPart{master}
	if rel, ok := master.source.rels.First("theme"); ok {
		if theme := r.share(rel, key+" theme"); theme != nil {
			inherited = append(inherited, theme)
		}
	}
	names := map[string]int{}
	for _, entry := range takeEach(master.source.root.Child("sldLayoutIdLst"), "sldLayoutId") {
		rel, ok := master.source.followAs(entry.RelID("id"), "slideLayout")
		if !ok {
			continue
		}
		p := r.share(rel, "")
		if p == nil {
			continue
		}
		p.source = r.open(rel.Target)
		name := p.source.root.Child("cSld").Attr("name")
		names[name]++
		p.trace.Key = fmt.Sprintf("%s layout %q %d", key, name, names[name])
		r.anchors[rel.Target] = p.trace.Key
		if name != "" {
			p.trace.What = "the slide layout “" + name + "”"
		}
		r.layouts[rel.Target] = &layout{p.source.root, master.source.root, append([]*sharedPart{p}, inherited...)}
	}
}

// rest accounts for every part that no slide did.
func (r *reader) rest(main *source) []deck.Trace {
	tidy(main.root)
	settings := main.root.Fingerprint(main.tokenOf)
	traces := []deck.Trace{{What: "deck settings", Part: main.part, Sum: ooxml.SumOf(string(settings[:]), r.pkg.ContentType(main.part))}}
	for _, s := range []*source{main, r.links("")} {
		for _, rel := range s.unfollowed() {
			if r.anchors[rel.Target] != "" && (rel.Type == "theme" || rel.Type == "officeDocument") {
				continue
			}
			trace := s.linked(rel)
			trace.Key = rel.Type
			if rel.Type == "slide" {
				trace.What, trace.Part = "a slide that is stored but not in the show", rel.Target
			} else if !rel.External {
				trace.Weight = weightOf(rel.Target)
			}
			traces = append(traces, trace)
		}
	}
	for _, p := range r.shared {
		if p.source != nil {
			p.trace.Sum = p.source.withLinks(p.source.root.Fingerprint(p.source.tokenOf))
		} else {
			p.trace.Sum = r.sum(p.trace.Part)
		}
		traces = append(traces, p.trace)
	}
	for _, part := range r.pkg.Parts() {
		if r.used[strings.ToLower(part)] || strings.EqualFold(part, ooxml.ContentTypesPart) || r.err != nil {
			continue
		}
		sum, err := r.pkg.Fingerprint(part, nil)
		r.fail(err)
		traces = append(traces, deck.Trace{What: "an unused part (" + ooxml.Noun(part) + ")", Key: part, Part: part, Sum: sum, Weight: deck.Content})
	}
	return traces
}

// listStyles returns the list styles that a placeholder inherits, nearest first.
func (l *layout) listStyles(placeholder *ooxml.Node) []*ooxml.Node {
	if l == nil || placeholder == nil {
		return nil
	}
	var styles []*ooxml.Node
	inherit := func(root *ooxml.Node, matches func(*ooxml.Node) bool) {
		for shape := range root.Child("cSld", "spTree").All("sp") {
			if ph := shape.Child("nvSpPr", "nvPr", "ph"); ph != nil && matches(ph) {
				styles = append(styles, shape.Child("txBody", "lstStyle"))
				return
			}
		}
	}
	inherit(l.root, func(ph *ooxml.Node) bool { return ph.Attr("idx") == placeholder.Attr("idx") })
	if placeholderKind(placeholder) == deck.KindContent {
		inherit(l.master, func(ph *ooxml.Node) bool { return ph.Attr("type") == "body" })
		styles = append(styles, l.master.Child("txStyles", "bodyStyle"))
	}
	return styles
}
