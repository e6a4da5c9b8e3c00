package blockdiff

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/align"
	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// A PropChange is a Reported prop that was added, removed or changed.
type PropChange struct {
	Op                    doc.Op
	Name, About, Old, New string
	Flag                  string
	// Effect says what follows from it.
	Effect string
	// Said, unless it is empty, is its sentence.
	Said  string
	class blocks.Class
	// Formatting is set for a change of formatting that can carry meaning, such as a colour.
	Formatting bool
	// summed is set if a note tells of it, with others of its kind, in the place of a change of its own.
	summed bool
}

// Subject names what changed: "link on “our terms”".
func (f PropChange) Subject() string {
	if f.About == "" {
		return f.Name
	}
	return f.Name + " on " + prose.Quote(f.About)
}

// Sentence says the change with its values and its effect.
func (f PropChange) Sentence() string {
	if f.Effect == "" {
		return cmp.Or(f.Said, f.statement())
	}
	return strings.TrimSuffix(f.statement(), ".") + ". " + f.Effect + "."
}

func (f PropChange) statement() string {
	subject := prose.Capital(f.Subject())
	switch {
	case f.Op == doc.OpAdd && f.New == blocks.On && f.Effect != "":
		return subject + " added"
	case f.Op == doc.OpRemove && f.Old == blocks.On && f.Effect != "":
		return subject + " removed"
	case f.Op == doc.OpAdd && f.New == blocks.On:
		return subject + " was turned on"
	case f.Op == doc.OpRemove && f.Old == blocks.On:
		return subject + " was turned off"
	case f.Op == doc.OpAdd:
		return subject + " added: " + f.New
	case f.Op == doc.OpRemove:
		return subject + " removed: " + f.Old
	}
	return subject + " changed from " + f.Old + " to " + f.New
}

// differences pairs the props of each name in their order.
func differences(a, b []blocks.Prop) []PropChange {
	if slices.Equal(a, b) {
		return nil
	}
	type name struct {
		class blocks.Class
		name  string
	}
	var names []name
	lists := map[name]*[2][]blocks.Prop{}
	for side, props := range [2][]blocks.Prop{a, b} {
		for _, p := range props {
			n := name{p.Class, p.Name}
			if lists[n] == nil {
				names, lists[n] = append(names, n), &[2][]blocks.Prop{}
			}
			lists[n][side] = append(lists[n][side], p)
		}
	}
	var facts []PropChange
	for _, n := range names {
		olds, news := lists[n][0], lists[n][1]
		for _, h := range align.Of(values(olds), values(news)) {
			for i := range max(h.ALen, h.BLen) {
				var x, y blocks.Prop
				if i < h.ALen {
					x = olds[h.A+i]
				}
				if i < h.BLen {
					y = news[h.B+i]
				}
				if x.IfBoth != y.IfBoth && (i >= h.ALen || i >= h.BLen) || x.Alias != "" && x.Alias == y.Alias {
					continue
				}
				facts = append(facts, propChange(opOf(i < h.ALen, i < h.BLen), x, y))
			}
		}
	}
	return facts
}

func propChange(op doc.Op, x, y blocks.Prop) PropChange {
	f := PropChange{Op: op, Name: y.Name, About: cmp.Or(y.About, x.About), Old: x.Value, New: y.Value, Flag: cmp.Or(y.Flag, x.Flag), Effect: y.Effect, class: y.Class}
	if op == doc.OpRemove {
		f.Name, f.Effect, f.class = x.Name, x.Loss, x.Class
	}
	return f
}

func values(props []blocks.Prop) []string {
	all := make([]string, len(props))
	for i, p := range props {
		all[i] = p.Value
	}
	return all
}
