package pptx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// An openPart is a part being read, with its relationships.
type openPart struct {
	*reader
	part string
	root *ooxml.Node
	rels ooxml.Rels
	byID map[string]int
	// followed marks the relationships that something accounts for.
	followed []bool
}

func (r *reader) links(part string) *openPart {
	rels, err := r.pkg.Rels(part)
	r.fail(err)
	r.used[strings.ToLower(part)], r.used[strings.ToLower(ooxml.RelsPart(part))] = true, true
	s := &openPart{reader: r, part: part, root: &ooxml.Node{}, rels: rels, byID: map[string]int{}, followed: make([]bool, len(rels))}
	for i, rel := range slices.Backward(rels) {
		s.byID[rel.ID] = i
	}
	return s
}

// cellCost is what a table's cell counts for, so that padding a ragged table
// cannot pass the limit on cells.
const cellCost = doc.MaxUnpackedBytes / doc.MaxCells

// spend reports whether reading can go on.
func (r *reader) spend(bytes int64) bool {
	r.budget -= bytes
	if r.budget < 0 {
		r.fail(fmt.Errorf("%w: its slides unpack to more than %d GiB", doc.ErrLimit, doc.MaxUnpackedBytes>>30))
	}
	return r.err == nil
}

func (r *reader) openUntidied(part string) *openPart {
	if !r.spend(r.pkg.Size(part) + r.pkg.Size(ooxml.RelsPart(part))) {
		return &openPart{reader: r, part: part, root: &ooxml.Node{}}
	}
	s := r.links(part)
	if root, err := r.pkg.Tree(part); err != nil {
		r.fail(err)
	} else {
		s.root = root
	}
	return s
}

func (r *reader) open(part string) *openPart {
	s := r.openUntidied(part)
	tidy(s.root)
	return s
}

// tryOpen opens a part whose damage need not spoil the deck.
func (r *reader) tryOpen(part string) (*openPart, error) {
	if !r.spend(r.pkg.Size(part)) {
		return nil, r.err
	}
	root, err := r.pkg.Tree(part)
	if err != nil {
		return nil, err
	}
	tidy(root)
	s := r.links(part)
	s.root = root
	return s, nil
}

// peek reads a part without accounting for it. One that cannot be read is empty.
func (r *reader) peek(part string) *ooxml.Node {
	if r.spend(r.pkg.Size(part)) {
		if root, err := r.pkg.Tree(part); err == nil {
			return root
		}
	}
	return &ooxml.Node{}
}

func (s *openPart) follow(id string) (ooxml.Rel, bool) {
	i, ok := s.byID[id]
	if !ok {
		return ooxml.Rel{}, false
	}
	s.followed[i] = true
	return s.rels[i], true
}

// followAs follows a relationship only if it leads to a part, and is of a type.
func (s *openPart) followAs(id, relType string) (ooxml.Rel, bool) {
	if i, ok := s.byID[id]; !ok || s.rels[i].Type != relType || s.rels[i].External {
		return ooxml.Rel{}, false
	}
	return s.follow(id)
}

func (s *openPart) followType(relType string) (ooxml.Rel, bool) {
	rel, ok := s.rels.First(relType)
	if ok {
		s.follow(rel.ID)
	}
	return rel, ok
}

// unfollowed returns the other relationships, in an order that their ids do not affect.
func (s *openPart) unfollowed() ooxml.Rels {
	var rels ooxml.Rels
	for i, rel := range s.rels {
		if !s.followed[i] {
			rels = append(rels, rel)
		}
	}
	slices.SortStableFunc(rels, func(a, b ooxml.Rel) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(len(a.Target), len(b.Target)), cmp.Compare(a.Target, b.Target))
	})
	return rels
}

// fingerprintOfID stands for a relationship's id in a fingerprint.
func (s *openPart) fingerprintOfID(id string) string {
	if rel, ok := s.follow(id); ok {
		return s.relFingerprint(rel)
	}
	return ""
}

// relFingerprint stands for where a relationship leads, whatever the target's file name.
func (r *reader) relFingerprint(rel ooxml.Rel) string {
	if rel.External {
		return rel.Type + " outside " + rel.Target
	}
	if name, ok := r.anchors[rel.Target]; ok {
		return rel.Type + " to " + name
	}
	sum := r.sum(rel.Target)
	return rel.Type + " of " + string(sum[:])
}

// sum is the fingerprint of a part and of all that it leads to.
func (r *reader) sum(part string) doc.Sum {
	if sum, ok := r.sums[part]; ok || !r.pkg.Has(part) {
		return sum
	}
	if r.depth >= doc.MaxDepth {
		r.fail(fmt.Errorf("%w: its parts are nested more than %d levels deep", doc.ErrLimit, doc.MaxDepth))
	}
	if r.err != nil {
		return doc.Sum{}
	}
	r.sums[part] = doc.Sum{} // A part may lead back to itself.
	r.depth++
	s := r.links(part)
	own, err := r.pkg.Fingerprint(part, s.fingerprintOfID)
	r.fail(err)
	r.sums[part] = s.withLinks(own)
	r.depth--
	return r.sums[part]
}

// withLinks adds to a part's own sum its type and the relationships not yet followed.
func (s *openPart) withLinks(own doc.Sum) doc.Sum {
	var tokens []string
	for _, rel := range s.unfollowed() {
		tokens = append(tokens, s.relFingerprint(rel))
	}
	slices.Sort(tokens)
	return doc.SumOf(append(tokens, string(own[:]), s.pkg.ContentType(s.part))...)
}

// look is the fingerprint of what is left of a node, and zero if nothing is.
func (s *openPart) look(n *ooxml.Node) doc.Sum {
	if empty(n) {
		return doc.Sum{}
	}
	return n.Fingerprint(s.fingerprintOfID)
}

// traces accounts for a node, which may be nil: one trace for its own XML, then
// one for each picture, chart or link that it refers to.
func (s *openPart) traces(what string, n *ooxml.Node, weight deck.Weight) []deck.Trace {
	if n == nil {
		return nil
	}
	traces := []deck.Trace{{What: what, Part: s.part, Weight: weight}}
	sum := n.Fingerprint(func(id string) string {
		rel, ok := s.follow(id)
		if ok {
			traces = append(traces, s.linked(rel))
		}
		return rel.Type
	})
	traces[0].Sum = sum
	return traces
}

func (s *openPart) linked(rel ooxml.Rel) deck.Trace {
	trace := deck.Trace{What: "a link", Part: s.part, Sum: doc.SumOf(s.relFingerprint(rel)), Weight: deck.Content}
	if !rel.External && rel.Type != "slide" {
		trace.What, trace.Part = ooxml.Noun(rel.Target), rel.Target
	}
	if rel.External && rel.Type != "hyperlink" {
		trace.What = "a link to another file"
	}
	if rel.Type == "tags" || rel.Type == "chartStyle" || rel.Type == "chartColorStyle" {
		trace.Weight = deck.Look
	}
	return trace
}

// remainder accounts for all of the part that has not been taken or followed.
func (s *openPart) remainder(what string) []deck.Trace {
	traces := s.traces(what, s.root, deck.Look)
	traces[0].Sum = doc.SumOf(string(traces[0].Sum[:]), s.pkg.ContentType(s.part))
	for _, rel := range s.unfollowed() {
		trace := s.linked(rel)
		switch rel.Type {
		case "image", "chart", "chartEx", "hyperlink", "oleObject", "package", "media", "slide":
			trace.What += " that is stored but not shown"
		}
		traces = append(traces, trace)
	}
	return traces
}
