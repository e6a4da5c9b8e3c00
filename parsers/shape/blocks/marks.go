package blocks

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// Flags of changes, which are also labels of records.
const (
	FlagHidden  = "hidden"
	FlagTracked = doc.FlagTracked
	// FlagAccepted and FlagRejected are on a change that settles a tracked one.
	FlagAccepted = "tracked-accepted"
	FlagRejected = "tracked-rejected"
	// FlagUntracked is on a change of wording that is not tracked, among others that are.
	FlagUntracked = "untracked"
	// FlagFieldResult is on a change to text that a field will work out again.
	FlagFieldResult = "field-result"
	FlagNoText      = "no-text-layer"
)

// Labels of records.
const (
	// LabelResolved is on a comment that was marked as done.
	LabelResolved = "resolved"
	// LabelHasHidden is on a page, some of whose text cannot be seen.
	LabelHasHidden = "has hidden text"
)

// Track is what a tracked change does to its text.
type Track uint8

// The tracked changes.
const (
	Untracked Track = iota
	Inserted
	Deleted
	MovedHere
	MovedAway
)

// Gone reports whether the text is no longer part of the document.
func (t Track) Gone() bool { return t == Deleted || t == MovedAway }

func (t Track) String() string {
	return [...]string{"", "inserted", "deleted", "moved here", "moved away"}[t]
}

// A Mark is what alters the meaning of some text, rather than its look.
type Mark struct {
	Track  Track
	Author string
	// Hidden says why a reader would not see the text: "hidden", "white on white".
	Hidden string
	Struck bool
}

// String says the mark in words: "deleted by Ann".
func (m Mark) String() string {
	var words []string
	if m.Track != Untracked {
		words = append(words, m.Track.String()+" by "+m.AuthorName())
	}
	if m.Hidden != "" {
		words = append(words, m.Hidden)
	}
	if m.Struck {
		words = append(words, "struck out")
	}
	return strings.Join(words, ", ")
}

// AuthorName names who made a tracked change, even if the file does not.
func (m Mark) AuthorName() string { return cmp.Or(m.Author, "an unnamed author") }

// A Passage is the longest stretch of a text that has one mark.
type Passage struct {
	Mark       Mark
	Start, End int
}

// Passages yields the parts of the text that have a mark.
func (b *Block) Passages() iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		start := 0
		for i, r := range b.Runs {
			if i+1 < len(b.Runs) && b.Runs[i+1].Mark == r.Mark {
				continue
			}
			if r.Mark != (Mark{}) && !yield(Passage{r.Mark, start, r.End}) {
				return
			}
			start = r.End
		}
	}
}

// Results yields each field in the text, with its result.
func (b *Block) Results() iter.Seq2[*Field, string] {
	return func(yield func(*Field, string) bool) {
		start, result := 0, ""
		for i, r := range b.Runs {
			if r.Field != nil && !r.Mark.Track.Gone() {
				result += b.Text[start:r.End]
			}
			start = r.End
			if result != "" && (i+1 == len(b.Runs) || b.Runs[i+1].Field != r.Field) {
				if !yield(r.Field, result) {
					return
				}
				result = ""
			}
		}
	}
}

// Marked reports whether any of the text has a mark.
func (b *Block) Marked() bool {
	return slices.ContainsFunc(b.Runs, func(r Run) bool { return r.Mark != Mark{} })
}

// Current is the block's own text as it reads with every tracked change accepted.
func (b *Block) Current() string { return b.without(Track.Gone) }

// Original is its text with every tracked change rejected.
func (b *Block) Original() string {
	return b.without(func(t Track) bool { return t == Inserted || t == MovedHere })
}

func (b *Block) without(drop func(Track) bool) string {
	if !b.Marked() {
		return b.Text
	}
	var text strings.Builder
	at := 0
	for p := range b.Passages() {
		if drop(p.Mark.Track) {
			text.WriteString(b.Text[at:p.Start])
			at = p.End
		}
	}
	return text.String() + b.Text[at:]
}
