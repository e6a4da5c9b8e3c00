package cli

import (
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/phrase"

	"github.com/spf13/cobra"
)

type initAnswer struct {
	Root    string `json:"root"`
	Created bool   `json:"created"`
}

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Make this folder a workspace",
		Long: `Make this folder a workspace. It adds a .docket folder and changes nothing else.
People go on editing the files as before; agents stage, and only an approval writes.`,
		Example: "  docket init\n  docket -C ~/finance init",
		Args:    argCount(0, 0),
		RunE: func(*cobra.Command, []string) error {
			desk, created, err := core.Init(a.options())
			if err != nil {
				return err
			}
			return a.answer(&initAnswer{desk.Root(), created}, func(p *print.Printer) {
				if !created {
					p.Sayf("%s is already a workspace.", desk.Root())
					return
				}
				p.Sayf("%s is now a workspace.", desk.Root())
				p.Say("Agents start with `docket read FILE` and `docket stage`. You review with `docket`.")
			})
		},
	}
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show the workspace's state, and how many items wait",
		Example: "  docket status\n  docket status --json",
		Args:    argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			status, err := desk.Files.Status()
			if err != nil {
				return err
			}
			return a.answer(&status, func(p *print.Printer) {
				p.Say(status.Root)
				p.Sayf("state %s · %s · %d waiting", status.State.Short(), phrase.Plural(status.Files, "file"), status.Waiting)
				p.Skipped(status.Skipped)
			})
		}),
	}
}

func (a *app) filesCommand() *cobra.Command {
	var state string
	command := &cobra.Command{
		Use:   "files [GLOB]",
		Short: "List the workspace's files, with their hashes",
		Long: `List the workspace's files, less those that .gitignore or .docketignore leave out.
A glob with no slash matches a name at any depth, and ** crosses folders.`,
		Example: "  docket files\n  docket files '*.xlsx'\n  docket files --state 7be1c0d94f2a",
		Args:    argCount(0, 1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			listing, err := desk.Files.List(strings.Join(args, ""), state)
			if err != nil {
				return err
			}
			return a.answer(&listing, func(p *print.Printer) { p.Listing(listing) })
		}),
	}
	command.Flags().StringVar(&state, "state", "", "list the state `ID` that a read or a submission names")
	return command
}
