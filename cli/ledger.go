package cli

import (
	"io"
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/gate"
	"docket/core/policy/value"
	"docket/parsers/charset"

	"github.com/spf13/cobra"
)

func (a *app) ledgerCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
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
	if len(data) > value.MaxBytes {
		return data, err // Cut short, it could pass for whole once it is decoded.
	}
	return charset.Decode(data), err
}

func (a *app) observeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "observe TOOL --args JSON --result JSON",
		Short: "Put what a tool returned in the task's ledger",
		Long: `Put what a tool returned in the task's ledger, as the policy says. Do so after
every call, writes too. JSON may be - for standard input, or @FILE.

A return that does not fit the policy gives exit 3, and withdraws older facts.
A ledger that a proxy or a hook fills takes nothing from its agent.`,
		Example: `  docket ledger observe get_order --args '{"order_id":"A1"}' --result @order.json`,
		Args:    argCount(1, 1),
	}
	args := command.Flags().String("args", "{}", "the call's arguments, as `JSON`")
	result := command.Flags().String("result", "", "what it returned, as `JSON`")
	failed := command.Flags().Bool("failed", false, "the tool reported an error, so nothing is kept")
	unanswered := command.Flags().Bool("no-answer", false, "the call timed out or was cut off, so it may have run")
	agent := command.Flags().String("agent", "", "as a reviewer, put it in the ledger of the agent `NAME`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, words []string) (err error) {
		switch {
		case *unanswered && (*failed || command.Flags().Changed("result")):
			return usageError("a call with --no-answer has no --result, and is not known to have --failed")
		case !*failed && !*unanswered && !command.Flags().Changed("result"):
			return usageError("give what the tool returned with --result, or say that it --failed")
		case *args == "-" && *result == "-":
			return usageError("only one of --args and --result can be read from standard input")
		}
		r := gate.Return{Tool: words[0], Failed: *failed, Unanswered: *unanswered, Agent: *agent}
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
		return a.answer(seen, func(p *print.Printer) { p.Observed(seen) })
	})
	return command
}

func (a *app) ledgerShowCommand() *cobra.Command {
	var query gate.LedgerQuery
	command := &cobra.Command{
		Use:     "show [SECTION]",
		Short:   "Show a task's facts, a line each, short enough for a prompt",
		Example: "  docket ledger show --task refunds\n  docket ledger show orders --sources",
		Args:    argCount(0, 1),
	}
	limit := limitFlag(command, "facts")
	command.Flags().BoolVar(&query.Sources, "sources", false, "add the call that gave each fact")
	command.Flags().StringVar(&query.Agent, "agent", "", "as a reviewer, show the ledger of the agent `NAME`, if several have that task")
	command.Flags().StringVar(&query.Cursor, "cursor", "", "go on from the `CURSOR` that an earlier answer gave")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		query.Section, query.Limit = strings.Join(args, ""), limit()
		ledger, err := desk.Gate.Ledger(query)
		if err != nil {
			return err
		}
		return a.answer(ledger, func(p *print.Printer) {
			p.Ledger(ledger, query.Sources)
			if query.Agent != "" {
				args = append(args, "--agent="+query.Agent)
			}
			if ledger.Next != "" {
				p.Say("… more: " + p.Command(append(append([]string{"ledger", "show"}, args...), "--cursor="+ledger.Next)...))
			}
		})
	})
	return command
}

func (a *app) ledgerListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the ledgers: to an agent, only its own",
		Example: "  docket ledger list",
		Args:    argCount(0, 0),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Gate.Ledgers()
			if err != nil {
				return err
			}
			return a.answer(&list, func(p *print.Printer) { p.LedgerList(list) })
		}),
	}
}
