package doc_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"docket/parsers/doc"
)

func TestOnlySlowWorkIsAnnouncedAndItsEndToo(t *testing.T) {
	for takes, want := range map[time.Duration][]string{time.Millisecond: nil, time.Minute: {"Reading…", ""}} {
		synctest.Test(t, func(t *testing.T) {
			var told []string
			done := doc.OnSlow(func(notice string) { told = append(told, notice) }).After(time.Second, "Reading…")
			<-time.After(takes)
			done()
			<-time.After(time.Hour)
			synctest.Wait()
			if !slices.Equal(told, want) {
				t.Errorf("work of %v gave %q, want %q", takes, told, want)
			}
		})
	}
}
