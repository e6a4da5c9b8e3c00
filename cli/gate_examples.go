package cli

import (
	"fmt"
	"strings"

	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/stop"
	"docket/diffview/styled"
	"docket/themes"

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
		Args:    arguments(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			loaded, name, err := a.loadPolicy(args...)
			if err != nil {
				return err
			}
			report := loaded.Test(a.clock())
			text := func(p *printer) { p.testReport(name, loaded, report) }
			if report.Failed == 0 {
				return a.answer(gateTestAnswer{nil, report}, text)
			}
			failure := fmt.Errorf("%d of %s failed", report.Failed, phrase.Plural(len(report.Examples), "example"))
			return a.failAfter(failure, a.answer(gateTestAnswer{&stop.Cause{Code: stop.CodeFailed, Message: failure.Error()}, report}, text))
		},
	}
}

func (p *printer) testReport(name string, loaded *policy.Policy, report *policy.TestReport) {
	for _, example := range report.Examples {
		mark := styled.New("ok    ", themes.Good.Style())
		if len(example.Failures) > 0 {
			mark = styled.New("FAIL  ", themes.Danger.Bold())
		}
		p.block(mark, example.Name)
		for _, failure := range example.Failures {
			p.sayf("      %s line %d: %s", name, failure.Line, failure.Message)
			for _, rule := range failure.Rules {
				p.brokenRule("        ", rule)
			}
		}
	}
	switch rules := phrase.Plural(len(loaded.Rules()), "rule"); {
	case len(report.Examples) == 0:
		p.sayf("%s has %s and no mistakes. Add an [[example]] to test it.", name, rules)
		return
	case report.Failed == 0:
		p.sayf("%s: %s, %s passed.", name, rules, phrase.Plural(report.Passed, "example"))
	}
	if len(report.Untested) > 0 {
		p.line(muted("No example breaks these rules: " + strings.Join(report.Untested, ", ")))
	}
}
