package blocks

import (
	"cmp"
	"fmt"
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
	FlagNoText    = "no-text-layer"
)

// Labels of records.
const (
	// LabelResolved is on a comment that was marked as done.
	LabelResolved = "resolved"
	// LabelHasHidden is on a page, some of whose text cannot be seen.
	LabelHasHidden = "has hidden text"
)

// TrackedRemark starts the remark on a new tracked change.
const TrackedRemark = "Tracked: "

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
		words = append(words, m.Track.String()+" by "+m.author())
	}
	if m.Hidden != "" {
		words = append(words, m.Hidden)
	}
	if m.Struck {
		words = append(words, "struck out")
	}
	return strings.Join(words, ", ")
}

func (m Mark) author() string { return cmp.Or(m.Author, "an unnamed author") }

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

// Marked reports whether any of the text has a mark.
func (b *Block) Marked() bool {
	return slices.ContainsFunc(b.Runs, func(r Run) bool { return r.Mark != Mark{} })
}

// Current is the block's own text as it reads with every tracked change accepted.
func (b *Block) Current() string { return b.without(Track.Gone) }

// original is its text with every tracked change rejected.
func (b *Block) original() string {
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

func sameWording(a, b *Block) bool {
	return a.Text == b.Text && (!a.Marked() && !b.Marked() || slices.Equal(slices.Collect(a.Passages()), slices.Collect(b.Passages())))
}

// A quote is marked text, wherever it stands.
type quote struct {
	mark Mark
	text string
}

func quotes(b *Block) []quote {
	if b == nil {
		return nil
	}
	var all []quote
	for p := range b.Passages() {
		all = append(all, quote{p.Mark, b.Text[p.Start:p.End]})
	}
	return all
}

// markChanges says which marks came and went between two versions of a paragraph,
// either of which may be nil.
func markChanges(before, after *Block) (sentences, flags []string) {
	gone, come := unshared(quotes(before), quotes(after))
	say := func(flag, format string, args ...any) {
		sentences = append(sentences, fmt.Sprintf(format, args...))
		if flag != "" && !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for _, q := range come {
		if q.mark.Track != Untracked {
			say(FlagTracked, TrackedRemark+"%s %s %s.", q.mark.author(), q.mark.Track, excerpt(q.text))
		}
		if q.mark.Hidden != "" {
			say(FlagHidden, "%s is %s.", excerpt(q.text), q.mark.Hidden)
		}
		if q.mark.Struck {
			say("", "%s is struck out.", excerpt(q.text))
		}
	}
	for _, q := range gone {
		stays := after != nil && strings.Count(after.Text, q.text) >= strings.Count(before.Text, q.text)
		carriedOn := func(same func(Mark) bool) bool {
			return slices.ContainsFunc(come, func(c quote) bool {
				return same(c.mark) && (strings.Contains(c.text, q.text) || strings.Contains(q.text, c.text))
			})
		}
		if t := q.mark.Track; t != Untracked && !carriedOn(func(m Mark) bool { return m.Track != Untracked }) {
			flag, verdict := FlagRejected, "rejected"
			if stays != t.Gone() {
				flag, verdict = FlagAccepted, "accepted"
			}
			say(flag, "A tracked change was %s: %s %s %s.", verdict, q.mark.author(), t, excerpt(q.text))
		}
		switch {
		case q.mark.Hidden == "" || carriedOn(func(m Mark) bool { return m.Hidden != "" }):
		case stays:
			say(FlagHidden, "%s is no longer %s.", excerpt(q.text), q.mark.Hidden)
		default:
			say(FlagHidden, "%s was %s, and is gone.", excerpt(q.text), q.mark.Hidden)
		}
		if q.mark.Struck && stays && !carriedOn(func(m Mark) bool { return m.Struck }) {
			say("", "%s is no longer struck out.", excerpt(q.text))
		}
	}
	return sentences, flags
}

// unshared returns what each list has more of than the other.
func unshared[T comparable](a, b []T) (onlyA, onlyB []T) {
	if len(a) == 0 || len(b) == 0 {
		return a, b
	}
	surplus := map[T]int{}
	for _, x := range a {
		surplus[x]++
	}
	for _, x := range b {
		if surplus[x] > 0 {
			surplus[x]--
		} else {
			onlyB = append(onlyB, x)
		}
	}
	for _, x := range a {
		if surplus[x] > 0 {
			surplus[x]--
			onlyA = append(onlyA, x)
		}
	}
	return onlyA, onlyB
}

// excerpt quotes the start of a text.
func excerpt(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return "“" + text[:i] + "…”"
		}
	}
	return "“" + text + "”"
}
