package cli

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/stop"
	"docket/diffview/styled"
	"docket/themes"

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
		Args:    arguments(1, 1),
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
		return a.answer(replay, func(p *printer) {
			p.replayedCalls(replay, *all)
			p.replaySummary(replay.Summary)
		})
	}
	return command
}

func (p *printer) replayedCalls(replay *policy.Replay, all bool) {
	for _, call := range replay.Calls {
		if !all && !call.Wrong() && (call.Expect != "" || call.Outcome == policy.Allowed) {
			continue
		}
		ink := themes.Warning
		if call.Outcome == policy.Allowed {
			ink = themes.Good
		}
		line := muted(fmt.Sprintf("line %d  ", call.Line)).Add(call.Task+"  "+call.Tool+"  ", themes.Style{}).Add(string(call.Outcome), ink.Bold())
		if call.Wrong() {
			line = line.Add(", but labelled "+call.Expect, themes.Danger.Style())
		}
		p.line(line)
		if len(call.Rules) == 1 {
			p.block(styled.Plain("  "+call.Rules[0]+": "), call.Reason)
		} else if call.Reason != "" {
			p.block(styled.Plain("  "), call.Reason)
		}
	}
	for _, problem := range replay.Problems {
		p.block(muted(fmt.Sprintf("line %d  ", problem.Line)).Add("not kept: ", themes.Warning.Style()), problem.Message)
	}
	if p.written > 0 {
		p.blank()
	}
}

func (p *printer) replaySummary(s policy.Summary) {
	labelled, columns := s.Right+s.Wrong > 0, 3
	if labelled {
		columns = 5
	}
	rows := [][]styled.Line{[]styled.Line{muted("rule"), muted("stops"), muted("warnings"), muted("right"), muted("wrong")}[:columns]}
	for _, rule := range s.Rules {
		row := []styled.Line{styled.Plain(rule.Name)}
		for _, n := range []int{rule.Stops, rule.Warnings, rule.Right, rule.Wrong} {
			row = append(row, styled.Plain(strconv.Itoa(n)))
		}
		rows = append(rows, row[:columns])
	}
	if len(s.Rules) > 0 {
		p.table(rows)
		p.blank()
	}
	p.sayf("%s: %d allowed, %d stopped.", phrase.Plural(s.Allowed+s.Stopped, "write"), s.Allowed, s.Stopped)
	if labelled {
		p.sayf("Against the labels: %d right, %d wrong.", s.Right, s.Wrong)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Missed)) {
		p.sayf("  %d labelled %s, and not stopped", s.Missed[name], name)
	}
}
