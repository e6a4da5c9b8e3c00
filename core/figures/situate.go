package figures

import (
	"slices"

	"docket/parsers"
)

// situate gives claims their settings in the new versions, and drops those that only number rows or head columns.
func situate(claims []claim, diffs []*parsers.Diff) []claim {
	type spot struct {
		locator string
		key     key
	}
	for from, to := 0, 0; from < len(claims); from = to {
		wanted := map[string]int{}
		for ; to < len(claims) && claims[to].file == claims[from].file; to++ {
			wanted[claims[to].locator] = to
		}
		held, inRecord, room := map[spot][]*placed{}, map[string]*placed{}, evidenceAllowance
		newReader(diffs[claims[from].file].After).walk(wanted, &catalogue{}, &room, func(f *placed) {
			if _, ok := wanted[f.locator]; ok && (f.row != nil || f.clause != nil) {
				held[spot{f.locator, f.key()}], inRecord[f.locator] = append(held[spot{f.locator, f.key()}], f), f
			}
		})
		for i := from; i < to; i++ {
			c := &claims[i]
			at := spot{c.locator, c.key()}
			if all := held[at]; len(all) > 0 {
				// Of several with one value, it is the first that has the same words beside it.
				n := max(0, slices.IndexFunc(all[:min(len(all), mostTried)], func(f *placed) bool { return f.before == c.before && f.after == c.after }))
				c.setting, c.readings, c.slight, c.year = all[n].setting, all[n].readings, all[n].slight, all[n].year
				if len(all) > 1 {
					all[n] = all[0]
					held[at] = all[1:]
				}
			} else if f := inRecord[c.locator]; f != nil && f.row != nil {
				c.row = f.row // It is typed into a formula.
			}
		}
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return c.serial || c.slight && !c.replaces })
}
