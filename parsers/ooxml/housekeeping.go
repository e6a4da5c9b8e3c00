package ooxml

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// Housekeeping is what a file says about itself: its properties, which are
// compared, and the traces that programs leave on every save, which are summed up.
type Housekeeping struct {
	pkg *Package
	// parts holds the key of each part that is accounted for here.
	parts      map[string]bool
	properties map[string]string
	traces     [len(traceNames)]doc.Sum
}

// The kinds of trace, as indexes of traceNames.
const (
	traceAuthor = iota
	traceStatistics
	tracePreview
	traceView
	traceCalculation
	traceHistory
)

var traceNames = [...]string{
	"who saved it and when", "its statistics", "its preview picture", "the window's zoom and guides",
	"the order of calculation", "the record of who edited what",
}

func traceOf(part string) (int, bool) {
	switch name := key(part); {
	case name == "docprops/core.xml" || strings.HasPrefix(name, "package/services/metadata/core-properties/"):
		return traceAuthor, true
	case name == "docprops/app.xml":
		return traceStatistics, true
	case strings.HasPrefix(name, "docprops/thumbnail."):
		return tracePreview, true
	case name == "ppt/viewprops.xml":
		return traceView, true
	case name == "xl/calcchain.xml":
		return traceCalculation, true
	case name == "ppt/revisioninfo.xml" || strings.HasPrefix(name, "ppt/changesinfos/changesinfo"):
		return traceHistory, true
	}
	return 0, false
}

// propertyName is what people call a property that they set themselves, or "".
func propertyName(element string) string {
	switch element {
	case "title", "subject", "keywords", "category", "identifier", "version", "Company", "Manager":
		return strings.ToLower(element)
	case "creator":
		return "author"
	case "description":
		return "comment"
	case "contentStatus":
		return "status"
	case "HyperlinkBase":
		return "base address for links"
	}
	return ""
}

// Housekeeping reads the parts that hold it. One that cannot be read is left out,
// and so stays to be listed as unseen. The package may be nil.
func (p *Package) Housekeeping() *Housekeeping {
	h := &Housekeeping{pkg: p, parts: map[string]bool{}, properties: map[string]string{}}
	if p == nil {
		return h
	}
	for _, part := range p.names {
		if key(part) == "docprops/custom.xml" {
			// LibreOffice writes this list even when it is empty.
			root, err := p.Tree(part)
			h.parts[key(part)] = err == nil && root.Name == "Properties" && len(root.Children)+len(root.Attrs)+len(strings.TrimSpace(root.Text)) == 0
		}
		trace, ok := traceOf(part)
		if !ok {
			continue
		}
		var sum doc.Sum
		var err error
		switch trace {
		case traceAuthor, traceStatistics:
			sum, err = h.takeProperties(p, part)
		case traceCalculation: // It can be as large as a sheet.
			sum = doc.SumOf(fmt.Sprint(p.files[key(part)].CRC32))
		default:
			sum, err = p.Fingerprint(part, func(string) string { return "" })
		}
		if err == nil {
			h.parts[key(part)], h.traces[trace] = true, doc.SumOf(string(h.traces[trace][:]), string(sum[:]))
		}
	}
	return h
}

func (h *Housekeeping) takeProperties(p *Package, part string) (doc.Sum, error) {
	root, err := p.Tree(part)
	if err != nil {
		return doc.Sum{}, err
	}
	root.Children = slices.DeleteFunc(root.Children, func(n *Node) bool {
		name := propertyName(n.Name)
		if name == "" || len(n.Children) > 0 {
			return false
		}
		h.properties[name] += n.Text
		return true
	})
	return root.Fingerprint(nil), nil
}

// Covers reports whether a part is accounted for by Changes.
func (h *Housekeeping) Covers(part string) bool { return h.parts[key(part)] }

// Changes returns a note for each property that differs in a later version, then
// one for all the traces of saving that do.
func (h *Housekeeping) Changes(after *Housekeeping) []doc.Change {
	var notes []doc.Change
	all := maps.Clone(h.properties)
	maps.Copy(all, after.properties)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		c := doc.Change{What: "property", Before: h.properties[name], After: after.properties[name], Flags: []string{}}
		switch {
		case c.Before == c.After:
			continue
		case c.Before == "":
			c.Op, c.Detail = doc.OpAdd, fmt.Sprintf("The file's properties now give its %s as “%s”.", name, c.After)
		case c.After == "":
			c.Op, c.Detail = doc.OpRemove, fmt.Sprintf("The file's properties no longer give its %s, “%s”.", name, c.Before)
		default:
			c.Op, c.Detail = doc.OpChange, fmt.Sprintf("The file's properties now give its %s as “%s”, not “%s”.", name, c.After, c.Before)
		}
		notes = append(notes, c)
	}
	var traces []string
	for i, name := range traceNames {
		if h.traces[i] != after.traces[i] {
			traces = append(traces, name)
		}
	}
	if traces != nil {
		list := prose.Series(traces, len(traces))
		if len(traces) == 2 { // The first may have an "and" of its own.
			list = strings.Join(traces, ", and ")
		}
		notes = append(notes, doc.Change{Op: doc.OpChange, What: doc.WhatSaving, Flags: []string{}, Detail: "Saving the file changed " + list + "."})
	}
	return notes
}

// Account is Unseen with housekeeping set apart: the notes are those of
// Housekeeping.Changes and the Copies of some changes, and none of its parts is listed as unseen. A file that is
// added or removed has no notes.
func Account(before, after Side, changes ...doc.Change) (notes []doc.Change, unseen []doc.Unseen) {
	a, b := before.Package.Housekeeping(), after.Package.Housekeeping()
	covered := func(part string) bool {
		hadIt, _ := before.find(part)
		hasIt, _ := after.find(part)
		return (hadIt || hasIt) && hadIt == a.Covers(part) && hasIt == b.Covers(part)
	}
	unseen = Unseen(before, after)
	if before.Package == nil || after.Package == nil {
		return nil, unseen
	}
	return append(a.Changes(b), b.Copies(changes)...), slices.DeleteFunc(unseen, func(u doc.Unseen) bool {
		source, isRels := relsSource(u.Part)
		return covered(u.Part) || isRels && (covered(source) || sameRelsBut(covered, before.Package, after.Package, source))
	})
}

// sameRelsBut reports whether a part's relationships differ only in those to some parts.
func sameRelsBut(ignored func(part string) bool, a, b *Package, source string) bool {
	var lists [2]Rels
	for i, p := range []*Package{a, b} {
		rels, err := p.Rels(source)
		if err != nil {
			return false
		}
		lists[i] = slices.DeleteFunc(rels, func(r Rel) bool { return !r.External && ignored(r.Target) })
		slices.SortStableFunc(lists[i], func(x, y Rel) int { return cmp.Compare(x.ID, y.ID) })
		if source == "" {
			lists[i] = withoutIDs(lists[i])
		}
	}
	return slices.Equal(lists[0], lists[1])
}
