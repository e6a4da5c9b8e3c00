package core

import "docket/parsers"

// WatchDelays is parsers.WatchDelays, for a front end.
func WatchDelays(tell func(notice string)) { parsers.WatchDelays(tell) }
