package tomlfile

import (
	"fmt"
	"slices"
	"strings"
)

// A Mistake is something wrong in a policy file.
type Mistake struct {
	File       string `json:"file"`
	Line       int    `json:"line"`
	Message    string `json:"message"`
	Suggestion string `json:"suggestion,omitempty"`
}

func (m Mistake) Error() string {
	text := fmt.Sprintf("%s line %d: %s", m.File, m.Line, m.Message)
	if m.Suggestion != "" {
		text += ". " + m.Suggestion
	}
	return text
}

// Mistakes is all that is wrong in a file, in order of line.
type Mistakes []Mistake

// Error gives the first mistake, and counts the others.
func (m Mistakes) Error() string {
	if len(m) == 1 {
		return m[0].Error()
	}
	return fmt.Sprintf("%s (and %d more; `docket gate test` lists them)", m[0].Error(), len(m)-1)
}

// Suggest offers the choice that is nearest to a wrong word, or else lists them.
func Suggest(word string, choices []string) string {
	choices = slices.Compact(slices.Sorted(slices.Values(choices)))
	best, least := "", len(word)/3+2
	for _, choice := range choices {
		if len(word) > 2*len(choice)+8 {
			continue
		}
		a, b := strings.ToLower(word), strings.ToLower(choice)
		d := distance(a, b)
		if len(a) > 3 && len(b) > 3 && (strings.Contains(a, b) || strings.Contains(b, a)) {
			d = min(d, 2)
		}
		if d < least && d < len(word) {
			best, least = choice, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("Did you mean %s?", best)
	case len(choices) == 0:
		return ""
	case len(choices) > 20:
		choices = append(choices[:20], "…")
	}
	return "Choose from: " + strings.Join(choices, ", ")
}

// distance counts the letters to add, drop, change or swap to turn a into b.
func distance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			switch {
			case i == 0 || j == 0:
				rows[i][j] = i + j
			case a[i-1] == b[j-1]:
				rows[i][j] = rows[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				rows[i][j] = 1 + min(rows[i-2][j-2], rows[i-1][j], rows[i][j-1])
			default:
				rows[i][j] = 1 + min(rows[i-1][j-1], rows[i-1][j], rows[i][j-1])
			}
		}
	}
	return rows[len(a)][len(b)]
}
