package report

import (
	"docket/core/item"
	"docket/core/stored"
)

// A source is a citation, with how it stood at each moment that matters.
type source struct {
	item.Evidence
	Badges []freshnessBadge
	// Quote is what was cited, unless Later sets that beside today's text.
	Quote string
	Later []laterText
}

type freshnessBadge struct {
	When, Words string
	Holds       bool
}

type laterText struct {
	When string
	contrast
}

// citedIn finds a citation in a list, and returns the zero value if it is not there.
func citedIn(list []stored.CitedAs, cite string) stored.CitedAs {
	for _, cited := range list {
		if cited.Cite == cite {
			return cited
		}
	}
	return stored.CitedAs{}
}

func (p page) Sources() (all []source) {
	for _, ev := range p.Item.Evidence {
		var approved stored.CitedAs
		if p.Item.Submission != nil {
			approved = citedIn(p.Item.Submission.Evidence, ev.Cite)
		}
		s := source{Evidence: ev}
		s.addBadge("When proposed", citedIn(p.Staging, ev.Cite).Freshness)
		s.addBadge("At approval", approved.Freshness)
		s.addBadge("Today", ev.Freshness)
		if then, now, stale := ev.ThenAndNow(); stale {
			s.Later = append(s.Later, laterText{"Today", contrastOf(then, now)})
		} else if ev.Truncated {
			s.Quote = ev.Text + "…"
		} else {
			s.Quote = ev.Text
		}
		if approved.Freshness == stored.Stale && approved.Now != nil && (ev.Now == nil || ev.Now.Text != approved.Now.Text) {
			s.Later = append(s.Later, laterText{"At approval", contrastOf(ev.Text, approved.Now.Text)})
		}
		all = append(all, s)
	}
	return all
}

// addBadge adds nothing for a moment at which the source's freshness is not known.
func (s *source) addBadge(when string, freshness stored.Freshness) {
	words := map[stored.Freshness]string{
		stored.Fresh: "unchanged", stored.Intact: "this part unchanged", stored.Stale: "changed", stored.Gone: "gone", stored.Staged: "not yet approved",
	}[freshness]
	if words != "" {
		s.Badges = append(s.Badges, freshnessBadge{when, words, freshness.Holds()})
	}
}
