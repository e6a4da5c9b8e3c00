package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/policy/expr"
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
//
// Where rules look at writes that got no answer, the call has to pass both with
// those counted and without them.
func (p *Policy) Check(facts Facts, call Call) (*Verdict, error) {
	with, without := &history{Facts: facts}, &history{Facts: facts, answeredOnly: true}
	v, err := p.check(with, call)
	if err != nil || with.unansweredTool == "" {
		return v, err
	}
	other, err := p.check(without, call)
	if err != nil || slices.Equal(Names(v.Rules), Names(other.Rules)) {
		return v, err
	}
	if len(v.Rules) == 0 {
		v = other
	}
	caution := " An earlier call of " + with.unansweredTool + " got no answer, so it may or may not have run."
	v.Rules[0].Message += caution
	v.conclude(p.Shadow)
	return v, nil
}

func (p *Policy) check(facts Facts, call Call) (*Verdict, error) {
	v := newVerdict()
	if args, ok := p.typedArgs(v, call); ok {
		f := p.factReader(facts, call.At)
		for _, r := range p.tools[call.Tool].rules {
			f.apply(v, r, p.vars(call, args))
		}
		if f.err != nil {
			return nil, f.err
		}
		if len(v.Reads) > 0 {
			var sentences []string
			for _, read := range v.Reads {
				sentences = append(sentences, read.String())
			}
			v.stop(RuleReadFirst, paragraph(sentences))
		}
		if v.Consulted = f.consulted; len(v.Rules) > 0 {
			v.Digest = f.digest(v.Rules)
		}
	} else if v.Args != nil {
		v.Digest = p.factReader(facts, call.At).digest(v.Rules)
	}
	v.conclude(p.Shadow)
	return v, nil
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

// apply runs one rule, and adds what it finds to the verdict.
func (f *factReader) apply(v *Verdict, r *rule, vars map[string]value.Value) {
	run := &expr.Run{Facts: f, Vars: vars, Strict: true}
	broken := Broken{Name: r.name, Effect: r.effect, Facts: map[string]json.RawMessage{}}
	var messages, tells []string
	var failure error
	items, failed := value.List{nil}, false
	if r.each != nil {
		items, failure = r.each.Items(run)
	}
	for _, item := range items {
		vars[r.variable] = item
		passed, err := r.test(run)
		if failure = expr.MergeErrors(failure, err); errors.Is(err, expr.ErrCost) {
			break
		}
		if err == nil && !passed && len(messages) < 100 {
			failed = true
			broken.note(run.Readings())
			messages, tells = appendNew(messages, r.message.Fill(run)), appendNew(tells, r.tell.Fill(run))
		}
	}
	if failed && len(messages) == 0 {
		messages = []string{"This breaks the rule " + r.name + "."}
	}
	broken.Message, broken.Tell = paragraph(messages), paragraph(tells)
	if unknown, ok := errors.AsType[expr.Unknown](failure); ok {
		f.addReads(v, r.name, unknown, 0)
	} else if failure != nil {
		failed, broken.Erred, broken.Effect = true, true, Block
		broken.Message = strings.TrimSpace(fmt.Sprintf("%s The rule could not be checked: %v.", broken.Message, failure))
	}
	switch {
	case failed && broken.Effect == Warn:
		v.Warnings = append(v.Warnings, broken)
	case failed:
		v.Rules = append(v.Rules, broken)
	}
}

// test is "!when || require", but asks for the facts of require only once when holds.
func (r *rule) test(run *expr.Run) (bool, error) {
	run.ClearReadings()
	if r.when == nil {
		return r.require.Test(run)
	}
	applies, failure := r.when.Test(run)
	if failure == nil && !applies {
		return true, nil
	}
	if failure == nil {
		// A rule that is only a condition has nothing else to show.
		if r.require.Type.Constant == nil {
			run.ClearReadings()
		}
		return r.require.Test(run)
	}
	if passed, err := r.require.Test(run); err == nil && passed {
		return true, nil
	}
	return false, failure
}

func (b *Broken) note(readings []expr.Reading) {
	for _, reading := range readings {
		if len(b.Facts) == maxFactsShown {
			return
		}
		shown := value.JSON(reading.Value)
		if m, ok := reading.Value.(*value.Map); ok && m.Open {
			keys := value.List{}
			for _, key := range m.Keys() {
				keys = append(keys, key)
			}
			shown = value.JSON(keys)
		}
		if len(shown) > maxFactLength {
			shown = value.JSON(value.Clip(brief(reading.Value), maxFactLength))
		}
		b.Facts[reading.Path] = shown
	}
}

// addReads names the calls that observe what a rule lacks. A call whose arguments
// need other facts gives way to the reads for those.
func (f *factReader) addReads(v *Verdict, rule string, needs expr.Unknown, depth int) {
	for _, need := range needs {
		read, err := f.readFor(need)
		if first, ok := errors.AsType[expr.Unknown](err); ok && depth < 3 {
			f.addReads(v, rule, first, depth+1)
			continue
		}
		at := slices.IndexFunc(v.Reads, func(other Read) bool {
			return other.Fact == read.Fact || read.Tool != "" && other.Tool == read.Tool && string(other.Args) == string(read.Args)
		})
		if at >= 0 {
			v.Reads[at].Rules = appendNew(v.Reads[at].Rules, rule)
		} else if len(v.Reads) < maxReads {
			read.Rules = []string{rule}
			v.Reads = append(v.Reads, read)
		}
	}
}

func (f *factReader) readFor(need expr.MissingFact) (Read, error) {
	c := f.ledger[need.Collection]
	read := Read{Fact: Fact{Collection: c.name, Key: keyText(need.Key)}.Name(), Why: need.Why}
	args := &value.Map{Fields: map[string]value.Value{}}
	var failure error
	if c.read != nil {
		read.Tool = c.read.tool
		run := &expr.Run{Facts: f, Vars: map[string]value.Value{}}
		for i, part := range need.Key {
			if run.Vars[c.Key[i]] = part; c.read.argOf[c.Key[i]] != "" {
				args.Fields[c.read.argOf[c.Key[i]]] = part
			}
		}
		for _, name := range sorted(c.read.args) {
			arg, err := c.read.args[name].Eval(run)
			if failure = expr.MergeErrors(failure, err); err == nil {
				args.Fields[name] = arg
			}
		}
	}
	read.Args = value.JSON(args)
	return read, failure
}
