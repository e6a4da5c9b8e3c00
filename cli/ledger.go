package cli

import (
	"fmt"
	"io"
	"strings"

	"docket/core"
	"docket/core/gate"
	"docket/core/phrase"
	"docket/core/policy/value"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/parsers/charset"
	"docket/themes"

	"github.com/spf13/cobra"
)

func (a *app) ledgerCommand() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "ledger",
		Short:   "Keep and show the facts that a task's tools returned",
		Example: "  docket ledger list\n  docket ledger show --task refunds",
	}, a.observeCommand(), a.ledgerShowCommand(), a.ledgerListCommand())
}

// jsonFlag returns a flag's JSON: as it was typed, or from standard input for -, or from @FILE.
func (a *app) jsonFlag(typed string) ([]byte, error) {
	from := a.In
	if name, isFile := strings.CutPrefix(typed, "@"); isFile {
		file, err := a.openInput(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		from = file
	} else if typed != "-" {
		return []byte(typed), nil
	}
	data, err := io.ReadAll(io.LimitReader(from, value.MaxBytes+1))
	// PowerShell saves UTF-16. Any other encoding would be a guess.
	if len(data) > 1 && len(data) <= value.MaxBytes && data[0] >= 0xfe && data[1] >= 0xfe {
		if text, _, bad := charset.Decode(data); bad == nil {
			data = []byte(text)
		}
	}
	return data, err
}

func (a *app) observeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "observe TOOL --args JSON --result JSON",
		Short: "Put what a tool returned in the task's ledger",
		Long: `Put what a tool returned in the task's ledger, as the policy says. Do so after
every call, writes too. JSON may be - for standard input, or @FILE.

A return that does not fit the policy gives exit 3, and withdraws older facts.`,
		Example: `  docket ledger observe get_order --args '{"order_id":"A1"}' --result @order.json`,
		Args:    arguments(1, 1),
	}
	args := command.Flags().String("args", "{}", "the call's arguments, as `JSON`")
	result := command.Flags().String("result", "", "what it returned, as `JSON`")
	failed := command.Flags().Bool("failed", false, "the tool reported an error, so nothing is kept")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, words []string) (err error) {
		switch {
		case !*failed && !command.Flags().Changed("result"):
			return usage("give what the tool returned with --result, or say that it --failed")
		case *args == "-" && *result == "-":
			return usage("only one of --args and --result can be read from standard input")
		}
		r := gate.Return{Tool: words[0], Failed: *failed}
		if r.Args, err = a.jsonFlag(*args); err != nil {
			return err
		}
		if r.Result, err = a.jsonFlag(*result); err != nil {
			return err
		}
		seen, err := desk.Gate.Observe(r)
		if err != nil {
			return err
		}
		return a.answer(seen, func(p *printer) { p.observed(seen) })
	})
	return command
}

func (p *printer) observed(seen *gate.Observed) {
	changed := "No fact changed"
	if len(seen.Changed) > 0 {
		changed = "Changed: " + strings.Join(seen.Changed, ", ")
	}
	if seen.Omitted > 0 {
		changed += fmt.Sprintf(" and %d more", seen.Omitted)
	}
	p.sayf("%s. The ledger is at version %d.", changed, seen.Version)
	for _, note := range seen.Notes {
		p.line(styled.New("! "+note, themes.Warning.Style()))
	}
}

func (a *app) ledgerShowCommand() *cobra.Command {
	var query gate.LedgerQuery
	command := &cobra.Command{
		Use:     "show [SECTION]",
		Short:   "Show a task's facts, a line each, short enough for a prompt",
		Example: "  docket ledger show --task refunds\n  docket ledger show orders --sources",
		Args:    arguments(0, 1),
	}
	limit := limitFlag(command, "facts")
	command.Flags().BoolVar(&query.Sources, "sources", false, "add the call that gave each fact")
	command.Flags().StringVar(&query.Cursor, "cursor", "", "go on from the `CURSOR` that an earlier answer gave")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		query.Section, query.Limit = strings.Join(args, ""), limit()
		ledger, err := desk.Gate.Ledger(query)
		if err != nil {
			return err
		}
		return a.answer(ledger, func(p *printer) {
			p.ledger(ledger, query.Sources)
			if ledger.Next != "" {
				p.say("… more: " + p.command(append(append([]string{"ledger", "show"}, args...), "--cursor="+ledger.Next)...))
			}
		})
	})
	return command
}

func (p *printer) ledger(ledger *gate.Ledger, sources bool) {
	p.line(muted(fmt.Sprintf("task %s · version %d · %s from %s", ledger.Task, ledger.Version, phrase.Plural(ledger.Known, "fact"), phrase.Plural(ledger.Calls, "call"))))
	if ledger.Calls == 0 && !p.forAgent {
		p.say("To see which tasks have a ledger: " + p.command("ledger", "list"))
	}
	if ledger.Backlog > 0 {
		p.line(styled.New("! These facts may be out of date: the policy does not load, and "+phrase.Plural(ledger.Backlog, "return")+" cannot be read yet.", themes.Warning.Style()))
	}
	p.facts("", ledger.List, sources)
}

func (p *printer) facts(indent string, facts []stored.Fact, sources bool) {
	for _, fact := range facts {
		p.line(styled.New(indent+fact.Name, themes.Accent.Style()).Add(" "+fact.Text, themes.Style{}))
		if sources {
			p.line(muted(fmt.Sprintf("%s  from call %d, %s, at %s", indent, fact.Call, fact.From, fact.At.Format(momentLayout))))
		}
	}
}

const momentLayout = "2006-01-02 15:04 MST"

func (a *app) ledgerListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the tasks that have a ledger",
		Example: "  docket ledger list",
		Args:    arguments(0, 0),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Gate.Ledgers()
			if err != nil {
				return err
			}
			return a.answer(list, func(p *printer) {
				var rows [][]styled.Line
				for _, head := range list.Ledgers {
					rows = append(rows, []styled.Line{
						styled.New(head.Task, themes.Accent.Bold()), muted(head.Agent), styled.Plain(phrase.Plural(head.Known, "fact")), muted(head.Updated.Format(momentLayout)),
					})
				}
				if p.table(rows); len(rows) == 0 {
					p.say("No task has a ledger yet.")
				}
			})
		}),
	}
}
