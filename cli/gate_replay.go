package cli

import (
	"docket/cli/print"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

func (a *app) gateReplayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay TRACE",
		Short: "See what a policy would have stopped in recorded calls",
		Long: `See what a policy would have stopped in recorded calls. It needs no workspace.
TRACE has one call on each line, and may be - for standard input:

  {"task":"t1","tool":"get_order","args":{"id":"A1"},"ok":true,"result":{...}}

Where writes have "expect":"allow" or "block", it lists only the verdicts that
differ, and counts each rule's right and wrong stops.`,
		Example: "  docket gate replay calls.jsonl --policy policy.toml",
		Args:    argCount(1, 1),
	}
	named := command.Flags().String("policy", "", "the policy `FILE` (default: the workspace's, or policy.toml)")
	all := command.Flags().Bool("all", false, "list every write")
	command.RunE = func(_ *cobra.Command, args []string) error {
		loaded, _, err := a.loadPolicy(*named)
		if err != nil {
			return err
		}
		trace := a.In
		if args[0] != "-" {
			file, err := a.openInput(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			trace = file
		}
		replay, err := loaded.Replay(trace, a.clock())
		if err != nil {
			return stop.Errorf(stop.CodeInvalid, "trace %s: %w", args[0], err)
		}
		return a.answer(replay, func(p *print.Printer) {
			p.ReplayedCalls(replay, *all)
			p.ReplaySummary(replay.Summary)
		})
	}
	return command
}
