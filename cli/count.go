package cli

import (
	"os"
	"strconv"
	"time"

	"docket/cli/demo"
	"docket/cli/print"
	"docket/core"
	"docket/core/phrase"

	"github.com/spf13/cobra"
)

type countAnswer struct {
	Agents    int        `json:"agents"`
	To        int        `json:"to"`
	Unchecked demo.Score `json:"unchecked"`
	Checked   demo.Score `json:"checked"`
}

func (a *app) countCommand() *cobra.Command {
	game := demo.Game{Think: 20 * time.Millisecond}
	command := &cobra.Command{
		Use:     "count",
		Short:   "Have scripted agents count together, without the version check and with it",
		Example: "  docket demo count\n  docket demo count --agents 10 --to 50",
		Args:    argCount(0, 0),
	}
	command.Flags().IntVar(&game.Agents, "agents", 5, "`N` agents play")
	command.Flags().IntVar(&game.To, "to", 20, "they count to `N`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if game.Agents < 1 || game.Agents > 100 || game.To < 1 || game.To > 10_000 {
			return usageError("--agents takes 1 to 100, and --to 1 to 10000")
		}
		dir, err := os.MkdirTemp("", "docket-count-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		desk, _, err := core.Init(core.Options{Dir: dir, Actor: a.actor()})
		if err != nil {
			return err
		}
		answer := countAnswer{Agents: game.Agents, To: game.To}
		game.Room, game.Unchecked = "unchecked", true
		if answer.Unchecked, err = game.Play(command.Context(), desk); err != nil {
			return err
		}
		game.Room, game.Unchecked = "checked", false
		if answer.Checked, err = game.Play(command.Context(), desk); err != nil {
			return err
		}
		return a.answer(&answer, func(p *print.Printer) {
			row := func(name string, score demo.Score) []string {
				return []string{name, strconv.Itoa(score.Messages), strconv.Itoa(score.Duplicates), strconv.Itoa(score.Holds)}
			}
			p.Sayf("%s counted to %d, all at once and with nobody in charge.", phrase.Plural(game.Agents, "scripted agent"), game.To)
			p.Blank()
			p.PlainTable([]string{"", "messages", "duplicates", "holds"}, row("without the check", answer.Unchecked), row("with the check", answer.Checked))
		})
	}
	return command
}
