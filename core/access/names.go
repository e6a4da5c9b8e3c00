package access

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"docket/core/place"
	"docket/core/withhold"
)

// noteNames records those of some paths that the settings deny. An edit may name one,
// if a person staged it or the settings came later.
func (p *pass) noteNames(paths ...string) {
	for _, path := range paths {
		if p.ListsAsDenied(path) && !slices.Contains(p.deniedNames, path) {
			p.deniedNames = append(p.deniedNames, path)
		}
	}
}

// maskNames puts a mark for each name that was noted, in every text of an answer.
func (p *pass) maskNames(answer reflect.Value) error {
	if len(p.deniedNames) == 0 {
		return nil
	}
	// One name may be the start of another.
	slices.SortFunc(p.deniedNames, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, path := range p.deniedNames {
		pairs = append(pairs, path, withhold.Mark, place.Place{Path: path}.String(), withhold.Mark)
	}
	return (&pass{Filter: p.Filter, mask: strings.NewReplacer(pairs...)}).walk(answer)
}
