package stored

import (
	"time"

	"docket/store"
)

// A Citation is a place in one version, with the text that Docket found there.
type Citation struct {
	Path      string `json:"path"`
	Hash      Hash   `json:"hash"`
	Locator   string `json:"locator"`
	Text      string `json:"text"`
	Truncated bool   `json:"truncated,omitempty"`
	Parser    string `json:"parser"`
	// Read is the citing agent's last reading of that version, if it made one.
	Read *Reading `json:"read,omitempty"`
	// AtStaging is how it stood when its revision was made.
	AtStaging Freshness `json:"at_staging,omitempty"`
}

// SamePlace reports whether two citations name one place in one version.
func (c Citation) SamePlace(other Citation) bool {
	return c.Path == other.Path && c.Hash == other.Hash && c.Locator == other.Locator
}

// A Reading says who read a version, and when.
type Reading struct {
	By   string    `json:"by"`
	At   time.Time `json:"at"`
	Task string    `json:"task"`
	Turn int       `json:"turn,omitempty"`
}

// ReadingKey is a key of Readings.
func ReadingKey(actor string, v Version) string { return store.Key(actor, v.Path, string(v.Hash)) }

// Freshness is how a citation stands against the file as it is now.
type Freshness string

// Holds reports whether the cited content is still as it was read.
func (f Freshness) Holds() bool { return f == Fresh || f == Intact }

// The values of freshness.
const (
	// Fresh: the file still has the cited hash.
	Fresh Freshness = "fresh"
	// Intact: the file changed, and the cited content did not.
	Intact Freshness = "intact"
	// Stale: the cited content changed.
	Stale Freshness = "stale"
	// Gone: the file, or the cited place, is no longer there.
	Gone Freshness = "gone"
	// Staged: the cited hash is the result of an edit that still waits.
	Staged Freshness = "staged"
)

// CitedAs is a citation with the freshness it had at some moment.
type CitedAs struct {
	Cite      string    `json:"cite"`
	Freshness Freshness `json:"freshness"`
	Now       *Excerpt  `json:"now,omitempty"`
}

// An Excerpt is the text at one place.
type Excerpt struct {
	Cite    string `json:"cite"`
	Path    string `json:"path"`
	Hash    Hash   `json:"hash"`
	Locator string `json:"locator"`
	Text    string `json:"text"`
}

// ExcerptBytes bounds the text kept with a citation. The rest is a read away.
const ExcerptBytes = 2000

// QuoteBytes bounds the quote that is kept with a comment.
const QuoteBytes = 200
