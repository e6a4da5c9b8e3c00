package cli

import (
	"strings"

	"docket/cli/print"
	"docket/core"

	"github.com/spf13/cobra"
)

func (a *app) inboxCommand() *cobra.Command {
	var query core.InboxQuery
	command := &cobra.Command{
		Use:   "inbox",
		Short: "List your mentions, thread updates, verdicts and stale sources",
		Long:  "List what has come for you, a line an item. Nothing leaves the inbox until you\nacknowledge it.",
		Example: `  docket inbox
  docket inbox --kind verdict --wait 50s
  docket inbox show i3
  docket inbox ack i3 i4`,
		Args: cobra.NoArgs,
	}
	flags, limit := command.Flags(), limitFlag(command, "items")
	flags.Lookup("limit").Usage = "give at most `N` items; 0 is no limit (default 50)"
	flags.StringVar((*string)(&query.Kind), "kind", "", "only one `KIND`: mention, thread, verdict or stale")
	flags.StringVar(&query.Room, "room", "", "only what concerns the room `NAME`")
	flags.BoolVar(&query.All, "all", false, "also list what you have acknowledged")
	flags.StringVar(&query.Cursor, "cursor", "", "go on from `C`, the next of the page before")
	durationFlag(command, &query.Wait, "wait", 0, "if there is nothing, wait this long, such as 50s")
	command.RunE = a.inWorkspace(func(command *cobra.Command, desk *core.Desk, _ []string) error {
		query.Limit = limit()
		inbox, err := desk.Inbox(command.Context(), query)
		if err != nil {
			return err
		}
		return a.answer(&inbox, func(p *print.Printer) {
			if len(inbox.Items) == 0 {
				p.Say("Nothing has come.")
			}
			p.InboxItems(inbox.Items)
			if inbox.Next != "" {
				p.Sayf("… more: run this again with --cursor %s", inbox.Next)
			}
		})
	})
	command.AddCommand(a.inboxShowCommand(), a.inboxAckCommand())
	return command
}

func (a *app) inboxShowCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show ID", Short: "Show an inbox item's full text", Example: "  docket inbox show i3", Args: argCount(1, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			item, err := desk.ShowInboxItem(args[0])
			if err != nil {
				return err
			}
			return a.answer(&item, func(p *print.Printer) { p.InboxItem(item) })
		}),
	}
}

func (a *app) inboxAckCommand() *cobra.Command {
	return &cobra.Command{
		Use: "ack ID...", Short: "Take items out of the inbox; --all still lists them", Example: "  docket inbox ack i3 i4", Args: argCount(1, -1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			done, err := desk.Ack(args)
			if err != nil {
				return err
			}
			return a.answer(&done, func(p *print.Printer) { p.Sayf("Acknowledged %s.", strings.Join(done.Acked, ", ")) })
		}),
	}
}
