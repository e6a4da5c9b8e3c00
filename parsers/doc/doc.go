// Package doc holds what every format has in common: a document that gives
// records at a locator, and a comparison of two documents.
package doc

import (
	"errors"
	"fmt"
	"iter"
)

// Limits on a file that is parsed. A file past one is treated as opaque bytes.
const (
	MaxFileBytes     = 512 << 20
	MaxUnpackedBytes = 2 << 30
	MaxCells         = 20_000_000
	MaxDepth         = 256
)

// A Document is the parsed view of one version of one file. It is immutable,
// and safe for concurrent use.
type Document interface {
	// Select returns what stands at a locator; "" is the whole file. The error
	// wraps ErrBadLocator or ErrNoPlace, and says what would be accepted.
	Select(locator string) (Selection, error)
}

// A Selection is the content at one place in a document.
type Selection struct {
	// Locator is the canonical spelling of the place; "" is the whole file.
	Locator string
	// Records yields the place's content in reading order.
	Records iter.Seq[Record]
}

// A Record is the smallest piece of a document that can be cited: a line, a
// cell, a shape.
type Record struct {
	Locator string `json:"locator"`
	// Text is the content as a person would see it.
	Text string `json:"text"`
	// Formula is a cell's formula, with its leading "=".
	Formula string `json:"formula,omitempty"`
	// Raw is a cell's value, where its number format or decimal comma makes Text differ.
	Raw string `json:"raw,omitempty"`
	// Labels mark content that a person would not see at a glance, such as "hidden".
	Labels []string `json:"labels,omitempty"`
}

// Errors of Select.
var (
	// ErrBadLocator is a locator that is not in the format's syntax.
	ErrBadLocator = errors.New("bad locator")
	// ErrNoPlace is a well-formed locator that names nothing in this version.
	ErrNoPlace = errors.New("no such place")
)

// BadLocator returns an ErrBadLocator that shows the forms a format accepts.
func BadLocator(locator, forms string) error {
	return fmt.Errorf("%w %q: write it like %s", ErrBadLocator, locator, forms)
}

// NoPlace returns an ErrNoPlace that says what the document does hold.
func NoPlace(locator, has string) error {
	return fmt.Errorf("%w as %q: %s", ErrNoPlace, locator, has)
}
