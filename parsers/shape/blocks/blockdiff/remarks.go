package blockdiff

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"docket/parsers/align"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// remarkOnFields says of a field's result that was changed that the field will work it out again.
func (p *Pair) remarkOnFields() {
	results := map[string][]string{}
	for field, result := range p.Old.Results() {
		results[field.Name] = append(results[field.Name], result)
	}
	for field, result := range p.New.Results() {
		if was, had := results[field.Name]; !had && !field.Stale || field.Effect == "" || slices.Contains(was, result) {
			continue
		}
		p.Remarks = append(p.Remarks, fmt.Sprintf("%s is the result of the %s. %s.", prose.Quote(result), field.Name, field.Effect))
		if !field.Expected && !slices.Contains(p.Flags, blocks.FlagFieldResult) {
			p.Flags = append(p.Flags, blocks.FlagFieldResult)
		}
	}
}

// remarkOnSpaces names the characters of a change in which the two versions look the same.
func (p *Pair) remarkOnSpaces() {
	x, y := p.Old.Text, p.New.Text
	if !strings.ContainsFunc(x, unusualBlank) && !strings.ContainsFunc(y, unusualBlank) {
		return
	}
	for _, h := range align.WordHunks(x, y) {
		old, now := x[h.A:h.A+h.ALen], y[h.B:h.B+h.BLen]
		if strings.Map(plainly, old) != strings.Map(plainly, now) {
			continue
		}
		remark := ""
		gone, come := unshared([]rune(old), []rune(now))
		switch {
		case len(gone) > 0 && len(come) > 0:
			remark = prose.Capital(blankName(gone[0])) + " is now " + blankName(come[0]) + "."
		case len(come) > 0:
			remark = prose.Capital(blankName(come[0])) + " was added."
		case len(gone) > 0:
			remark = prose.Capital(blankName(gone[0])) + " was removed."
		}
		if remark != "" && !slices.Contains(p.Remarks, remark) {
			p.Remarks = append(p.Remarks, remark)
		}
	}
}

func unusualBlank(r rune) bool { return r > unicode.MaxASCII && plainly(r) != r }

// plainly is the common character that another looks like, or -1 for one that has no width.
func plainly(r rune) rune {
	switch {
	case r == '\u2011':
		return '-'
	case unicode.Is(unicode.Zs, r):
		return ' '
	case strings.ContainsRune("\u00ad\u200b\u2060\ufeff", r):
		return -1
	}
	return r
}

func blankName(r rune) string {
	name := "a character with no width"
	switch {
	case r == ' ':
		return "a space"
	case r == '-':
		return "a hyphen"
	case r == '\u00a0' || r == '\u202f':
		name = "a no-break space"
	case r == '\u2011':
		name = "a no-break hyphen"
	case r == '\u00ad':
		name = "an optional hyphen"
	case plainly(r) == ' ':
		name = "a space of another width"
	}
	return fmt.Sprintf("%s (U+%04X)", name, r)
}
