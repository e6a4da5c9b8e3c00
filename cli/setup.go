package cli

import (
	"docket/cli/clients"

	"github.com/spf13/cobra"
)

func (a *app) setupCommand() *cobra.Command {
	programs := []*cobra.Command{a.setupGitCommand()}
	for _, client := range clients.All() {
		programs = append(programs, a.setupClientCommand(client))
	}
	return parentCommand(&cobra.Command{
		Use: "setup PROGRAM", Short: "Connect Docket to another program", Example: "  docket setup claude\n  docket setup git",
	}, programs...)
}
