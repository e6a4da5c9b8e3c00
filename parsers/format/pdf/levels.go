package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/notation"
)

// These are shares of the size of the text on the baseline.
const (
	// leastSpace is the narrowest gap between two words.
	leastSpace = 0.15
	// Word processors raise text by about a third, lower it by a tenth or more, and set it at 58 to 67%.
	leastRise, mostRise, leastDrop = 0.15, 0.65, 0.06
	// Under smallestScript, the larger text is a drop capital or a headline figure.
	smallestScript, largestScript = 0.45, 0.92
)

// leftToRight returns a line's words by their place, or nil if they do not all run one way.
func (l line) leftToRight() line {
	if l[0].turn == slanted || slices.ContainsFunc(l, func(w *word) bool { return w.turn != l[0].turn }) {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(l), func(a, b *word) int { return cmp.Compare(a.upright().left, b.upright().left) })
}

// findLevels marks the words that are raised or lowered beside their neighbour, on either side.
func (l line) findLevels() {
	words := l.leftToRight()
	for pass := range 2 {
		var base, previous *word
		for _, w := range words {
			if w.Level == notation.Baseline && base != nil {
				// Text of the same size is only told from its base by coming second.
				if w.Level = levelBeside(w, previous, base, pass == 0); w.Level != notation.Baseline {
					w.size = base.size
				}
			}
			if previous = w; w.Level == notation.Baseline {
				base = w
			}
		}
		slices.Reverse(words)
	}
}

func levelBeside(w, previous, base *word, mayBeAsLarge bool) notation.Level {
	const longestMark, nearly = 3, 0.02
	gap := w.upright().apart(previous.upright()) / base.size
	rise, scale := (w.of.baseline-base.of.baseline)/base.size, w.size/base.size
	carriesOn := previous != base && math.Abs(w.of.baseline-previous.of.baseline) < nearly*base.size
	usualScale := scale > 0.55 && scale < 0.72
	near := gap < leastSpace || gap < 0.5 && (carriesOn || usualScale || len(w.chars) <= longestMark && scale <= largestScript)
	switch {
	case !w.of.painted() || isBullet(w.chars[0]) || !near || !(scale >= smallestScript) || scale > 1+nearly || math.Abs(rise) > mostRise:
	case scale > largestScript:
		if mayBeAsLarge && rise > 2*leastRise-nearly && (carriesOn || len(w.chars) <= longestMark) {
			return notation.Raised
		}
	case rise > leastRise:
		return notation.Raised
	case rise < -leastDrop:
		return notation.Lowered
	}
	return notation.Baseline
}

// isBullet reports whether a character may be a list's bullet, which is often small and off the baseline.
func isBullet(r rune) bool {
	return r > unicode.MaxASCII && (unicode.In(r, unicode.So, unicode.Co) || strings.ContainsRune("•·‣∙", r))
}
