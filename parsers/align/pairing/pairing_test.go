package pairing_test

import (
	"fmt"
	"strings"
	"testing"

	"docket/parsers/align/pairing"
)

// table has "/" between rows and spaces between cells.
func table(text string) (rows [][]string) {
	for row := range strings.SplitSeq(text, "/") {
		rows = append(rows, strings.Fields(row))
	}
	return rows
}

// spell gives each pair as its old index, with "+" for an added one, "-" after a removed one and "m" after one that moved.
func spell(x *pairing.Axis) string {
	var words []string
	for _, p := range x.Pairs() {
		word := fmt.Sprint(p[pairing.Old])
		switch {
		case p[pairing.Old] == pairing.None:
			word = "+"
		case p[pairing.New] == pairing.None:
			word += "-"
		case x.Moved(p[pairing.New]):
			word += "m"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestRowsAndColumnsAreKnownByTheirContent(t *testing.T) {
	const base = "item q1 q2/rent 10 11/wages 20 21/fuel 30 31"
	for name, c := range map[string]struct{ after, rows, columns string }{
		"a cell changes":     {"item q1 q2/rent 10 99/wages 20 21/fuel 30 31", "0 1 2 3", "0 1 2"},
		"a row is put in":    {"item q1 q2/tax 5 6/rent 10 11/wages 20 21/fuel 30 31", "0 + 1 2 3", "0 1 2"},
		"a row is removed":   {"item q1 q2/rent 10 11/fuel 30 31", "0 1 2- 3", "0 1 2"},
		"a row moves":        {"item q1 q2/fuel 30 31/rent 10 11/wages 20 21", "0 3m 1 2", "0 1 2"},
		"a column moves":     {"q2 item q1/11 rent 10/21 wages 20/31 fuel 30", "0 1 2 3", "2m 0 1"},
		"one of each is new": {"item n q1 q2/rent a 10 11/tax b 5 6/wages c 20 21/fuel d 30 31", "0 1 + 2 3", "0 + 1 2"},
	} {
		if m := pairing.Strings(table(base), table(c.after)); spell(m.Rows) != c.rows || spell(m.Columns) != c.columns {
			t.Errorf("%s: the rows are %s, and the columns %s", name, spell(m.Rows), spell(m.Columns))
		}
	}
}

func TestTheFewestCountAsMovedAndARemovalComesBeforeWhatReplacesIt(t *testing.T) {
	if got := spell(pairing.Of([]int{4, 0, pairing.None, 2, 3}, 5)); got != "1 2- + 3 4 0m" {
		t.Errorf("got %s", got)
	}
}

func TestNothingIsPairedPastTheEnd(t *testing.T) {
	x := pairing.Straight(3, 2)
	if spell(x) != "0 1 2-" || x.Reordered() || x.Other(pairing.Old, 9) != pairing.None {
		t.Errorf("got %s", spell(x))
	}
}
