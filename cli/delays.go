package cli

import (
	"context"
	"fmt"
)

// onSlow tells a person why a command has gone quiet. The screen, once open, takes this over.
func (a *app) onSlow(notice string) {
	if show := a.onSlowScreen.Load(); show != nil {
		(*show)(notice)
	} else if notice != "" && terminal(a.Err) {
		fmt.Fprintln(a.Err, notice)
	}
}

// slowNotices hands onSlow's notices to the screen, until ctx ends.
func (a *app) slowNotices(ctx context.Context) <-chan string {
	notices := make(chan string)
	a.onSlowScreen.Store(new(func(notice string) {
		select {
		case notices <- notice:
		case <-ctx.Done():
		}
	}))
	return notices
}
