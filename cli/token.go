package cli

import (
	"time"

	"docket/cli/print"
	"docket/core"
	"docket/core/phrase"

	"github.com/spf13/cobra"
)

func (a *app) tokenCommand() *cobra.Command {
	add := &cobra.Command{
		Use: "add NAME", Short: "Make a token for an agent; it is shown only now", Example: "  docket token add analyst", Args: argCount(1, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			token, err := desk.AddToken(args[0])
			if err != nil {
				return err
			}
			return a.answer(&token, func(p *print.Printer) {
				p.Say(token.Token)
				if terminal(a.Out) {
					p.Hint("This is shown only now. " + token.Name + " sends it as Authorization: Bearer TOKEN")
				}
			})
		}),
	}
	list := &cobra.Command{
		Use: "list", Short: "List who has a token", Example: "  docket token list", Args: argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Tokens()
			if err != nil {
				return err
			}
			return a.answer(&list, func(p *print.Printer) {
				if len(list.Tokens) == 0 {
					p.Say("There are no tokens.")
				}
				for _, token := range list.Tokens {
					p.Labelled(token.Created.Local().Format(time.DateTime), token.Name)
				}
			})
		}),
	}
	revoke := &cobra.Command{
		Use: "revoke NAME", Short: "End an agent's tokens at once", Example: "  docket token revoke analyst", Args: argCount(1, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			revoked, err := desk.RevokeTokens(args[0])
			if err != nil {
				return err
			}
			return a.answer(&revoked, func(p *print.Printer) {
				p.Sayf("Revoked %s of %s.", phrase.Plural(len(revoked.Tokens), "token"), args[0])
			})
		}),
	}
	return parentCommand(&cobra.Command{Use: "token", Short: "Let agents in over HTTP", Example: "  docket token add analyst"}, add, list, revoke)
}
