package parsers

import (
	"sync/atomic"
	"time"

	"docket/parsers/format/pdf"
)

var watcher atomic.Pointer[func(notice string)]

// WatchDelays has a function called, from another goroutine, with a sentence for a
// person when reading or comparing is slow, and with "" once that is over. It
// replaces any earlier one.
func WatchDelays(tell func(notice string)) {
	watcher.Store(&tell)
	pdf.Watch(func(preparing bool) {
		if preparing {
			tell(pdf.Preparing)
		} else {
			tell("")
		}
	})
}

// ifSlow gives the watcher a notice unless done is called within half a second.
// A notice reaches a terminal as it is, so it holds no file's name.
func ifSlow(notice string) (done func()) {
	tell := watcher.Load()
	if tell == nil {
		return func() {}
	}
	told := make(chan struct{})
	timer := time.AfterFunc(500*time.Millisecond, func() {
		(*tell)(notice)
		close(told)
	})
	return func() {
		if !timer.Stop() {
			go func() {
				<-told
				(*tell)("")
			}()
		}
	}
}
