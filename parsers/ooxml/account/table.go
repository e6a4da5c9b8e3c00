package account

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Table is Rules made ready for look-up. Build it on first use, with sync.OnceValue.
type Table struct {
	traces []*Trace
	byName map[string][]entry
}

// A rule is all that the table says of one element, attribute, text or relationship.
type rule struct {
	trace *Trace
	kind  *Kind
	// absent is the value that is the same as none, if hasDefault is set.
	absent string
	key    string
	within float64

	hasDefault, isSwitch, deep, optional, unordered bool
}

type entry struct {
	// above are the names over it, outermost first.
	above []string
	rule
}

// NewTable joins some rules with those that every format has.
func NewTable(rules ...Rules) *Table {
	t := &Table{byName: map[string][]entry{}}
	for _, r := range append([]Rules{common}, rules...) {
		t.traces = append(t.traces, r.Traces...)
		for _, trace := range r.Traces {
			t.add(trace.Paths, rule{trace: trace})
		}
		for _, kind := range r.Kinds {
			t.add(kind.Paths, rule{kind: kind})
		}
		t.add(r.Off, rule{hasDefault: true, isSwitch: true, absent: "0"})
		t.add(r.On, rule{hasDefault: true, isSwitch: true, absent: "1"})
		t.add(r.Optional, rule{optional: true})
		t.add(r.Unordered, rule{unordered: true})
		for _, paths := range slices.Sorted(maps.Keys(r.Defaults)) {
			t.add(paths, rule{hasDefault: true, absent: r.Defaults[paths]})
		}
		for _, paths := range slices.Sorted(maps.Keys(r.Within)) {
			t.add(paths, rule{within: r.Within[paths]})
		}
		for _, paths := range slices.Sorted(maps.Keys(r.Keys)) {
			t.add(paths, rule{key: r.Keys[paths]})
		}
	}
	for _, entries := range t.byName {
		slices.SortStableFunc(entries, func(a, b entry) int { return len(a.above) - len(b.above) })
	}
	return t
}

// Traces lists every trace of saving that the format knows.
func (t *Table) Traces() []*Trace { return t.traces }

func (t *Table) add(paths string, r rule) {
	for path := range strings.FieldsSeq(paths) {
		path, r.deep = strings.CutSuffix(path, "/**")
		t.addSteps(nil, strings.Split(path, "/"), r)
	}
}

func (t *Table) addSteps(above, steps []string, r rule) {
	// The sign of an attribute or a relationship holds for every name in the step.
	sign := steps[0][:len(steps[0])-len(strings.TrimLeft(steps[0], "@>"))]
	for name := range strings.SplitSeq(steps[0], "|") {
		name = sign + strings.TrimPrefix(name, sign)
		if len(steps) == 1 {
			t.byName[name] = append(t.byName[name], entry{above, r})
		} else {
			t.addSteps(append(slices.Clip(above), name), steps[1:], r)
		}
	}
}

// find returns what holds for a name that stands under some others.
func (t *Table) find(above []string, sign, name string) (r rule) {
	var buffer [48]byte
	entries := t.byName[string(append(append(buffer[:0], sign...), name...))]
	for i := range entries {
		e := &entries[i]
		if len(e.above) > len(above) || !slices.EqualFunc(e.above, above[len(above)-len(e.above):], matches) {
			continue
		}
		if e.trace != nil {
			r.trace, r.deep = e.trace, e.deep
		}
		if e.hasDefault {
			r.hasDefault, r.isSwitch, r.absent = true, e.isSwitch, e.absent
		}
		r.kind, r.key, r.within = cmp.Or(e.kind, r.kind), cmp.Or(e.key, r.key), cmp.Or(e.within, r.within)
		r.optional, r.unordered = r.optional || e.optional, r.unordered || e.unordered
	}
	return r
}

func matches(pattern, name string) bool { return pattern == name || pattern == "*" }
