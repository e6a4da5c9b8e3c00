package cli

import (
	"docket/core"
	"docket/core/room"

	"github.com/spf13/cobra"
)

func (a *app) draftCommand() *cobra.Command {
	move := func(verb, short string, act func(*room.Service, string) (room.Delivery, error)) *cobra.Command {
		return &cobra.Command{
			Use: verb + " ID", Short: short, Example: "  docket draft " + verb + " d1", Args: argCount(1, 1),
			RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
				return a.printDelivery(act(desk.Rooms, args[0]))
			}),
		}
	}
	revise := &cobra.Command{
		Use: "revise ID TEXT", Short: "Replace a draft's text, and send that; TEXT may be -", Example: "  docket draft revise d1 'Q3 is 431k'", Args: argCount(2, 2),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			text, err := a.messageText(args[1])
			if err != nil {
				return err
			}
			return a.printDelivery(desk.Rooms.ReviseDraft(args[0], text))
		}),
	}
	return parentCommand(&cobra.Command{
		Use: "draft", Short: "Revise, send, drop or force a held draft of your own", Example: "  docket draft revise d1 'Q3 is 431k'\n  docket draft drop d1",
	},
		revise,
		move("send", "Send a draft as it is; it is checked again", (*room.Service).SendDraft),
		move("drop", "Stay silent", (*room.Service).DropDraft),
		move("force", "Send a draft that has been held often enough, with no check", (*room.Service).ForceDraft),
	)
}
