package xlsx

import (
	"bytes"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// An openPart is a part being read. What is understood is taken out of its tree, and
// its relationships are ticked off as they are followed; the remainder is summed up.
type openPart struct {
	*reader
	part     string
	root     *ooxml.Node
	rels     ooxml.Rels
	byID     map[string]ooxml.Rel
	followed map[string]bool
}

func (r *reader) open(part string) *openPart {
	root, err := r.pkg.Tree(part)
	r.fail(err)
	return r.with(part, root)
}

func (r *reader) with(part string, root *ooxml.Node) *openPart {
	rels, err := r.pkg.Rels(part)
	r.fail(err)
	if root == nil {
		root = &ooxml.Node{}
	}
	r.used[part], r.used[ooxml.RelsPart(part)] = true, true
	s := &openPart{r, part, root, rels, map[string]ooxml.Rel{}, map[string]bool{}}
	for _, rel := range slices.Backward(rels) {
		s.byID[rel.ID] = rel
	}
	return s
}

func (s *openPart) follow(id string) (ooxml.Rel, bool) {
	rel, ok := s.byID[id]
	s.followed[id] = true
	return rel, ok
}

func (s *openPart) followType(relType string) (ooxml.Rel, bool) {
	rel, ok := s.rels.First(relType)
	s.followed[rel.ID] = true
	return rel, ok
}

// openAll opens the parts that relationships of a type lead to. Each is opened once.
func (s *openPart) openAll(relType string) (opened []*openPart) {
	for _, rel := range s.rels {
		if rel.Type == relType && !rel.External && s.pkg.Has(rel.Target) && !s.used[rel.Target] {
			s.followed[rel.ID] = true
			opened = append(opened, s.open(rel.Target))
		}
	}
	return opened
}

// sum sums up elements, with what their relationships lead to.
func (s *openPart) sum(nodes ...*ooxml.Node) doc.Sum {
	var sums []string
	for _, n := range nodes {
		if n != nil {
			sum := n.Fingerprint(func(id string) string {
				rel, _ := s.follow(id)
				return s.relFingerprint(rel, 0)
			})
			sums = append(sums, string(sum[:]))
		}
	}
	return doc.SumOf(sums...)
}

// sumAll is sum for all that is left of the part.
func (s *openPart) sumAll() doc.Sum {
	sum := s.sum(s.root)
	var others []string
	for _, rel := range s.rels {
		if !s.followed[rel.ID] {
			others = append(others, s.relFingerprint(rel, 0))
		}
	}
	slices.Sort(others)
	return doc.SumOf(append(others, string(sum[:]))...)
}

// relFingerprint stands for what a relationship leads to, whatever the parts are named.
func (r *reader) relFingerprint(rel ooxml.Rel, depth int) string {
	if rel.External || !r.pkg.Has(rel.Target) || depth > doc.MaxDepth {
		return rel.Type + " " + rel.Target
	}
	const largest = 1 << 20 // Past this, parsing costs more than a false alarm.
	sum, known := r.sums[rel.Target]
	if !known {
		r.sums[rel.Target] = doc.SumOf("cycle")
		rels, err := r.pkg.Rels(rel.Target)
		r.fail(err)
		tokens, byID := make([]string, len(rels)), map[string]string{}
		for i, next := range rels {
			tokens[i] = r.relFingerprint(next, depth+1)
			byID[next.ID] = tokens[i]
		}
		if r.pkg.Size(rel.Target) > largest {
			sum, err = r.pkg.ByteSum(rel.Target)
		} else {
			sum, err = r.pkg.Fingerprint(rel.Target, func(id string) string { return byID[id] })
		}
		r.fail(err)
		slices.Sort(tokens)
		sum = doc.SumOf(append(tokens, string(sum[:]))...)
		r.sums[rel.Target], r.used[rel.Target], r.used[ooxml.RelsPart(rel.Target)] = sum, true, true
	}
	return rel.Type + " " + string(sum[:])
}

// remainder gives a feature for each element and relationship that nothing took.
func (s *openPart) remainder() (features []grid.Feature) {
	var unknown []*ooxml.Node
	for _, n := range s.root.Children {
		if n.Name == "extLst" {
			unknown = append(unknown, slices.DeleteFunc(n.Children, func(ext *ooxml.Node) bool { return len(ext.Children) == 0 })...)
		} else if len(n.Children)+len(n.Attrs) > 0 || n.Text != "" {
			unknown = append(unknown, n)
		}
	}
	for _, n := range unknown {
		name := n.Name
		if name == "ext" {
			name = n.Children[0].Name
		}
		noun, known := nounOf(name)
		features = append(features, grid.Feature{What: grid.WhatRest, Name: noun, Part: s.part, Rest: s.sum(n), Hidden: !known})
	}
	for _, rel := range s.rels {
		if s.followed[rel.ID] || slices.Contains([]string{"theme", "calcChain", "printerSettings"}, rel.Type) && !rel.External {
			continue // These are accounted for by name.
		}
		f := grid.Feature{What: grid.WhatRest, Name: ooxml.Noun(rel.Target), Part: rel.Target, Rest: doc.SumOf(s.relFingerprint(rel, 0)), Hidden: ooxml.Upkeep(rel.Target)}
		if rel.Type == "customXml" && !rel.External {
			// Document servers tag every file in this way. Only Power Query keeps people's work there.
			data, _ := s.pkg.Read(rel.Target)
			f.Hidden = !bytes.Contains(bytes.ReplaceAll(data[:min(len(data), 1024)], []byte{0}, nil), []byte("DataMashup"))
		}
		if rel.Type == "revisionHeaders" {
			s.keepHistory(&f, rel.Target)
		}
		if rel.External {
			f = grid.Feature{What: grid.WhatLink, Text: rel.Target, Outside: true}
		}
		features = append(features, f)
	}
	return features
}

// keepHistory notes the texts in a shared workbook's record of changes.
func (r *reader) keepHistory(f *grid.Feature, headers string) {
	logs, _ := r.pkg.Rels(headers) // A record that cannot be read is summed up all the same.
	for _, log := range logs {
		root, _ := r.pkg.Tree(log.Target)
		for text := range root.Find("is") {
			f.Keep(words(text), "the workbook's history of tracked changes")
		}
	}
}

// nounOf says what an element holds, and whether that is content that people would miss.
func nounOf(element string) (string, bool) {
	switch element {
	case "oleObjects":
		return "an embedded file", true
	case "controls":
		return "a form control", true
	case "picture":
		return "the background picture", true
	case "legacyDrawingHF", "drawingHF":
		return "a picture in the page header or footer", true
	case "scenarios":
		return "a what-if scenario", true
	case "protectedRanges":
		return "the list of ranges that may be edited", true
	case "customSheetViews", "customWorkbookViews":
		return "a custom view", true
	case "slicerList", "slicerCaches":
		return "a slicer", true
	case "timelineRefs", "timelineCacheRefs":
		return "a timeline filter", true
	case "dataModel":
		return "the data model", true
	}
	return "a setting (" + element + ")", false
}

func areasOf(list string) (areas []formula.Area) {
	for text := range strings.FieldsSeq(list) {
		if area, ok := formula.ParseArea(text); ok {
			areas = append(areas, area)
		}
	}
	return areas
}

// withFormula adds a formula to what a feature says.
func withFormula(f *grid.Feature, before, code string) {
	var at formula.Area
	if len(f.Areas) > 0 {
		at = f.Areas[0]
	}
	parsed := formula.Parse(strings.TrimPrefix(ooxml.Unescape(code), "="), at.Top, at.Left)
	f.Text, f.Formulas = f.Text+before+"\x00", append(f.Formulas, parsed)
	f.Outside = f.Outside || parsed.Traits&formula.External != 0
}
