package policy

import (
	"maps"
	"slices"

	"docket/core/policy/value"
)

// A judgement runs a tool's rules in each state that the world may be in, and gathers
// what they find. A call has to pass in all of them, so a doubt never helps it.
type judgement struct {
	*Policy
	*Verdict
	facts Facts
	call  Call
	// answers and asked are those of all its factReaders.
	answers map[question]answer
	asked   map[question]bool
}

// judge starts with every call counted, and goes on to leave out each kind of doubtful one that it met.
func (j *judgement) judge(args value.Value) error {
	doubts := &doubts{}
	runs, brokenIn := 0, map[string]int{}
	for most := reportedElsewhere; most >= certain; most-- {
		if runs > 0 && doubts[most+1] == "" {
			continue
		}
		broken, err := j.judgeWith(&history{Facts: j.facts, policy: j.Policy, checked: j.call, most: most, met: doubts}, args)
		if err != nil {
			return err
		}
		runs++
		for _, name := range broken {
			brokenIn[name]++
		}
	}
	for i, rule := range j.Verdict.Rules {
		if brokenIn[rule.Name] < runs {
			j.Verdict.Rules[i].Message += doubts.caution()
		}
	}
	return nil
}

// judgeWith runs the rules on one history, and returns the names of those that stop the call.
// Where a fact is old, they run again on its last value, to show what that breaks.
func (j *judgement) judgeWith(h *history, args value.Value) ([]string, error) {
	now, reader, err := j.run(h, args, false)
	if err != nil {
		return nil, err
	}
	if j.note(reader, false); reader.metOld {
		then, oldReader, err := j.run(h, args, true)
		if err != nil {
			return nil, err
		}
		j.note(oldReader, true)
		now.takeOld(then, reader.metOutdated)
	}
	j.merge(now)
	return Names(now.Rules), nil
}

func (j *judgement) run(h *history, args value.Value, takeOld bool) (*Verdict, *factReader, error) {
	v, f := newVerdict(), j.factReader(h, j.call.At)
	f.takeOld = takeOld
	for _, r := range j.tools[j.call.Tool].rules {
		f.apply(v, r, j.vars(j.call, args))
	}
	return v, f, f.err
}

// note keeps what a reader served. With old, its values stand in for those that were unknown.
func (j *judgement) note(f *factReader, old bool) {
	if len(j.answers) == 0 {
		j.answers, j.asked, j.Consulted = f.answers, f.asked, f.consulted
		return
	}
	for _, fact := range f.consulted {
		if _, has := j.answers[question{"fact", fact.Collection, fact.Key}]; !has {
			j.Consulted = append(j.Consulted, fact)
		}
	}
	for q, a := range f.answers {
		if first, has := j.answers[q]; !has || old && first.err != nil {
			j.answers[q] = a
		}
	}
	maps.Copy(j.asked, f.asked)
}

// takeOld adds the rules that are broken by facts as they were last read. A rule that passed
// because seen() found no fact stays passed if the fact only grew old, as its policy
// intends; but with outdated set it does not, or one task's write could excuse another's.
func (v *Verdict) takeOld(then *Verdict, outdated bool) {
	add := func(list, found []Broken) []Broken {
		for _, rule := range found {
			if rule.Erred || !outdated && !slices.Contains(v.Unjudged, rule.Name) {
				continue
			}
			rule.Message, rule.Old = rule.Message+" That is by the facts as they were last read.", true
			if at := slices.Index(Names(list), rule.Name); at < 0 {
				list = append(list, rule)
			} else if !list[at].Erred && len(rule.breaches) > len(list[at].breaches) {
				list[at] = rule
			}
			if !slices.Contains(then.Unjudged, rule.Name) && !v.unjudgeable {
				v.Unjudged = slices.DeleteFunc(v.Unjudged, func(name string) bool { return name == rule.Name })
			}
		}
		return list
	}
	v.Rules, v.Warnings = add(v.Rules, then.Rules), add(v.Warnings, then.Warnings)
}

// merge adds what another run of the rules found.
func (v *Verdict) merge(other *Verdict) {
	add := func(list, found []Broken) []Broken {
		for _, rule := range found {
			at := slices.Index(Names(list), rule.Name)
			if at < 0 {
				list = append(list, rule)
			} else if !within(rule.breaches, list[at].breaches) || rule.Erred && !list[at].Erred {
				list[at].Message, list[at].breaches = list[at].Message+" "+rule.Message, append(list[at].breaches, rule.breaches...)
				if rule.Erred {
					list[at].Erred, list[at].Effect = true, Block
				}
			}
		}
		return list
	}
	for _, name := range other.Unjudged {
		// One that is already shown as broken waits for the same reads.
		if other.unjudgeable || !slices.Contains(Names(v.Rules), name) {
			v.Unjudged = appendNew(v.Unjudged, name)
		}
	}
	v.Rules, v.Warnings = add(v.Rules, other.Rules), add(v.Warnings, other.Warnings)
	for _, read := range other.Reads {
		for _, rule := range read.Rules {
			v.addRead(read, rule)
		}
	}
	v.unjudgeable = v.unjudgeable || other.unjudgeable
}
