package cli

import (
	"docket/cli/clients"

	"github.com/spf13/cobra"
)

func (a *app) setupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "setup PROGRAM",
		Short:   "Connect Docket to another program",
		Example: "  docket setup claude\n  docket setup git",
		Args:    cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return command.Help()
			}
			return usage("Docket has no setup for %q. See `docket setup --help`", args[0])
		},
	}
	command.AddCommand(a.setupGitCommand())
	for _, client := range clients.All() {
		command.AddCommand(a.setupClientCommand(client))
	}
	return command
}
