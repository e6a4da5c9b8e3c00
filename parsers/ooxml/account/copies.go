package account

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

// copies returns a note for each of the file's properties, and each address of a link, that
// still holds text which some changes took out. People set both on purpose, so an edit leaves them.
func (f *File) copies(changes []doc.Change) (notes []doc.Change) {
	const telling = 8 // A shorter value may be in a text by chance.
	properties := f.outline().properties
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		value := strings.TrimSpace(properties[name])
		if i := slices.IndexFunc(changes, func(c doc.Change) bool {
			return clears(c, value) && (len(value) >= telling || strings.TrimSpace(c.Before) == value)
		}); i >= 0 && name != created {
			notes = append(notes, doc.CopyNote(changes[i].Locator, fmt.Sprintf("the file's properties, as its %s", name)))
		}
	}
	var addresses map[string]bool
	for _, c := range changes {
		for word := range strings.FieldsSeq(c.Before) {
			word = strings.Trim(word, `.,;:()<>"“”`)
			if !looksLikeAddress(word) || !clears(c, word) {
				continue
			}
			if addresses == nil {
				addresses = f.addresses()
			}
			if addresses[ooxml.BareAddress(word)] {
				notes = append(notes, doc.CopyNote(c.Locator, "the address of a link"))
				delete(addresses, ooxml.BareAddress(word))
			}
		}
	}
	return notes
}

func clears(c doc.Change, text string) bool {
	return c.Op != doc.OpMove && strings.Contains(c.Before, text) && !strings.Contains(c.After, text)
}

func looksLikeAddress(word string) bool {
	return strings.Contains(word, "@") || strings.Contains(word, "://") || strings.HasPrefix(word, "www.")
}

// addresses holds the bare address of every link that leads out of the file.
func (f *File) addresses() map[string]bool {
	found := map[string]bool{}
	for _, part := range f.Package.Parts() {
		rels, _ := f.relsOf(part)
		for _, rel := range rels {
			if rel.External {
				found[ooxml.BareAddress(rel.Target)] = true
			}
		}
	}
	return found
}
