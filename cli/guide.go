package cli

import (
	_ "embed"

	"docket/cli/print"

	"github.com/spf13/cobra"
)

//go:embed guide.md
var guide string

func (a *app) guideCommand() *cobra.Command {
	return &cobra.Command{
		Use: "guide", Short: "Print the page that teaches an agent the workflow", Example: "  docket guide >> AGENTS.md", Args: argCount(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return a.answer(&struct {
				Guide string `json:"guide"`
			}{guide}, func(p *print.Printer) { _, _ = p.Out.WriteString(guide) })
		},
	}
}
