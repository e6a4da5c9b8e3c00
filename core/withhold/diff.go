package withhold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/config"
	"docket/parsers"
	"docket/parsers/doc"
)

// Diff returns the diff that an agent gets of a file from which some kinds of thing
// are taken: a plain list of changes, with no unchanged text round them.
func (p Policy) Diff(diff *parsers.Diff, kinds []string) *parsers.Diff {
	why := "kept from agents: " + Words(kinds)
	if slices.Contains(kinds, Denied) {
		return diff.Listed(nil, []doc.Unseen{{Part: "the content", Why: why}})
	}
	var changes []doc.Change
	withheld := len(diff.Unseen())
	for change := range diff.Changes() {
		shown, ok := p.change(diff, change, kinds)
		if ok {
			changes = append(changes, shown)
		} else {
			withheld++
		}
	}
	if withheld == 0 {
		return diff.Listed(changes, nil)
	}
	return diff.Listed(changes, []doc.Unseen{{Part: fmt.Sprintf("%d more", withheld), Why: "changes are not listed, since the file holds what is " + why}})
}

func (p Policy) change(diff *parsers.Diff, c doc.Change, kinds []string) (doc.Change, bool) {
	// A change to the file as a whole is where its metadata and embedded parts are told.
	if c.Locator == "" && slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(p.Read.Withhold, kind) }) {
		return c, false
	}
	if slices.Contains(kinds, config.Hidden) {
		// A worked-out result may be made of hidden cells, and so may a sentence about one.
		holder := diff.After
		if c.Op == doc.OpRemove {
			holder = diff.Before
		}
		if _, open := p.visible(holder, c.Locator); !open || slices.Contains(c.Flags, "derived") {
			return c, false
		}
		c.Before, c.After = p.ifReadable(diff.Before, cmp.Or(c.From, c.Locator), c.Before), p.ifReadable(diff.After, c.Locator, c.After)
		c.From, c.Detail = "", ""
	}
	c.Before, c.After, c.Detail = p.Redact(c.Before), p.Redact(c.After), p.Redact(c.Detail)
	if c.Detail == "" {
		const window = 300
		before, after := parsers.Window(c.Before, c.After, window)
		c.Detail = map[doc.Op]string{doc.OpAdd: after, doc.OpRemove: before, doc.OpMove: "moved", doc.OpChange: before + " → " + after}[c.Op]
		c.Detail = c.Locator + "  " + cmp.Or(c.Detail, c.What)
	}
	return c, true
}

// visible returns the records at a place, and false unless an agent may see them all.
func (p Policy) visible(file *parsers.File, locator string) ([]doc.Record, bool) {
	if file == nil {
		return nil, false
	}
	selection, err := file.Select(locator)
	if err != nil {
		return nil, false
	}
	records := slices.Collect(selection.Records)
	return records, !slices.ContainsFunc(records, p.hides)
}

// ifReadable returns a text only if the agent could read it at a place for itself.
func (p Policy) ifReadable(file *parsers.File, locator, text string) string {
	records, open := p.visible(file, locator)
	if text == "" || open && slices.ContainsFunc(records, func(r doc.Record) bool {
		return strings.Contains(r.Text, text) || r.Formula == text || r.Raw == text
	}) {
		return text
	}
	return Mark
}
