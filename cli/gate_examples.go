package cli

import (
	"fmt"

	"docket/cli/print"
	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

type gateTestAnswer struct {
	Error *stop.Cause `json:"error,omitempty"`
	*policy.TestReport
}

func (a *app) gateTestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test [POLICY]",
		Short: "Look for mistakes in a policy, and run its examples",
		Long: `Look for mistakes in a policy, and run the examples written in it. It exits 1 if
there is a mistake or an example fails. It needs no workspace.`,
		Example: "  docket gate test\n  docket gate test drafts/refunds.toml",
		Args:    argCount(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			loaded, name, err := a.loadPolicy(args...)
			if err != nil {
				return err
			}
			report := loaded.Test(a.clock())
			text := func(p *print.Printer) { p.TestReport(name, loaded, report) }
			if report.Failed == 0 {
				return a.answer(&gateTestAnswer{nil, report}, text)
			}
			failure := fmt.Errorf("%d of %s failed", report.Failed, phrase.Plural(len(report.Examples), "example"))
			return a.failAfter(failure, a.answer(&gateTestAnswer{&stop.Cause{Code: stop.CodeFailed, Message: failure.Error()}, report}, text))
		},
	}
}
