package cli

import (
	"io"
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/room"
	"docket/core/stop"
	"docket/parsers/charset"

	"github.com/spf13/cobra"
)

func (a *app) roomCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
		Use:     "room",
		Short:   "Read and write in rooms; a send is held if the room has moved",
		Example: "  docket room read finance\n  docket room send finance 'Q3 is 412k'",
	},
		a.roomListCommand(), a.roomReadCommand(), a.roomSendCommand(),
		a.membershipCommand("join", "Join a room, so that @all reaches you", "You are in", (*room.Service).Join),
		a.membershipCommand("leave", "Leave a room, and hear no more of its threads", "You have left", (*room.Service).Leave),
	)
}

func (a *app) roomListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the rooms, with their versions and members", Example: "  docket room list", Args: argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Rooms.List()
			if err != nil {
				return err
			}
			return a.answer(&list, func(p *print.Printer) { p.RoomList(list) })
		}),
	}
}

func (a *app) membershipCommand(verb, short, done string, act func(*room.Service, string) (room.Room, error)) *cobra.Command {
	return &cobra.Command{
		Use: verb + " NAME", Short: short, Example: "  docket room " + verb + " finance", Args: argCount(1, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			joined, err := act(desk.Rooms, args[0])
			if err != nil {
				return err
			}
			return a.answer(&joined, func(p *print.Printer) { p.Sayf("%s #%s, which is at version %d.", done, joined.Name, joined.Version) })
		}),
	}
}

func (a *app) roomReadCommand() *cobra.Command {
	var query room.Query
	command := &cobra.Command{
		Use:     "read NAME",
		Short:   "Read a room's latest messages, and move your marker",
		Long:    "Read a room's latest messages, or those after a version. Your marker moves to the\nlast one given, and your next send is checked against it.",
		Example: "  docket room read finance\n  docket room read finance --since 12\n  docket room read finance --unread --wait 50s",
		Args:    argCount(1, 1),
	}
	since, limit := optionalInt(command, "since", "start after version `V`"), limitFlag(command, "messages")
	command.Flags().BoolVar(&query.Unread, "unread", false, "start after your marker")
	command.Flags().IntVar(&query.Thread, "thread", 0, "only the thread of message `SEQ`; your marker stays")
	durationFlag(command, &query.Wait, "wait", 0, "wait this long for a new message, such as 50s")
	command.RunE = a.inWorkspace(func(command *cobra.Command, desk *core.Desk, args []string) error {
		query.Room, query.Since, query.Limit = args[0], since(), limit()
		page, err := desk.Rooms.Read(command.Context(), query)
		if err != nil {
			return err
		}
		return a.answer(&page, func(p *print.Printer) { p.RoomPage(page, query.Thread) })
	})
	return command
}

// messageText is an argument's text, or standard input for "-".
func (a *app) messageText(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	data, err := io.ReadAll(io.LimitReader(a.In, stop.MaxTextBytes+1))
	if err == nil && len(data) > stop.MaxTextBytes {
		err = stop.Errorf(stop.CodeLimit, "the message is over the limit of 1 MiB")
	}
	return strings.TrimSuffix(strings.TrimSuffix(string(charset.Decode(data)), "\n"), "\r"), err
}

func (a *app) roomSendCommand() *cobra.Command {
	var send room.Send
	command := &cobra.Command{
		Use:   "send NAME TEXT",
		Short: "Send a message; if the room has moved it is held as a draft",
		Long: `Send a message. If others have written since you last read the room, it is kept as a
draft, and the answer (exit 3) shows what arrived and your options. A person's
message is never held. TEXT may be - for standard input. @NAME puts the message in
that one's inbox, and @all in every member's.`,
		Example: "  docket room send finance 'Q3 is 412k' --seen 12\n  docket room send finance '@writer see e4' --thread 9",
		Args:    argCount(2, 2),
	}
	seen := optionalInt(command, "seen", "the version `V` that you wrote against (default: your marker)")
	command.Flags().IntVar(&send.Thread, "thread", 0, "answer in the thread of message `SEQ`")
	command.Flags().StringVar(&send.Key, "key", "", "a retry with the same `KEY` sends nothing new")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) (err error) {
		if send.Text, err = a.messageText(args[1]); err != nil {
			return err
		}
		send.Room, send.Seen = args[0], seen()
		return a.printDelivery(desk.Rooms.Send(send))
	})
	return command
}

func (a *app) printDelivery(done room.Delivery, err error) error {
	if err != nil {
		return err
	}
	return a.answer(&done, func(p *print.Printer) { p.Delivery(done) })
}
