package parsers

import (
	"time"

	"docket/parsers/doc"
)

// Options adjust how files are read and compared. The zero value is the default.
type Options struct {
	// OnSlow is told why reading or comparing is taking long.
	OnSlow doc.OnSlow
}

// slowAfter is how long work may take before a person is told why.
const slowAfter = 500 * time.Millisecond
