package item

import (
	"strings"

	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
)

// A Reversion is an approved change to a file that the file no longer has.
type Reversion struct {
	Path string `json:"path"`
	// Locators are the first few places that are back as they were; none is the whole file.
	Locators []string `json:"locators"`
}

// SinceApproval says, a sentence each, what has happened under an approved edit since.
func (i *Item) SinceApproval() []string {
	if i.Edit == nil || i.Status != stored.Approved {
		return nil
	}
	return i.Consequences()
}

// Consequences says, a sentence each, which of an edit's changes are reverted, and then which of its sources have changed.
func (i *Item) Consequences() (sentences []string) {
	for _, r := range i.Reverted {
		where := r.Path
		if len(r.Locators) > 0 {
			where = place.Name(r.Path, strings.Join(r.Locators, ", "))
		}
		sentences = append(sentences, where+" is back as it was before this edit")
	}
	for _, ev := range i.Evidence {
		if then, now, stale := ev.ThenAndNow(); stale {
			sentences = append(sentences, place.Name(ev.Path, ev.Locator)+" was “"+phrase.Preview(then)+"” when cited, and is now “"+phrase.Preview(now)+"”")
		} else if ev.Changed() {
			sentences = append(sentences, ev.Why)
		}
	}
	return sentences
}
