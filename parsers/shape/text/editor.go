package text

import (
	"docket/parsers/charset"
	"docket/parsers/doc"
)

// Editor changes text files, which are in the named encoding unless they have a byte order mark.
func Editor(named charset.Name) doc.Editor {
	return doc.Editor{
		Set:   func(data []byte, assignments []doc.Assignment) ([]byte, error) { return set(data, assignments, named) },
		Merge: func(base, ours, theirs []byte) ([]byte, []doc.Clash, error) { return merge(base, ours, theirs, named) },
		Trim:  func(base, ours []byte, locators []string) ([]byte, error) { return trim(base, ours, locators, named) },
	}
}
