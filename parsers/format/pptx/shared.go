package pptx

import (
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// A sharedPart belongs to the deck rather than to a slide.
type sharedPart struct {
	trace deck.Trace
	// source is set if the part has been parsed.
	source *openPart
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
func (r *reader) findShared(main *openPart) {
	for i, entry := range main.root.Child("sldMasterIdLst").TakeEach("sldMasterId") {
		if rel, ok := main.followAs(entry.RelID("id"), "slideMaster"); ok {
			r.master(rel, i)
		}
	}
	if rel, ok := main.rels.First("tableStyles"); ok {
		r.tableStyles = r.peek(rel.Target)
	}
	r.readAuthors(main)
	for _, relType := range []string{"notesMaster", "handoutMaster"} {
		// An entry that leads nowhere is damage, and stays to be noticed.
		id := main.root.Child(relType+"IdLst", relType+"Id").RelID("id")
		if rel, _ := main.rels.ByID(id); id == "" || rel.Type == relType {
			take(main.root, relType+"IdLst")
		}
		if rel, ok := main.followType(relType); ok {
			if p := r.share(rel, relType); p != nil {
				p.source = r.open(rel.Target)
			}
		}
	}
}

func housekeeping(rel ooxml.Rel) bool {
	switch rel.Type {
	case "core-properties", "extended-properties", "extendedProperties", "thumbnail", "viewProps", "revisionInfo", "changesInfo":
		return !rel.External
	}
	return false
}

// rest accounts for every part that no slide did.
func (r *reader) rest(main *openPart, kept *ooxml.Housekeeping) []deck.Trace {
	tidy(main.root)
	settings := main.root.Fingerprint(main.fingerprintOfID)
	traces := []deck.Trace{{What: "deck settings", Part: main.part, Sum: doc.SumOf(string(settings[:]), r.pkg.ContentType(main.part))}}
	for _, s := range []*openPart{main, r.links("")} {
		for _, rel := range s.unfollowed() {
			if r.anchors[rel.Target] != "" && (rel.Type == "theme" || rel.Type == "officeDocument") || housekeeping(rel) && kept.Covers(rel.Target) {
				continue
			}
			trace := s.linked(rel)
			trace.Key = rel.Type
			switch {
			case rel.Type == "slide":
				trace.What, trace.Part = "a slide that is stored but not in the show", rel.Target
			case rel.Type == "commentAuthors" || rel.Type == "authors":
				trace.Weight = deck.RepeatsText
			case !rel.External:
				trace.Weight = weightOf(rel.Target)
			}
			traces = append(traces, trace)
		}
	}
	for _, p := range r.shared {
		if p.source != nil {
			p.trace.Sum = p.source.withLinks(p.source.root.Fingerprint(p.source.fingerprintOfID))
		} else {
			p.trace.Sum = r.sum(p.trace.Part)
		}
		traces = append(traces, p.trace)
	}
	for _, part := range r.pkg.Parts() {
		if r.used[strings.ToLower(part)] || kept.Covers(part) || strings.EqualFold(part, ooxml.ContentTypesPart) || r.err != nil {
			continue
		}
		sum, err := r.pkg.Fingerprint(part, nil)
		r.fail(err)
		traces = append(traces, deck.Trace{What: "an unused part (" + ooxml.Noun(part) + ")", Key: part, Part: part, Sum: sum, Weight: deck.Content})
	}
	return traces
}
