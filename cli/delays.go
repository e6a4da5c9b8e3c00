package cli

import (
	"fmt"

	"docket/core"
)

// explainDelays tells a person why a command has gone quiet. The screen, once open, takes this over.
func (a *app) explainDelays() {
	if terminal(a.Err) {
		core.WatchDelays(func(notice string) {
			if notice != "" {
				fmt.Fprintln(a.Err, notice)
			}
		})
	}
}
