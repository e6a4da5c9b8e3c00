package account

import (
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A Place is where in a document something was found. The zero Place is the file as a whole.
type Place struct {
	// Locator may be empty, for a place that cannot be cited, such as a layout.
	Locator string
	// Name is what a reader calls it, such as "slide 3" or "Data". Several locators may share one.
	Name string
}

// A Ledger gathers the differences between two files that no comparer put in words. It is for one goroutine.
type Ledger struct {
	before, after *File
	parts         map[[2]link]*Differences
	groups        groups
	traces        Differences
}

// NewLedger starts the account of two versions. Either may be nil, for a file that is added or removed.
func NewLedger(before, after *File) *Ledger {
	return &Ledger{before: before, after: after, parts: map[[2]link]*Differences{}}
}

// Compare is the package's Compare, and remembers the linked parts that it had to read. It records nothing.
func (l *Ledger) Compare(before, after *Rest) Differences {
	c := comparer{parts: l.parts}
	c.rests(before, after)
	return c.Differences
}

// Check records the differences between the two versions of one thing, and returns them.
func (l *Ledger) Check(at Place, before, after *Rest) Differences {
	d := l.Compare(before, after)
	l.Add(at, d)
	return d
}

// Whole records what may be content in a thing that was added or removed. Its look and its settings come and go with it.
func (l *Ledger) Whole(at Place, op doc.Op, rest *Rest) Differences {
	d := l.Alone(op, rest)
	l.Add(at, d)
	return d
}

// Alone is Whole, and records nothing.
func (l *Ledger) Alone(op doc.Op, rest *Rest) Differences {
	c := comparer{parts: l.parts}
	items, _ := rest.content()
	for _, it := range items {
		c.alone(it, op)
	}
	return Differences{Findings: slices.DeleteFunc(c.Findings, func(f Finding) bool { return f.Weight() != Content || f.Kind != nil && f.Kind.Integral })}
}

// Add records differences, which may be the comparer's own.
func (l *Ledger) Add(at Place, d Differences) {
	for _, f := range d.Findings {
		l.groups.add(at, f)
	}
	for _, t := range d.Traces {
		l.Trace(t)
	}
}

// Trace records a trace of saving that the comparer found. It must be in the format's Rules.
func (l *Ledger) Trace(t *Trace) { l.traces.trace(t) }

// An Account is what a Ledger comes to.
type Account struct {
	// Notes tell of the file's properties and of copies of cleared text, and last of all the traces of saving.
	Notes  []doc.Change
	Unseen []doc.Unseen
	// Content is set if more than looks and settings is unseen.
	Content bool
}

// Close adds all that stands outside the parts that the readers opened, and returns the account.
// Told says whether the comparer found any change. Of the changes that are given, text that they
// took out is looked for in the file's properties and links.
func (l *Ledger) Close(told bool, changes ...doc.Change) (a Account) {
	switch {
	case l.before == nil && l.after == nil:
	case l.before == nil:
		l.Whole(Place{}, doc.OpAdd, l.after.outline().rest)
	case l.after == nil:
		l.Whole(Place{}, doc.OpRemove, l.before.outline().rest)
	case !l.before.Package.Identical(l.after.Package):
		was, is := l.before.outline(), l.after.outline()
		l.Check(Place{}, was.rest, is.rest)
		l.Add(Place{}, Differences{Findings: packaging(l.before.Package, l.after.Package)})
		if note, ok := was.properties.note(is.properties); ok {
			a.Notes = append(a.Notes, note)
		}
		a.Notes = append(a.Notes, l.after.copies(changes)...)
		if !told && len(a.Notes)+len(l.groups.list)+len(l.traces.Traces) == 0 && onlyRepacked(l.before, l.after) {
			l.Trace(TracePacking)
		}
	}
	if note, ok := savingNote(l.traces.Traces); ok {
		a.Notes = append(a.Notes, note)
	}
	a.Unseen = l.groups.entries()
	a.Content = slices.ContainsFunc(l.groups.list, func(g *group) bool { return g.weight == Content })
	return a
}

// savingNote is one line for all the traces.
func savingNote(traces []*Trace) (doc.Change, bool) {
	var names []string
	for _, t := range traces {
		names = append(names, t.Name)
	}
	// Those that say what changed come before those that say how it is written.
	slices.SortFunc(names, func(a, b string) int {
		if howA, howB := strings.HasPrefix(a, "how "), strings.HasPrefix(b, "how "); howA != howB {
			return map[bool]int{true: 1, false: -1}[howA]
		}
		return strings.Compare(b, a)
	})
	names = slices.Compact(names)
	list := prose.Series(names, 3)
	if len(names) == 2 { // The first may have an "and" of its own.
		list = strings.Join(names, ", and ")
	}
	detail := "Saving the file changed " + list + "."
	return doc.Change{Op: doc.OpChange, What: doc.WhatSaving, Traces: names, Flags: []string{}, Detail: detail}, len(names) > 0
}
