package cli

import (
	"context"
	"fmt"
	"os/signal"
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/copies"

	"github.com/spf13/cobra"
)

func (a *app) copyCommand() *cobra.Command {
	var request copies.Request
	command := &cobra.Command{
		Use:   "copy [DIR]",
		Short: "Make a private copy to work in with ordinary tools",
		Long: `Make a private copy of the workspace, pinned to its state now. Change it with any
tool, then run ` + "`docket stage -m SUMMARY`" + ` inside it to stage all that changed. Staging
again revises that edit. With no DIR the copy is kept in the workspace's store.`,
		Example: "  docket copy\n  docket copy /tmp/work --as analyst\n  docket copy --from e4",
		Args:    argCount(0, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			if len(args) == 1 {
				request.Dir = a.localPath(args[0])
			}
			ctx, stop := signal.NotifyContext(context.Background(), endingSignals...)
			defer stop()
			made, err := desk.Copies.New(ctx, request)
			return a.copyAnswer(made, err, "Your copy %s is in %s\nWork there, then run there: docket stage -m SUMMARY")
		}),
	}
	command.Flags().StringVar(&request.From, "from", "", "start with the changes of the edit `ID`; staging revises it, if it is yours and open")
	act := func(verb, short, done string, run func(*copies.Service, string) (copies.Copy, error)) *cobra.Command {
		return &cobra.Command{
			Use: verb + " [ID]", Short: short, Example: "  docket copy " + verb + " c1", Args: argCount(0, 1),
			RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
				c, err := run(desk.Copies, strings.Join(args, ""))
				return a.copyAnswer(c, err, done)
			}),
		}
	}
	var force bool
	remove := act("remove", "Delete a copy, unless it has unstaged work", "%s, in %s, is removed.",
		func(s *copies.Service, id string) (copies.Copy, error) { return s.Remove(id, force) })
	remove.Flags().BoolVar(&force, "force", false, "delete it even with unstaged work, which is lost")
	command.AddCommand(a.copyListCommand(),
		act("refresh", "Bring a copy up to date, but for the files changed in it", "%s, in %s, is up to date.", (*copies.Service).Refresh), remove)
	return command
}

// copyAnswer takes a sentence with the copy's id and folder to fill in.
func (a *app) copyAnswer(c copies.Copy, err error, sentence string) error {
	if err != nil {
		return err
	}
	return a.answer(&c, func(p *print.Printer) {
		p.Paragraph(fmt.Sprintf(sentence, c.ID, c.Dir))
		p.Names("Left out by the read policy; use docket read and --set: ", c.Withheld)
		p.Names("Changed both here and in the workspace, and left as they are: ", c.Behind)
	})
}

func (a *app) copyListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List working copies", Example: "  docket copy list", Args: argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Copies.List()
			if err != nil {
				return err
			}
			return a.answer(&list, func(p *print.Printer) { p.CopyList(list.Copies) })
		}),
	}
}
