package cli

import (
	"fmt"
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/copies"

	"github.com/spf13/cobra"
)

func (a *app) copyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "copy [DIR]",
		Short: "Make a private copy to work in with ordinary tools",
		Long: `Make a private copy of the workspace, pinned to its state now. Change it with any
tool, then run ` + "`docket stage -m SUMMARY`" + ` inside it to stage all that changed. Staging
again revises that edit. With no DIR the copy is kept in the workspace's store.`,
		Example: "  docket copy\n  docket copy /tmp/work --as analyst",
		Args:    arguments(0, 1),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			dir := ""
			if len(args) == 1 {
				dir = a.localPath(args[0])
			}
			made, err := desk.Copies.New(dir)
			return a.copyAnswer(made, err, "Your copy %s is in %s\nWork there, then run there: docket stage -m SUMMARY")
		}),
	}
	act := func(verb, short, done string, run func(*copies.Service, string) (copies.Copy, error)) *cobra.Command {
		return &cobra.Command{
			Use: verb + " [ID]", Short: short, Example: "  docket copy " + verb + " c1", Args: arguments(0, 1),
			RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
				c, err := run(desk.Copies, strings.Join(args, ""))
				return a.copyAnswer(c, err, done)
			}),
		}
	}
	command.AddCommand(a.copyListCommand(),
		act("refresh", "Bring a copy up to date, but for the files changed in it", "%s, in %s, is up to date.", (*copies.Service).Refresh),
		act("remove", "Delete a copy, unless it has unstaged work", "%s, in %s, is removed.", (*copies.Service).Remove))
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
		Use: "list", Short: "List working copies", Example: "  docket copy list", Args: arguments(0, 0),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Copies.List()
			if err != nil {
				return err
			}
			return a.answer(&list, func(p *print.Printer) { p.CopyList(list.Copies) })
		}),
	}
}
