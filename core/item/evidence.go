package item

import (
	"fmt"

	"docket/core/place"
	"docket/core/stored"
)

// Evidence is a citation, with its text and its freshness.
type Evidence struct {
	Cite      string           `json:"cite"`
	Path      string           `json:"path"`
	Hash      stored.Hash      `json:"hash"`
	Locator   string           `json:"locator"`
	Text      string           `json:"text"`
	Truncated bool             `json:"truncated,omitempty"`
	Parser    string           `json:"parser"`
	Read      *stored.Reading  `json:"read,omitempty"`
	Freshness stored.Freshness `json:"freshness"`
	// Blocks is set when it would stand in the way of an approval.
	Blocks bool `json:"blocks"`
	// Why says in a sentence what has happened, unless it is fresh.
	Why string `json:"why,omitempty"`
	// Now is where the cited place is today, if it is Intact or Stale.
	Now *stored.Excerpt `json:"now,omitempty"`
	// Difference shows a Stale place from where it first differs, when that is not at its start.
	Difference *Difference `json:"difference,omitempty"`
	// Withheld are the kinds of thing that the read policy takes out of its file.
	Withheld []string `json:"withheld,omitempty"`
	// Edit is the waiting edit whose result was cited, if it is Staged.
	Edit string `json:"edit,omitempty"`

	// CurrentHash is the hash that the file had when this was worked out.
	CurrentHash stored.Hash `json:"-"`
}

// ThenAndNow returns the texts to set side by side, if the place is Stale.
func (ev Evidence) ThenAndNow() (then, now string, stale bool) {
	switch {
	case ev.Freshness != stored.Stale || ev.Now == nil || ev.Text == "" && ev.Now.Text == "":
		return "", "", false
	case ev.Difference != nil:
		return ev.Difference.Then, ev.Difference.Now, true
	}
	return ev.Text, ev.Now.Text, true
}

// Explain sets Blocks and Why from the freshness.
func (ev *Evidence) Explain(strict bool) {
	name := place.Name(ev.Path, ev.Locator)
	ev.Blocks = true
	switch {
	case ev.Freshness == stored.Fresh:
		ev.Blocks = false
	case ev.Freshness == stored.Intact && strict:
		ev.Why = fmt.Sprintf("%s changed after it was read; the cited content did not, but evidence is strict here", ev.Path)
	case ev.Freshness == stored.Intact:
		ev.Blocks, ev.Why = false, fmt.Sprintf("%s changed after it was read, but the cited content did not", ev.Path)
	case ev.Freshness == stored.Stale:
		ev.Why = name + " changed after it was read"
	case ev.Freshness == stored.Staged:
		ev.Why = fmt.Sprintf("the cited version of %s is the result of %s, which is not approved yet", ev.Path, ev.Edit)
	case ev.CurrentHash == "":
		ev.Why = ev.Path + " is no longer there"
	default:
		ev.Why = name + " is no longer there"
	}
}

// Changed reports whether what was cited is no longer so.
func (ev Evidence) Changed() bool { return ev.Freshness == stored.Stale || ev.Freshness == stored.Gone }

// A Difference is the same stretch of a place, then and now.
type Difference struct {
	Then string `json:"then"`
	Now  string `json:"now"`
}

// EvidenceOf returns a citation as it is shown, before its freshness is worked out.
func EvidenceOf(c stored.Citation) Evidence {
	return Evidence{
		Cite: place.Cite(c.Path, c.Hash, c.Locator), Path: c.Path, Hash: c.Hash, Locator: c.Locator,
		Text: c.Text, Truncated: c.Truncated, Parser: c.Parser, Read: c.Read, Freshness: stored.Fresh,
	}
}

// CitedAs is how some evidence stands, in the form that is stored with a verdict.
func CitedAs(evidence []Evidence) []stored.CitedAs {
	list := make([]stored.CitedAs, len(evidence))
	for i, ev := range evidence {
		list[i] = stored.CitedAs{Cite: ev.Cite, Freshness: ev.Freshness, Now: ev.Now}
	}
	return list
}

// A Reference is one version of a file.
type Reference struct {
	Cite string      `json:"cite"`
	Path string      `json:"path"`
	Hash stored.Hash `json:"hash"`
}

func references(cites []string) (list []Reference) {
	for _, cite := range cites {
		p := place.ParseCite(cite)
		list = append(list, Reference{place.Cite(p.Path, stored.Hash(p.Hash), ""), p.Path, stored.Hash(p.Hash)})
	}
	return list
}
