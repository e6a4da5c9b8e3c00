package deckdiff

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/deck"
)

// NotCompared ends the Why of all that is unseen.
const NotCompared = "; not compared"

// A finding is a difference in something that is not compared.
type finding struct {
	deck.Trace
	op doc.Op
	// owner names the shape, if it is in one.
	owner string
}

type findings []finding

func (fs *findings) once(what string, weight deck.Weight, op doc.Op) {
	if !slices.ContainsFunc(*fs, func(f finding) bool { return f.What == what && f.op == op }) {
		*fs = append(*fs, finding{Trace: deck.Trace{What: what, Weight: weight}, op: op})
	}
}

func (fs *findings) look(what string) { fs.once(what, deck.Look, doc.OpChange) }
func (fs *findings) addedLink()       { fs.once(whatLink, deck.Content, doc.OpAdd) }
func (fs *findings) changedLink()     { fs.once(whatLink, deck.Content, doc.OpChange) }

func (fs findings) anyContent() bool {
	return slices.ContainsFunc(fs, func(f finding) bool { return f.Weight == deck.Content })
}

// compareTraces pairs traces of one name in their order. Unless both is set, their
// owner is in one version only.
func compareTraces(a, b []deck.Trace, both bool) findings {
	type name struct{ what, key string }
	waiting := map[name][]int{}
	for i, t := range a {
		waiting[name{t.What, t.Key}] = append(waiting[name{t.What, t.Key}], i)
	}
	var found findings
	paired := make([]bool, len(a))
	for _, t := range b {
		n := name{t.What, t.Key}
		queue := waiting[n]
		if len(queue) == 0 {
			found = append(found, finding{Trace: t, op: doc.OpAdd})
			continue
		}
		paired[queue[0]], waiting[n] = true, queue[1:]
		if a[queue[0]].Sum != t.Sum {
			found = append(found, finding{Trace: t, op: doc.OpChange})
		}
	}
	for i, t := range a {
		if !paired[i] {
			found = append(found, finding{Trace: t, op: doc.OpRemove})
		}
	}
	return slices.DeleteFunc(found, func(f finding) bool { return !both && f.Weight != deck.Content })
}

func (f finding) sentence() string {
	was := " were "
	if article, _, _ := strings.Cut(f.What, " "); article == "a" || article == "an" || article == "the" {
		was = " was "
	}
	switch f.op {
	case doc.OpAdd:
		return f.What + was + "added"
	case doc.OpRemove:
		return f.What + was + "removed"
	}
	return f.What + " changed"
}

// unseen says each kind of finding on a slide once, naming the shapes it is in.
func (fs findings) unseen(slidePart string) []doc.Unseen {
	var entries []doc.Unseen
	owners := map[string][]string{}
	for _, f := range fs {
		if f.Weight != deck.Content {
			f.op = doc.OpChange
		}
		entry := doc.Unseen{Part: cmp.Or(f.Part, slidePart), Why: f.sentence()}
		names, seen := owners[entry.Part+entry.Why]
		if !seen {
			entries = append(entries, entry)
		}
		if f.owner != "" && (len(names) == 0 || names[len(names)-1] != f.owner) {
			names = append(names, f.owner)
		}
		owners[entry.Part+entry.Why] = names
	}
	for i, entry := range entries {
		if names := owners[entry.Part+entry.Why]; len(names) > 0 {
			entries[i].Why += " (" + prose.List(names, 3) + ")"
		}
	}
	return entries
}
