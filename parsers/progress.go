package parsers

import "docket/parsers/pdf"

// WatchDelays has a function called, from another goroutine, with a sentence for a
// person when a reader is slow to start, and with "" once it has started. It
// replaces any earlier one.
func WatchDelays(tell func(notice string)) {
	pdf.Watch(func(preparing bool) {
		if preparing {
			tell(pdf.Preparing)
		} else {
			tell("")
		}
	})
}
