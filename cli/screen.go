package cli

import (
	"context"

	"docket/core"
)

// review is docket with no command.
func (a *app) review(context.Context) error {
	desk, err := core.Open(a.options())
	if err != nil {
		return err
	}
	return a.list(desk, core.Filter{})
}
