package doc

import "time"

// OnSlow is called, from another goroutine, with a sentence for a person when some work
// is slow, and with "" once that work is over. A nil one is never called.
type OnSlow func(notice string)

// After gives the notice unless done is called within the delay. done never waits for
// the listener. A notice reaches a terminal as it is, so it must hold no file's name.
func (tell OnSlow) After(delay time.Duration, notice string) (done func()) {
	if tell == nil {
		return func() {}
	}
	over := make(chan struct{})
	timer := time.AfterFunc(delay, func() {
		tell(notice)
		<-over
		tell("")
	})
	return func() {
		timer.Stop()
		close(over)
	}
}
