package deckdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A telling is a change, with what is needed to tell it together with others like it.
type telling struct {
	doc.Change
	// said follows "Each of 5 shapes". It is "" for a change that is always told by itself.
	said, noun string
	slide      int
	// name is the shape's, or "".
	name string
	// whole is set if said is all that the change has to tell.
	whole bool
}

// fold tells as one a change that many shapes or slides had alike, as when they inherit it. It stands at the first of them.
// Two are enough if one sentence can hold all that theirs would.
func fold(told []telling) []doc.Change {
	const many = 4
	key := func(t telling) [3]string { return [3]string{t.noun, t.said, strings.Join(t.Flags, " ")} }
	groups := map[[3]string][]int{}
	for i, t := range told {
		if t.said != "" {
			groups[key(t)] = append(groups[key(t)], i)
		}
	}
	changes := make([]doc.Change, 0, len(told))
	for i, t := range told {
		switch group := groups[key(t)]; {
		case len(group) < 2 || len(group) < many && slices.ContainsFunc(group, func(k int) bool { return !told[k].whole }):
			changes = append(changes, t.Change)
		case group[0] == i:
			slides := make([]int, len(group))
			var names []string
			for k, member := range group {
				if slides[k] = told[member].slide; told[member].name != "" {
					names = append(names, "“"+told[member].name+"”")
				}
			}
			places := slideNumbers(slices.Compact(slides))
			if len(group) < many && len(names) == len(group) {
				places = prose.Series(slices.Compact(names), many) + " on " + places
			}
			t.Detail = fmt.Sprintf("Each of %d %ss (%s) %s.", len(group), t.noun, places, t.said)
			changes = append(changes, t.Change)
		}
	}
	return changes
}
