package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

// A Replay is what a policy makes of a recorded trace.
type Replay struct {
	// Calls has an entry for each write.
	Calls   []Replayed `json:"calls"`
	Summary Summary    `json:"summary"`
	// Problems lists the returns that did not fit the policy.
	Problems []Problem `json:"problems"`
}

// Replayed is the verdict on one write. Shadow mode makes no difference to it.
type Replayed struct {
	Line int    `json:"line"`
	Task string `json:"task"`
	Tool string `json:"tool"`
	// Verdict is "allow", or "block" for a call that is blocked or held.
	Verdict  string   `json:"verdict"`
	Rules    []string `json:"rules"`
	Outcome  Outcome  `json:"outcome"`
	Reason   string   `json:"reason,omitempty"`
	Warnings []string `json:"warnings"`
	// Expect is the trace's label, if it has one.
	Expect string `json:"expect,omitempty"`
}

// Wrong says whether the verdict goes against a label.
func (r Replayed) Wrong() bool { return r.Expect != "" && r.Expect != r.Verdict }

// A Problem is a line of a trace whose return could not be kept.
type Problem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// A Summary counts verdicts. Right and wrong count only the calls that have labels.
type Summary struct {
	Allowed int `json:"allowed"`
	Stopped int `json:"stopped"`
	Right   int `json:"right"`
	Wrong   int `json:"wrong"`
	// Rules has the rules that stopped or warned of anything.
	Rules []RuleCount `json:"rules"`
	// Missed counts the calls labelled block that were allowed, by the label's rule.
	Missed map[string]int `json:"missed"`
}

// A RuleCount is one rule's stops: right where the label is block, wrong where it is allow.
type RuleCount struct {
	Name     string `json:"name"`
	Stops    int    `json:"stops"`
	Warnings int    `json:"warnings"`
	Right    int    `json:"right"`
	Wrong    int    `json:"wrong"`
}

// Replay checks each write of a trace against the calls before it in its task.
// Every call that succeeded is observed, whatever its verdict, since it did run.
// A call with no time of its own is made when the one before was, or at start.
func (p *Policy) Replay(trace io.Reader, start time.Time) (*Replay, error) {
	replay := &Replay{Calls: []Replayed{}, Problems: []Problem{}, Summary: Summary{Rules: []RuleCount{}, Missed: map[string]int{}}}
	counts := map[string]*RuleCount{}
	var ledger Ledger
	task, at := "", start
	for entry, err := range readTrace(trace, p.zone) {
		if err != nil {
			return nil, err
		}
		if entry.task != task {
			ledger, task, at = Ledger{}, entry.task, start
		}
		if !entry.at.IsZero() {
			at = entry.at
		}
		call := Call{Tool: entry.tool, Args: entry.args, At: at}
		if p.IsWrite(call.Tool) {
			v, err := p.Check(&ledger, call)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", entry.line, err)
			}
			replay.add(entry, v, counts)
		}
		if entry.ok {
			replay.observe(p, &ledger, entry.line, call, entry.result)
		}
	}
	if task == "" {
		return nil, errors.New(`it holds no calls; a line looks like {"task":"t1","tool":"get_order","args":{},"ok":true,"result":{}}`)
	}
	for _, name := range sorted(counts) {
		replay.Summary.Rules = append(replay.Summary.Rules, *counts[name])
	}
	return replay, nil
}

func (r *Replay) observe(p *Policy, ledger *Ledger, line int, call Call, result json.RawMessage) {
	seen, err := ledger.Observe(p, call, result)
	if err != nil {
		r.Problems = append(r.Problems, Problem{line, err.Error()})
		return
	}
	for _, problem := range seen.Problems {
		r.Problems = append(r.Problems, Problem{line, problem})
	}
}

func (r *Replay) add(entry traceEntry, v *Verdict, counts map[string]*RuleCount) {
	call := Replayed{
		Line: entry.line, Task: entry.task, Tool: entry.tool, Verdict: "block", Rules: Names(v.Rules),
		Outcome: v.Would(), Reason: v.Reason, Warnings: Names(v.Warnings), Expect: entry.expect,
	}
	if call.Outcome == Allowed {
		call.Verdict = "allow"
		r.Summary.Allowed++
	} else {
		r.Summary.Stopped++
	}
	r.Calls = append(r.Calls, call)
	right, wrong := 0, 0
	if call.Wrong() {
		if wrong = 1; call.Outcome == Allowed {
			r.Summary.Missed[cmp.Or(entry.rule, "unnamed")]++
		}
	} else if call.Expect != "" {
		right = 1
	}
	r.Summary.Right += right
	r.Summary.Wrong += wrong
	count := func(name string) *RuleCount {
		if counts[name] == nil {
			counts[name] = &RuleCount{Name: name}
		}
		return counts[name]
	}
	for _, name := range call.Rules {
		c := count(name)
		c.Stops, c.Right, c.Wrong = c.Stops+1, c.Right+right, c.Wrong+wrong
	}
	for _, name := range call.Warnings {
		count(name).Warnings++
	}
}
