package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core"
	"docket/core/audit"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/parsers"
	"docket/themes"

	"github.com/spf13/cobra"
)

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
		page, err := desk.Audit.Log(audit.LogQuery{Item: strings.Join(args, ""), After: int(cursor), Limit: limit()})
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

func eventSubject(e stored.Event) string {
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
