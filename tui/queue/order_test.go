package queue

import (
	"fmt"
	"strings"
	"testing"

	"docket/core/item"
	"docket/core/stored"
)

func TestChainsReadInTheOrderOfApproval(t *testing.T) {
	// In "c:ab", c waits for a and b. A capital was sent back.
	for given, want := range map[string]string{
		"c:b b:a x a":   "x0 a0 b1 c2",
		"a b:a c:a d":   "a0 b1 c1 d0",
		"a c:ab x b":    "a0 x0 b0 c1",
		"a b:aa":        "a0 b1",
		"a:z b":         "a0 b0",
		"A b:A c":       "b0 c0 A0",
		"a:b b:a c D":   "c0 a0 b1 D0",
		"a:a b:a":       "a0 b1",
		"a b:a c:b d:a": "a0 b1 c2 d1",
	} {
		var items []*item.Item
		for word := range strings.FieldsSeq(given) {
			id, awaited, _ := strings.Cut(word, ":")
			it := &item.Item{ID: id, Kind: stored.KindEdit, Status: stored.Pending}
			if id == strings.ToUpper(id) {
				it.Status = stored.SentBack
			}
			for _, other := range awaited {
				it.Blockers = append(it.Blockers, stored.Blocker{Kind: stored.WaitsFor, Edit: string(other)})
			}
			items = append(items, it)
		}
		var got []string
		for _, r := range (order{}).arrange(items) {
			got = append(got, fmt.Sprint(r.ID, r.depth))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", given, got, want)
		}
	}
}
