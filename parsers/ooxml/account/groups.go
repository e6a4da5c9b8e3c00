package account

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// NotCompared ends the Why of all that is unseen.
const NotCompared = "; not compared"

const (
	mostLocators = 50
	// mostEntries bounds the entries for content, of which a file can make any number by its parts' names.
	mostEntries = 20
)

// A group is all the findings of one kind.
type group struct {
	name   string
	weight Weight
	part   string
	op     doc.Op
	count  int
	// unknown has the names, as written, of things that Docket does not know.
	unknown, places, locators set
}

// A set keeps the order in which its members came.
type set struct {
	list []string
	has  map[string]bool
}

func (s *set) add(member string) {
	if s.has == nil {
		s.has = map[string]bool{}
	}
	if member != "" && !s.has[member] {
		s.has[member], s.list = true, append(s.list, member)
	}
}

type groups struct {
	list   []*group
	byName map[string]*group
}

func (gs *groups) add(at Place, f Finding) {
	name := "a feature that Docket does not know"
	if f.Kind != nil {
		name = f.Kind.Name
	}
	g := gs.byName[name]
	if g == nil {
		if gs.byName == nil {
			gs.byName = map[string]*group{}
		}
		g = &group{name: name, weight: f.Weight(), part: f.Part, op: f.Op}
		gs.byName[name], gs.list = g, append(gs.list, g)
	}
	g.count, g.weight = g.count+1, min(g.weight, f.Weight()) // Kinds of one name may differ in weight.
	if g.op != f.Op {
		g.op = doc.OpChange
	}
	if f.Kind == nil {
		g.unknown.add(prose.Quote(strings.TrimLeft(f.Name, "@#>")))
	}
	g.places.add(at.Name)
	if len(g.locators.list) < mostLocators {
		g.locators.add(at.Locator)
	}
}

// Describe says each kind of finding in a few words, as in "an animation was added", for a view to show beside its place.
func Describe(findings []Finding) (sentences []string) {
	var gs groups
	for _, f := range findings {
		gs.add(Place{}, f)
	}
	for _, g := range gs.list {
		sentences = append(sentences, g.sentence())
	}
	return sentences
}

func (g *group) sentence() string {
	name := g.name
	if len(g.unknown.list) > 0 {
		name += " (" + prose.List(g.unknown.list, 3) + ")"
	}
	was := " were "
	if first, _, _ := strings.Cut(g.name, " "); slices.Contains([]string{"a", "an", "the", "data", "what"}, first) {
		was = " was "
	}
	switch {
	case g.weight != Content:
	case g.op == doc.OpAdd:
		return name + was + "added"
	case g.op == doc.OpRemove:
		return name + was + "removed"
	}
	return name + " changed"
}

func (g *group) where(most int) string {
	if len(g.places.list) == 0 {
		return ""
	}
	return " (" + prose.List(g.places.list, most) + ")"
}

func (g *group) entry() doc.Unseen {
	return doc.Unseen{Part: g.part, Why: g.sentence() + g.where(3) + NotCompared, Count: g.count, Places: g.locators.list}
}

// entries has one for each kind of content, then one for all looks and settings.
func (gs *groups) entries() (entries []doc.Unseen) {
	var byWeight [Setting + 1][]*group
	for _, g := range gs.list {
		byWeight[g.weight] = append(byWeight[g.weight], g)
	}
	content := byWeight[Content]
	for len(content) > 0 && len(entries) < mostEntries {
		entries, content = append(entries, content[0].entry()), content[1:]
	}
	entries = append(entries, fold("more changed", content)...)
	if byWeight[Look] != nil && byWeight[Setting] != nil {
		return append(entries, join(fold("the look changed", byWeight[Look])[0], fold("settings changed", byWeight[Setting])[0]))
	}
	entries = append(entries, fold("the look changed", byWeight[Look])...)
	return append(entries, fold("settings changed", byWeight[Setting])...)
}

func join(first, second doc.Unseen) doc.Unseen {
	var locators set
	for _, locator := range slices.Concat(first.Places, second.Places) {
		locators.add(locator)
	}
	return doc.Unseen{Part: first.Part, Why: strings.TrimSuffix(first.Why, NotCompared) + "; " + second.Why,
		Count: first.Count + second.Count, Places: locators.list[:min(len(locators.list), mostLocators)]}
}

// fold makes one entry of several kinds, the most frequent first.
func fold(heading string, kinds []*group) []doc.Unseen {
	switch len(kinds) {
	case 0:
		return nil
	case 1:
		return []doc.Unseen{kinds[0].entry()}
	}
	slices.SortStableFunc(kinds, func(a, b *group) int { return cmp.Compare(b.count, a.count) })
	entry := doc.Unseen{Part: kinds[0].part}
	var names []string
	var locators set
	for _, g := range kinds {
		names, entry.Count = append(names, g.name+g.where(2)), entry.Count+g.count
		for _, locator := range g.locators.list {
			locators.add(locator)
		}
	}
	entry.Places = locators.list[:min(len(locators.list), mostLocators)]
	entry.Why = fmt.Sprintf("%s: %s%s", heading, prose.Series(names, mostEntries), NotCompared)
	return []doc.Unseen{entry}
}
