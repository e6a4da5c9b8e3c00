package docx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

var marginTypes = [...]string{"default", "first", "even"}

const noPage = "no page"

// margins returns the headers, then the footers. Empty ones have no place, and nor have
// copies that no page shows, of both of which programs keep several.
func (r *reader) margins() (all []*blocks.Block) {
	for _, unit := range []string{unitHeader, unitFooter} {
		var listed []*blocks.Block
		parts, byContent := map[*blocks.Block]string{}, map[string][]*blocks.Block{}
		for _, part := range r.marginParts(unit) {
			shown := r.shownOn(unit, part)
			p := r.openPart(part, map[string]string{unitHeader: "hdr", unitFooter: "ftr"}[unit])
			written := account.WrittenAs(traceMargins, p.Root)
			before := r.counts[unit]
			s := r.newStory(p)
			s.margin = true
			b := s.group(p.Root, unit, unit)
			b.Rest = account.Join(b.Rest, p.Rest(nil))
			content := contentKey(b)
			if p.Err != nil || blank(b) || shown == noPage && byContent[content] != nil && !hasAsides(b) {
				r.counts[unit] = before
				r.dissolveMargin(b, shown, written)
				continue
			}
			if twins := byContent[content]; twins != nil {
				b.Twin = twins[0]
			}
			listed, parts[b], byContent[content] = append(listed, b), part, append(byContent[content], b)
		}
		for _, b := range listed {
			var alike []string
			for _, twin := range byContent[contentKey(b)] {
				alike = append(alike, parts[twin])
			}
			prop := blocks.Prop{Name: blocks.PropShownOn, Value: r.shownOn(unit, parts[b]), Alias: r.shownOn(unit, alike...)}
			if b.Title = "on " + prop.Value; prop.Value == noPage {
				b.LabelHidden()
				prop.Flag = blocks.FlagHidden
			}
			b.Props = append(b.Props, prop)
		}
		all = append(all, listed...)
	}
	return all
}

func (r *reader) dissolveMargin(b *blocks.Block, shown string, written *account.Rest) {
	look, rest := dissolve(b)
	r.rest = append(r.rest, written, account.Under(b.What, rest))
	// One empty paragraph takes the same room as none, unless something is drawn with it.
	drawn := slices.ContainsFunc(b.Children, func(p *blocks.Block) bool { return r.looks.measures[p.Look].decorated })
	if shown != noPage && (drawn || len(b.Children) > 1) {
		r.rest = append(r.rest, account.Under(b.What+shown, account.Join(account.Value(kindEmptyMargin, "paragraphs", strconv.Itoa(len(b.Children))), look)))
	}
}

// marginParts lists the parts of a unit: those that a page shows, in the order of the pages, and then the others.
func (r *reader) marginParts(unit string) (parts []string) {
	seen := map[string]bool{"": true}
	add := func(part string) {
		if !seen[part] {
			seen[part], parts = true, append(parts, part)
		}
	}
	for _, s := range r.sections {
		for _, kind := range marginTypes {
			if r.shows(s, kind) {
				add(s.margins[[2]string{unit, kind}])
			}
		}
	}
	for _, s := range r.sections {
		for _, kind := range marginTypes {
			add(s.margins[[2]string{unit, kind}])
		}
	}
	for _, rel := range r.main.Rels {
		if _, ok := r.main.FollowAs(rel.ID, unit); ok {
			add(rel.Target)
		}
	}
	return parts
}

func (r *reader) shows(s *section, kind string) bool {
	return kind == "default" || kind == "first" && on(s.node.Child("titlePg")) || kind == "even" && r.settings.evenPages
}

// shownOn says which pages have one of some parts, as in "every page of section 1, and none of section 2".
func (r *reader) shownOn(unit string, parts ...string) string {
	var order []string
	sections := map[string][]string{}
	for i, s := range r.sections {
		has := func(kind string) bool {
			if !r.shows(s, kind) {
				kind = "default"
			}
			return slices.Contains(parts, s.margins[[2]string{unit, kind}])
		}
		pages := noPage
		switch odd, even := has("default"), has("even"); {
		case odd && even:
			pages = "every page"
		case odd:
			pages = "odd pages"
		case even:
			pages = "even pages"
		}
		switch first := has("first"); {
		case first && pages == noPage:
			pages = "the first page"
		case first && !has("default"):
			pages = "the first page and " + pages
		case !first && has("default"):
			pages += " but the first"
		}
		if sections[pages] == nil {
			order = append(order, pages)
		}
		sections[pages] = append(sections[pages], strconv.Itoa(i+1))
	}
	if len(order) == 1 {
		return order[0]
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(onIf(a == noPage), onIf(b == noPage)) })
	for i, pages := range order {
		numbers := sections[pages]
		order[i] = fmt.Sprintf("%s of %s %s", pages, prose.Plural(len(numbers), "section", "sections"), prose.Series(numbers, len(numbers)))
	}
	return strings.Join(order[:len(order)-1], ", ") + ", and " + order[len(order)-1]
}

// contentKey is equal for groups with the same text and pictures.
func contentKey(group *blocks.Block) string {
	var key strings.Builder
	group.Walk(func(b *blocks.Block) bool {
		key.WriteString(b.What + "\x00" + b.Text + "\x00")
		if b.Picture != nil {
			picture, _ := b.Picture.Sum() // A failure is reported when it is compared.
			key.WriteString(picture)
		}
		return true
	})
	return key.String()
}

// hasAsides reports whether a group holds something with a place of its own.
func hasAsides(group *blocks.Block) (found bool) {
	group.Walk(func(b *blocks.Block) bool {
		found = found || b != group && b.Aside
		return !found
	})
	return found
}

func blank(group *blocks.Block) bool {
	return !slices.ContainsFunc(group.Children, func(b *blocks.Block) bool {
		return b.Kind != blocks.Paragraph || strings.TrimSpace(b.Text) != "" || len(b.Children) > 0 ||
			slices.ContainsFunc(b.Props, func(p blocks.Prop) bool { return p.Name != blocks.PropHeading })
	})
}
