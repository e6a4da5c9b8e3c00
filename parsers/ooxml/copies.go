package ooxml

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/parsers/doc"
)

// Copies returns a note for each of the file's properties, and each address of a link, that
// still holds text which some changes took out. People set both on purpose, so an edit leaves them.
func (h *Housekeeping) Copies(changes []doc.Change) (notes []doc.Change) {
	const telling = 8 // A shorter value may be in a text by chance.
	for _, name := range slices.Sorted(maps.Keys(h.properties)) {
		value := strings.TrimSpace(h.properties[name])
		if i := slices.IndexFunc(changes, func(c doc.Change) bool {
			return clears(c, value) && (len(value) >= telling || strings.TrimSpace(c.Before) == value)
		}); i >= 0 {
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
				addresses = h.pkg.addresses()
			}
			if addresses[BareAddress(word)] {
				notes = append(notes, doc.CopyNote(c.Locator, "the address of a link"))
				delete(addresses, BareAddress(word))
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

// BareAddress is a link's address as people write it in a text.
func BareAddress(address string) string {
	address = strings.ToLower(address)
	for _, scheme := range []string{"mailto:", "https://", "http://"} {
		address = strings.TrimPrefix(address, scheme)
	}
	return strings.TrimSuffix(address, "/")
}

// addresses holds the BareAddress of every link that leads out of the file. The package may be nil.
func (p *Package) addresses() map[string]bool {
	found := map[string]bool{}
	for _, part := range (Side{Package: p}).parts() {
		rels, _ := p.Rels(part)
		for _, rel := range rels {
			if rel.External {
				found[BareAddress(rel.Target)] = true
			}
		}
	}
	return found
}
