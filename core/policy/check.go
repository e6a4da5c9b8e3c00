package policy

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/policy/value"
	"docket/core/tomlfile"
)

// Limits that keep an answer short.
const (
	maxFactsShown = 12
	maxFactLength = 300
	maxSentences  = 5
	maxReads      = 20
)

// Check gives the verdict on a call. Whatever is wrong with the call or a rule
// stops it. The error is for a ledger that cannot be read, and comes with no verdict.
func (p *Policy) Check(facts Facts, call Call) (*Verdict, error) {
	j := &judgement{Policy: p, Verdict: newVerdict(), facts: facts, call: call, answers: map[question]answer{}, asked: map[question]bool{}}
	if args, ok := p.typedArgs(j.Verdict, call); ok {
		if err := j.judge(args); err != nil {
			return nil, err
		}
	}
	if len(j.Reads) > 0 {
		var sentences []string
		for _, read := range j.Reads {
			sentences = append(sentences, read.String())
		}
		j.stop(RuleReadFirst, paragraph(sentences))
	}
	if j.RestsOn = j.restsOn(); len(j.Verdict.Rules) > 0 && j.Args != nil {
		j.Digest, j.Grounds = j.digest(), j.grounds()
	}
	j.conclude(p.Shadow)
	return j.Verdict, nil
}

// typedArgs returns the typed arguments of a call that rules can be run on.
func (p *Policy) typedArgs(v *Verdict, call Call) (value.Value, bool) {
	raw, err := parseArgs(call.Args)
	if err != nil {
		v.stop(RuleBadArguments, sentence(err.Error()))
		return nil, false
	}
	v.Args = value.JSON(raw)
	t := p.tools[call.Tool]
	switch {
	case t == nil:
		v.stop(RuleUnknownTool, p.unknownTool(call.Tool))
		return nil, false
	case !t.write:
		return raw, true
	case !t.compiled:
		v.stop(RuleBadPolicy, "The policy was loaded without the rules of "+call.Tool+".")
		return nil, false
	}
	args, err := p.fitter(value.FromAgent).Fit(raw, t.args, "args")
	if err != nil {
		v.stop(RuleBadArguments, err.Error()+".")
		for _, r := range t.rules {
			v.Unjudged, v.unjudgeable = append(v.Unjudged, r.name), true
		}
	}
	return args, err == nil
}

func (p *Policy) unknownTool(name string) string {
	text := fmt.Sprintf("The policy does not name the tool %q, so it counts as a write that no rule allows.", value.Clip(name, 80))
	if advice := tomlfile.Suggest(name, sorted(p.tools)); strings.HasPrefix(advice, "Did") {
		text += " " + advice
	}
	return text
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

func paragraph(sentences []string) string {
	if more := len(sentences) - maxSentences; more > 0 {
		sentences = append(sentences[:maxSentences:maxSentences], fmt.Sprintf("And %d more.", more))
	}
	return strings.Join(sentences, " ")
}

func appendNew(list []string, text string) []string {
	if text == "" || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
