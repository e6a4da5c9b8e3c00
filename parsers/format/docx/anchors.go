package docx

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/blocks"
)

// start puts an anchor at this point of the text or, between paragraphs, at the start of the next.
func (f *flow) start(a blocks.Anchor) {
	if f.current == nil {
		f.waiting = append(f.waiting, a)
		return
	}
	a.At = len(f.current.spans)
	f.current.anchors = append(f.current.anchors, a)
}

// stop is start for the end of something, which between paragraphs is at the end of the last.
func (f *flow) stop(a blocks.Anchor) {
	if f.current != nil || f.last == nil || len(f.waiting) > 0 {
		f.start(a)
		return
	}
	a.At = len(f.last.Text)
	f.last.Anchors = append(f.last.Anchors, a)
}

const (
	startOf = "start of "
	endOf   = "end of "
	// cursorMark is the bookmark in which Word keeps the place of the last edit.
	cursorMark = "_GoBack"
)

// mark reads an element that has no text, and stands at a point. It leaves any other unclaimed.
func (s story) mark(n *ooxml.Node) {
	switch name := n.Name; name {
	case "proofErr", "lastRenderedPageBreak":
		s.spelling = s.spelling.with(name, n.Use("type"))
	case "bookmarkStart", "bookmarkEnd":
		s.bookmark(n)
	case "commentRangeStart":
		s.start(blocks.Anchor{Kind: kindCommented, Name: startOf + "a comment", Key: n.Use("id")})
	case "commentRangeEnd":
		s.stop(blocks.Anchor{Kind: kindCommented, Name: endOf + "a comment", Key: n.Use("id")})
	case "permStart":
		s.start(blocks.Anchor{Kind: kindPermission, Key: name, Look: lookOf(s.part.Take(n.Claim(), kindPermission))})
	case "permEnd":
		s.stop(blocks.Anchor{Kind: kindPermission, Key: name, Look: lookOf(s.part.Take(n.Claim(), kindPermission))})
	case "subDoc", "contentPart":
		s.start(blocks.Anchor{Kind: kindImported, Key: name, Look: lookOf(s.part.Take(n.Claim(), kindImported))})
	default:
		if strings.HasSuffix(name, "RangeStart") {
			s.start(blocks.Anchor{Kind: kindTracking, Key: name, Tracked: true, Look: lookOf(s.part.Take(n.Claim(), kindTracking))})
		} else if strings.HasSuffix(name, "RangeEnd") {
			s.stop(blocks.Anchor{Kind: kindTracking, Key: name, Tracked: true, Look: lookOf(s.part.Take(n.Claim(), kindTracking))})
		}
	}
}

func (s story) bookmark(n *ooxml.Node) {
	id := n.Use("id")
	s.spelling = s.spelling.with(n.Name, id, n.Use("displacedByCustomXml"))
	if n.Name == "bookmarkEnd" {
		if name, ok := s.names[id]; ok && name != cursorMark {
			s.stop(blocks.Anchor{Kind: kindBookmark, Key: endOf + name})
		}
		return
	}
	if s.names == nil {
		s.names = map[string]string{}
	}
	name := n.Use("name")
	if s.names[id] = name; name != cursorMark {
		s.start(blocks.Anchor{Kind: kindBookmark, Key: startOf + name, Look: lookOf(s.part.Take(n, kindBookmark))})
	}
}

// resolveAnchors works out what takes the whole document to know: the comment that a range
// is of, whether a field uses a bookmark or a style, and whether it agrees with its bookmark.
func (r *reader) resolveAnchors(content []*blocks.Block) {
	used, marked := map[string]bool{}, map[string]string{}
	var namingStyles string
	for _, f := range r.fields {
		for word := range strings.FieldsFuncSeq(strings.ToLower(f.code), func(r rune) bool { return strings.ContainsRune(` "#()=+-*/,;<>`, r) }) {
			used[word] = true
		}
		if f.keyword == "STYLEREF" || f.keyword == "TOC" {
			namingStyles += strings.ToLower(f.code) + " "
		}
	}
	r.accountForAliases(namingStyles)
	for _, top := range content {
		top.Walk(func(b *blocks.Block) bool {
			starts := map[string]int(nil)
			for i := range b.Anchors {
				switch a := &b.Anchors[i]; a.Kind {
				case kindCommented:
					if a.Of = r.notes[unitComment].blocks[a.Key]; a.Of != nil {
						a.Key = ""
					}
				case kindBookmark:
					name, isStart := strings.CutPrefix(strings.ToLower(a.Key), startOf)
					if name = strings.TrimPrefix(name, endOf); !used[name] || strings.HasPrefix(name, "_toc") {
						break
					}
					a.Kind = kindTarget
					if from, ok := starts[name]; ok && !isStart && from <= a.At {
						marked[name] = b.Text[from:a.At]
					} else if isStart {
						if starts == nil {
							starts = map[string]int{}
						}
						starts[name] = a.At
					}
				}
			}
			if m := r.looks.measures[b.Look]; namingStyles != "" && m != nil && m.styleName != "" && strings.Contains(namingStyles, strings.ToLower(m.styleName)) {
				b.Anchors = append(b.Anchors, blocks.Anchor{Kind: kindNamedStyle, Key: strings.ToLower(m.styleName)})
			}
			return true
		})
	}
	for _, f := range r.fields {
		if words := strings.Fields(strings.ToLower(f.code)); f.keyword == "REF" && len(words) > 1 && f.result != nil {
			text, ok := marked[words[1]]
			if ok && strings.TrimSpace(text) == strings.TrimSpace(f.text) {
				f.result.Effect, f.result.Expected = "It agrees with the text that it refers to", true
			}
		}
	}
}

// restOfAnchors accounts for anchors that are in no block.
func restOfAnchors(anchors []blocks.Anchor) *account.Rest {
	var rests []*account.Rest
	for _, a := range anchors {
		rests = append(rests, account.Value(a.Kind, a.Name, a.Key))
		if a.Look != nil {
			rests = append(rests, a.Look.Rest)
		}
	}
	return account.Join(rests...)
}

// dissolve accounts for content that is not kept as blocks: how it looks, and all else but its text.
func dissolve(group *blocks.Block) (look, rest *account.Rest) {
	var looks, rests []*account.Rest
	group.Walk(func(b *blocks.Block) bool {
		rests = append(rests, b.Rest, restOfAnchors(slices.DeleteFunc(slices.Clone(b.Anchors), func(a blocks.Anchor) bool { return a.Kind.Weight == account.Look })))
		for _, a := range b.Anchors {
			if a.Kind.Weight == account.Look {
				looks = append(looks, account.Value(a.Kind, a.Name, a.Key))
			}
		}
		looks = append(looks, cmp.Or(b.Look, &blocks.Look{}).Rest, cmp.Or(b.Marker, &blocks.Look{}).Rest)
		return true
	})
	return account.Join(looks...), account.Join(rests...)
}

// accountForAliases keeps the other names of styles that the codes of fields ask for.
func (r *reader) accountForAliases(codes string) {
	asked := strings.FieldsFunc(codes, func(c rune) bool { return strings.ContainsRune(`",;\`, c) })
	asked = append(asked, strings.Fields(codes)...)
	for _, id := range slices.Sorted(maps.Keys(r.styles.byID)) {
		style := r.styles.byID[id]
		for alias := range strings.SplitSeq(strings.ToLower(val(style.Child("aliases"))), ",") {
			if slices.Contains(asked, alias) {
				r.rest = append(r.rest, account.Value(kindNamedStyle, alias, strings.ToLower(val(style.Child("name")))))
			}
		}
	}
}
