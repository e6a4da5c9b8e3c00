package parsers

import (
	"time"

	"docket/parsers/charset"
	"docket/parsers/doc"
)

// Options adjust how files are read and compared. The zero value is the default.
type Options struct {
	// OnSlow is told why reading or comparing is taking long.
	OnSlow doc.OnSlow
	// Encoding is that of a text or CSV file with no byte order mark.
	Encoding charset.Name
	// SettingKey is the key under [encodings] that would name the file's encoding, or "" outside a workspace.
	SettingKey string
}

// slowAfter is how long work may take before a person is told why.
const slowAfter = 500 * time.Millisecond
