package formula

import (
	"strconv"
	"strings"
	"sync"
)

// MaxArguments is the most that a function takes.
const MaxArguments = 255

// A Signature says how one of Excel's functions is written.
type Signature struct {
	Min, Max int
	// Paired is set where the arguments beyond Min come two at a time, as in SUMIFS.
	Paired bool
	// Prefix is what a file holds before the name.
	Prefix string
}

// Takes reports whether the function can be called with so many arguments.
func (s Signature) Takes(arguments int) bool {
	return s.Min <= arguments && arguments <= s.Max && (!s.Paired || (arguments-s.Min)%2 == 0)
}

// SignatureOf looks up one of Excel's functions by its FunctionName.
func SignatureOf(function string) (Signature, bool) {
	s, ok := signatures()[function]
	return s, ok
}

// Prefix is what a file holds before a function's name, given in capitals.
func Prefix(function string) string { return signatures()[function].Prefix }

var signatures = sync.OnceValue(func() map[string]Signature {
	all := make(map[string]Signature, 600)
	for prefix, list := range map[string]string{"": olderFunctions, "_xlfn.": newerFunctions, "_xlfn._xlws.": sheetOnlyFunctions} {
		var s Signature
		for word := range strings.FieldsSeq(list) {
			if counts, ok := strings.CutSuffix(word, ":"); ok {
				s = readCounts(counts)
				s.Prefix = prefix
			} else {
				all[word] = s
			}
		}
	}
	return all
})

// readCounts reads 2 (just so many arguments), 2-4, 2+ (or more) or 2++ (or more, in pairs).
func readCounts(counts string) Signature {
	least, most, ranged := strings.Cut(strings.TrimRight(counts, "+"), "-")
	s := Signature{Paired: strings.HasSuffix(counts, "++")}
	s.Min, _ = strconv.Atoi(least)
	switch {
	case ranged:
		s.Max, _ = strconv.Atoi(most)
	case strings.HasSuffix(counts, "+"):
		s.Max = MaxArguments
	default:
		s.Max = s.Min
	}
	return s
}
