package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
)

func (r *reader) readPersons(main *openPart) {
	for _, list := range main.openAll("person") {
		for n := range list.root.All("person") {
			r.persons[n.Attr("id")] = n.Attr("displayName")
		}
	}
}

func (s *openPart) comments() (features []grid.Feature) {
	threads := map[string]int{}
	for _, part := range s.openAll("threadedComment") {
		for n := range part.root.All("threadedComment") {
			text := cmp.Or(s.persons[n.Attr("personId")], "Someone") + ": " + ooxml.Unescape(n.Child("text").Content())
			if n.Bool("done") {
				text += " (resolved)"
			}
			if i, ok := threads[n.Attr("ref")]; ok {
				features[i].Text += "\n" + text
				continue
			}
			threads[n.Attr("ref")] = len(features)
			features = append(features, grid.Feature{What: grid.WhatComment, Areas: areasOf(n.Attr("ref")), Text: text})
		}
	}
	for _, part := range s.openAll("comments") {
		authors := slices.Collect(part.root.Child("authors").All("author"))
		for n := range part.root.Child("commentList").All("comment") {
			author, text := strings.TrimSpace(nth(authors, n.Attr("authorId")).Content()), words(n.Child("text"))
			if _, threaded := threads[n.Attr("ref")]; threaded && strings.HasPrefix(author, "tc=") {
				continue // Excel's copy of a thread, for older programs.
			}
			if author != "" && !strings.HasPrefix(text, author) {
				text = author + ": " + text
			}
			features = append(features, grid.Feature{What: grid.WhatComment, Areas: areasOf(n.Attr("ref")), Text: strings.ReplaceAll(text, "\r\n", "\n")})
		}
	}
	if rel, ok := s.follow(take(s.root, "legacyDrawing").RelID("id")); ok {
		// Its boxes for comments are rewritten on every save, and say nothing more.
		data, _ := s.pkg.Read(rel.Target)
		if text := string(data); strings.Count(text, "ObjectType=") == strings.Count(text, `ObjectType="Note"`) && !s.pkg.Has(ooxml.RelsPart(rel.Target)) {
			s.used[rel.Target] = true
		} else {
			features = append(features, grid.Feature{What: grid.WhatRest, Name: "a button or form control", Part: rel.Target, Rest: doc.SumOf(s.relFingerprint(rel, 0))})
		}
	}
	return features
}
