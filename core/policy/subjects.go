package policy

import (
	"cmp"
	"slices"
)

// A Subject is a thing in the world that ledgers can have a fact about. The calls that
// tasks share are one too, under the collection "calls.TOOL".
type Subject struct {
	Collection string `json:"collection"`
	// Key is a fact's, or AnyKey.
	Key string `json:"key"`
}

// AnyKey stands for every fact of a collection. No fact has it: a comma in a key is quoted.
const AnyKey = ","

// Overlaps reports whether two subjects may be one thing.
func (s Subject) Overlaps(other Subject) bool {
	return s.Collection == other.Collection && (s.Key == other.Key || s.Key == AnyKey || other.Key == AnyKey)
}

// Condense sorts subjects in place and drops repeats. Very many of one collection become all of it.
func Condense(subjects []Subject) []Subject {
	const most = 100
	slices.SortFunc(subjects, func(a, b Subject) int {
		return cmp.Or(cmp.Compare(a.Collection, b.Collection), cmp.Compare(a.Key, b.Key))
	})
	subjects = slices.Compact(subjects)
	counts := map[string]int{}
	for _, s := range subjects {
		counts[s.Collection]++
	}
	for i, s := range subjects {
		if counts[s.Collection] > most {
			subjects[i].Key = AnyKey
		}
	}
	return slices.Compact(subjects)
}

// touch notes that a call was about a fact. One that is set once is its task's own.
func (o *observer) touch(c *collection, key string) {
	if !c.once {
		o.Touched = append(o.Touched, Subject{c.name, key})
	}
}

// restsOn lists what the rules asked about, found or not, and the shared calls that this one will join.
func (j *judgement) restsOn() (subjects []Subject) {
	shared := func(tool string) {
		if key, ok := j.SharedKey(tool, j.call.Args); ok {
			subjects = append(subjects, Subject{"calls." + tool, key})
		}
	}
	shared(j.call.Tool)
	for q := range j.answers {
		if q.kind == "calls" {
			shared(q.name)
		} else if q.kind == "fact" && j.ledger[q.name].changeable() {
			subjects = append(subjects, Subject{q.name, q.key})
		}
	}
	return Condense(subjects)
}
