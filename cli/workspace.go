package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/parsers"
	"docket/themes"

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
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if err := core.CheckNotInCopy(a.options()); err != nil {
				return err
			}
			desk, created, err := core.Init(a.options())
			if err != nil {
				return err
			}
			return a.answer(initAnswer{desk.Root(), created}, func(p *printer) {
				if !created {
					p.sayf("%s is already a workspace.", desk.Root())
					return
				}
				p.sayf("%s is now a workspace.", desk.Root())
				p.say("Agents start with `docket read FILE` and `docket stage`. You review with `docket`.")
			})
		},
	}
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show the workspace's state, and how many items wait",
		Example: "  docket status\n  docket status --json",
		Args:    arguments(0, 0),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			status, err := desk.Status()
			if err != nil {
				return err
			}
			return a.answer(status, func(p *printer) {
				p.say(status.Root)
				p.sayf("state %s · %s · %d waiting", status.State.Short(), core.Plural(status.Files, "file"), status.Waiting)
				p.skipped(status.Skipped)
			})
		}),
	}
}

func (p *printer) skipped(list []core.Skipped) {
	for _, skipped := range list {
		p.line(styled.New(fmt.Sprintf("! %s was left out: %s", cmp.Or(skipped.Path, "."), skipped.Why), themes.Warning.Style()))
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
		Args:    arguments(0, 1),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			listing, err := desk.Files(strings.Join(args, ""), state)
			if err != nil {
				return err
			}
			return a.answer(listing, func(p *printer) {
				for _, f := range listing.Files {
					p.line(muted(fmt.Sprintf("%s %9s  ", f.Hash.Short(), diffview.Size(f.Size))).Add(f.Path, themes.Style{}))
				}
				p.line(muted(fmt.Sprintf("%s at state %s", core.Plural(len(listing.Files), "file"), listing.State.Short())))
				p.skipped(listing.Skipped)
			})
		}),
	}
	command.Flags().StringVar(&state, "state", "", "list the state `ID` that a read or a submission names")
	return command
}

func (a *app) logCommand() *cobra.Command {
	var cursor uint32
	command := &cobra.Command{
		Use:     "log [ID]",
		Short:   "Show every read, stage and verdict, oldest first",
		Long:    "Show the log, or one item's part of it. Each event holds the hash of the one before,\nand the chain is checked as it is read.",
		Example: "  docket log\n  docket log e4 --json",
		Args:    arguments(0, 1),
	}
	limit := limitFlag(command, "events")
	command.Flags().Uint32Var(&cursor, "cursor", 0, "start after event `N`, the next of the page before")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		page, err := desk.Log(core.LogQuery{Item: strings.Join(args, ""), After: int(cursor), Limit: limit()})
		if err != nil {
			return err
		}
		return a.answer(page, func(p *printer) {
			rows := make([][]styled.Line, len(page.Events))
			for i, e := range page.Events {
				rows[i] = []styled.Line{
					muted(strconv.Itoa(e.Seq)), muted(e.At.Local().Format("2006-01-02 15:04:05")), styled.Plain(e.Actor),
					styled.New(e.Kind, themes.Accent.Style()), styled.Plain(eventSubject(e.Event)),
				}
			}
			p.table(rows)
			if page.Next != "" {
				p.sayf("… more: %s", p.command(slices.Concat([]string{"log"}, args, []string{"--cursor", page.Next})...))
			}
		})
	})
	return command
}

func eventSubject(e core.Event) string {
	const longest = 200
	subject := e.Item
	if e.Rev > 0 {
		subject += fmt.Sprintf(" rev %d", e.Rev)
	}
	if e.Item == "" {
		subject = strings.Join(e.ShortCites(), " ")
	}
	if e.Room != "" {
		subject += " #" + e.Room
	}
	if len(e.Text) > longest {
		e.Text = parsers.Prefix(e.Text, longest) + "…"
	}
	return strings.TrimSpace(subject + "  " + e.Text)
}
