package chart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
)

// readAxes names the axes in the order in which the plots use them, and reads each.
func (r *reader) readAxes(area *ooxml.Node, axes []*ooxml.Node) {
	byID, across := map[string]*ooxml.Node{}, map[*ooxml.Node]bool{}
	for _, axis := range slices.Backward(axes) {
		byID[axis.Child("axId").Attr("val")] = axis
	}
	var ordered []*ooxml.Node
	seen := map[*ooxml.Node]bool{nil: true}
	for _, plot := range area.Children {
		for i, id := range slices.Collect(plot.All("axId")) {
			if axis := byID[id.Attr("val")]; strings.HasSuffix(plot.Name, "Chart") && !seen[axis] {
				ordered, seen[axis], across[axis] = append(ordered, axis), true, i == 0
			}
		}
	}
	ordered = append(ordered, slices.DeleteFunc(axes, func(axis *ooxml.Node) bool { return seen[axis] })...)
	names, counts := make([]string, len(ordered)), map[string]int{}
	for i, axis := range ordered {
		name := "category axis"
		switch {
		case axis.Name == "valAx" && across[axis]:
			name = "horizontal axis"
		case axis.Name == "valAx" || axis.Child("valScaling") != nil:
			name = "value axis"
		case axis.Name == "serAx":
			name = "depth axis"
		}
		switch counts[name]++; counts[name] {
		case 1:
		case 2:
			name = "second " + name
		default:
			name += " " + strconv.Itoa(counts[name])
		}
		if names[i] = name; byID[axis.Child("axId").Attr("val")] == axis && axis.Child("axId") != nil {
			r.axes[axis.Child("axId").Attr("val")] = name
		}
	}
	for i, axis := range ordered {
		r.readAxis(axis, names[i])
	}
}

// nameAxes puts the names of axes in the place of their ids, which programs give out afresh.
func (r *reader) nameAxes(owner *ooxml.Node) (names []string) {
	for _, n := range owner.Children {
		if name, ok := r.axes[n.Attr("val")]; ok && (n.Name == "axId" || n.Name == "crossAx") {
			r.written = append(r.written, account.Written(traceIDs, n.Use("val")))
			names = append(names, name)
		}
	}
	return names
}

// readAxis reads all of a scale that changes what the chart seems to say.
func (r *reader) readAxis(axis *ooxml.Node, name string) {
	fact := func(label, text, absent string) { r.Facts = append(r.Facts, Fact{name + label, text, absent}) }
	fact(" title", r.title(axis), "none")
	scaling, newer := axis.Child("scaling").Claim(), axis.Child("valScaling").Claim()
	for _, end := range [][2]string{{"min", " start"}, {"max", " end"}} {
		value := cmp.Or(r.choice(scaling.Child(end[0]), ""), newer.Use(end[0]))
		fact(end[1], strings.TrimPrefix(Plain(value), "auto"), "automatic")
	}
	if base := r.choice(scaling.Child("logBase"), ""); base != "" {
		fact(" scale", "logarithmic, to base "+Plain(base), "linear")
	}
	if way := scaling.Child("orientation"); way.Attr("val") == "minMax" || way.Attr("val") == "maxMin" {
		fact(" direction", map[string]string{"maxMin": "reversed"}[r.choice(way, "")], "the usual one")
	}
	if axis.Child("delete").Bool("val") && r.on(axis.Child("delete")) || axis.UseBool("hidden", false) {
		fact("", "hidden", "shown")
	} else if axis.Child("tickLblPos").Attr("val") == "none" {
		axis.Child("tickLblPos").Claim("val")
		fact(" labels", "hidden", "shown")
	}
	if units := axis.Child("dispUnits"); units != nil {
		fact(" unit", r.choice(cmp.Or(units.Claim().Child("builtInUnit"), units.Child("custUnit")), "thousands"), "none")
	}
	fact(" crossing", Plain(r.choice(axis.Child("crossesAt"), "")), "automatic")
	links := account.Value(kindChart, "axes", axis.Name+" "+strings.Join(r.nameAxes(axis), ", "))
	r.written = append(r.written, account.Under(name, account.Join(links, r.part.Take(axis.Claim(), kindChart, "plotArea"))))
}
