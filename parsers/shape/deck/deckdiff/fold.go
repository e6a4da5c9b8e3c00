package deckdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// A telling is a change, with what is needed to tell it together with others like it.
type telling struct {
	doc.Change
	// said follows "Each of 5 shapes". It is "" for a change that is always told by itself.
	said, noun string
	slide      int
}

// fold tells as one a change that many shapes or slides had alike, as when they inherit it. It stands at the first of them.
// Two are enough if another program saved the file, and so may have made them.
func fold(told []telling, resaved bool) []doc.Change {
	many := 4
	if resaved {
		many = 2
	}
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
		case len(group) < many:
			changes = append(changes, t.Change)
		case group[0] == i:
			slides := make([]int, len(group))
			for k, member := range group {
				slides[k] = told[member].slide
			}
			t.Detail = fmt.Sprintf("Each of %d %ss (%s) %s.", len(group), t.noun, slideNumbers(slices.Compact(slides)), t.said)
			changes = append(changes, t.Change)
		}
	}
	return changes
}
