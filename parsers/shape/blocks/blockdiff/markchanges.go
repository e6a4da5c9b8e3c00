package blockdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

func sameWording(a, b *blocks.Block) bool {
	return a.Text == b.Text && (!a.Marked() && !b.Marked() || slices.Equal(slices.Collect(a.Passages()), slices.Collect(b.Passages())))
}

// A quote is marked text, wherever it stands.
type quote struct {
	mark blocks.Mark
	text string
}

func quotes(b *blocks.Block) []quote {
	if b == nil {
		return nil
	}
	var all []quote
	for p := range b.Passages() {
		text := b.Text[p.Start:p.End]
		if p.Mark.Struck {
			text = strings.TrimSpace(strings.ReplaceAll(text, "~~", ""))
		}
		all = append(all, quote{p.Mark, text})
	}
	return all
}

// markChanges says which marks came and went between two versions of a paragraph,
// either of which may be nil.
func markChanges(before, after *blocks.Block) (sentences, flags []string) {
	gone, come := unshared(quotes(before), quotes(after))
	say := func(flag, format string, args ...any) {
		sentences = append(sentences, fmt.Sprintf(format, args...))
		if flag != "" && !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for _, q := range come {
		if q.mark.Track != blocks.Untracked {
			say(blocks.FlagTracked, TrackedRemark+"%s %s %s.", q.mark.AuthorName(), q.mark.Track, prose.Quote(q.text))
		}
		if q.mark.Hidden != "" {
			say(blocks.FlagHidden, "%s is %s.", prose.Quote(q.text), q.mark.Hidden)
		}
		if q.mark.Struck {
			say("", "%s is struck out.", prose.Quote(q.text))
		}
	}
	for _, q := range gone {
		stays := after != nil && strings.Count(after.Text, q.text) >= strings.Count(before.Text, q.text)
		carriedOn := func(same func(blocks.Mark) bool) bool {
			return slices.ContainsFunc(come, func(c quote) bool {
				return same(c.mark) && (strings.Contains(c.text, q.text) || strings.Contains(q.text, c.text))
			})
		}
		if t := q.mark.Track; t != blocks.Untracked && !carriedOn(func(m blocks.Mark) bool { return m.Track != blocks.Untracked }) {
			flag, verdict := blocks.FlagRejected, "rejected"
			if stays != t.Gone() {
				flag, verdict = blocks.FlagAccepted, "accepted"
			}
			say(flag, "A tracked change was %s: %s %s %s.", verdict, q.mark.AuthorName(), t, prose.Quote(q.text))
		}
		switch {
		case q.mark.Hidden == "" || carriedOn(func(m blocks.Mark) bool { return m.Hidden != "" }):
		case stays:
			say(blocks.FlagHidden, "%s is no longer %s.", prose.Quote(q.text), q.mark.Hidden)
		default:
			say(blocks.FlagHidden, "%s was %s, and is gone.", prose.Quote(q.text), q.mark.Hidden)
		}
		if q.mark.Struck && stays && !carriedOn(func(m blocks.Mark) bool { return m.Struck }) {
			say("", "%s is no longer struck out.", prose.Quote(q.text))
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

// TrackedRemark starts the remark on a new tracked change.
const TrackedRemark = "Tracked: "
