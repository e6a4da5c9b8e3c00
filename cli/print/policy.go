package print

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/core/gate"
	"docket/core/phrase"
	"docket/core/policy"
	"docket/diffview/styled"
	"docket/themes"
)

// GateStats prints each rule's counts.
func (p *Printer) GateStats(stats gate.Stats) {
	if stats.Problem != "" {
		p.block(styled.New("! Every call is stopped: ", themes.Warning.Bold()), stats.Problem)
	} else if stats.Shadow {
		p.line(styled.New("! Shadow mode: no call is stopped.", themes.Warning.Bold()))
	}
	rows := [][]styled.Line{{muted("rule"), muted("effect"), muted("stops"), muted("overrides"), muted("shadowed"), muted("warnings"), {}}}
	for _, rule := range stats.Rules {
		row := []styled.Line{styled.Plain(rule.Name), muted(string(rule.Effect))}
		for _, n := range []int{rule.Stops, rule.Overrides, rule.Shadowed, rule.Warnings} {
			row = append(row, styled.Plain(strconv.Itoa(n)))
		}
		if rule.Doubtful() {
			row = append(row, styled.New("! often overridden", themes.Warning.Style()))
		}
		rows = append(rows, row)
	}
	if len(stats.Rules) > 0 {
		p.table(rows)
	}
}

// TestReport prints how a policy's examples went.
func (p *Printer) TestReport(name string, loaded *policy.Policy, report *policy.TestReport) {
	for _, example := range report.Examples {
		mark := styled.New("ok    ", themes.Good.Style())
		if len(example.Failures) > 0 {
			mark = styled.New("FAIL  ", themes.Danger.Bold())
		}
		p.block(mark, example.Name)
		for _, failure := range example.Failures {
			p.Sayf("      %s line %d: %s", name, failure.Line, failure.Message)
			for _, rule := range failure.Rules {
				p.brokenRule("        ", rule)
			}
		}
	}
	switch rules := phrase.Plural(len(loaded.Rules()), "rule"); {
	case len(report.Examples) == 0:
		p.Sayf("%s has %s and no mistakes. Add an [[example]] to test it.", name, rules)
		return
	case report.Failed == 0:
		p.Sayf("%s: %s, %s passed.", name, rules, phrase.Plural(report.Passed, "example"))
	}
	if len(report.Untested) > 0 {
		p.Hint("No example breaks these rules: " + strings.Join(report.Untested, ", "))
	}
}

// ReplayedCalls prints the recorded calls that were stopped or misjudged, or else all of them.
func (p *Printer) ReplayedCalls(replay *policy.Replay, all bool) {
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
		p.Blank()
	}
}

// ReplaySummary prints a replay's counts.
func (p *Printer) ReplaySummary(s policy.Summary) {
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
		p.Blank()
	}
	p.Sayf("%s: %d allowed, %d stopped.", phrase.Plural(s.Allowed+s.Stopped, "write"), s.Allowed, s.Stopped)
	if labelled {
		p.Sayf("Against the labels: %d right, %d wrong.", s.Right, s.Wrong)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Missed)) {
		p.Sayf("  %d labelled %s, and not stopped", s.Missed[name], name)
	}
}
