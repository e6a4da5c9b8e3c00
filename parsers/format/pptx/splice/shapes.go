package splice

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
)

const (
	pointsPerCentimetre = 72 / 2.54
	// margin is the share of a slide's width that is kept clear at each side.
	margin = 0.05
)

func emu(points float64) int { return int(math.Round(points * drawingml.PerPoint)) }

// deleteShape also removes the shape's animation and frees the connectors on it. With tidy, a group goes with its last shape.
func (d *draft) deleteShape(at place, tidy bool) {
	p := d.edit(at)
	n := p.element(at.Shape)
	for group := p.parentOf(n); tidy && group.Name == "grpSp"; group = p.parentOf(n) {
		if slices.ContainsFunc(group.Children, func(child *ooxml.Node) bool { return child != n && about(child) != nil }) {
			break
		}
		n = group
	}
	n = p.outer(n, p.parentOf(n))
	ids := map[string]int{}
	count := func(within *ooxml.Node, step int) {
		walk(within, func(n *ooxml.Node) {
			if n.Name == "cNvPr" {
				ids[n.Attr("id")] += step
			}
		})
	}
	count(p.root, 1)
	count(n, -1)
	gone := func(id string) bool { left, known := ids[id]; return known && left == 0 }
	walk(p.root, func(joint *ooxml.Node) {
		if (joint.Name == "stCxn" || joint.Name == "endCxn") && gone(joint.Attr("id")) && (joint.Start < n.Start || joint.Start >= n.End) {
			p.remove(joint)
		}
	})
	d.release(at.slide.part, n)
	p.remove(n)
	if timing := p.root.Child("timing"); timing != nil {
		animation{p, gone}.prune(timing)
	}
}

// An animation is a slide's timeline, from which some shapes are gone.
type animation struct {
	*part
	gone func(id string) bool
}

func (a animation) names(n *ooxml.Node) (found bool) {
	walk(n, func(n *ooxml.Node) { found = found || n.Attr("spid") != "" && a.gone(n.Attr("spid")) })
	return found
}

// idle reports whether an element does nothing without the shapes.
func (a animation) idle(n *ooxml.Node) bool {
	list := n
	switch n.Name {
	case "timing":
		list = n.Child("tnLst")
	case "par", "seq":
		if n.Child("cTn").Attr("presetClass") != "" || a.names(n.Child("cTn", "stCondLst")) {
			return a.names(n)
		}
		list = n.Child("cTn", "childTnLst")
	case "bldLst":
	default:
		return a.names(n)
	}
	return a.names(n) && !slices.ContainsFunc(list.Elements(), func(child *ooxml.Node) bool { return !a.idle(child) })
}

func (a animation) prune(n *ooxml.Node) {
	switch {
	case n.Name != "tnLst" && n.Name != "cTn" && n.Name != "childTnLst" && a.idle(n):
		a.remove(a.outer(n, a.parentOf(n)))
	case a.names(n):
		for _, child := range n.Children {
			a.prune(child)
		}
	}
}

func propertiesOf(shape *ooxml.Node) *ooxml.Node {
	return cmp.Or(shape.Child("spPr"), shape.Child("grpSpPr"))
}

func transformOf(shape *ooxml.Node) *ooxml.Node {
	return cmp.Or(shape.Child("xfrm"), propertiesOf(shape).Child("xfrm"))
}

func (p *part) setTransform(shape *ooxml.Node, markup string) {
	if old := transformOf(shape); old != nil {
		p.ReplaceNode(old, markup)
	} else if properties := propertiesOf(shape); properties != nil {
		p.addAfter(properties, markup)
	}
}

// extent is the content of a transform.
func extent(f deck.Frame) string {
	return fmt.Sprintf(`<a:off x="%d" y="%d"/><a:ext cx="%d" cy="%d"/>`, emu(f.X), emu(f.Y), emu(f.Width), emu(f.Height))
}

// boxed is a frame with what a box, which may be nil, gives of it.
func boxed(f deck.Frame, box *ops.Box) (deck.Frame, error) {
	if box == nil {
		return f, nil
	} else if box.Range != "" {
		return f, errors.New(`on a slide "box" is as in {"x":2,"y":4,"width":12,"height":8}, in centimetres`)
	}
	for into, given := range map[*float64]*float64{&f.X: box.X, &f.Y: box.Y, &f.Width: box.Width, &f.Height: box.Height} {
		if given != nil {
			*into = *given * pointsPerCentimetre
		}
	}
	return f, nil
}

// setBox moves and resizes a shape. A table's rows and columns keep their proportions.
func (d *draft) setBox(at place, box *ops.Box) error {
	p, shape := d.edit(at), at.Shape
	n := p.element(shape)
	to, err := boxed(shape.Frame, box)
	if err != nil {
		return err
	}
	written := shape.Written
	across, down := 1.0, 1.0
	if p.parentOf(n).Name == "grpSp" {
		if shape.Frame.Angle != math.Mod(written.Angle+720, 360) || shape.Frame.FlipH != written.FlipH || shape.Frame.FlipV != written.FlipV {
			return errors.New("the shape is in a group that is turned or flipped: give the box to the group")
		}
		across, down = ratio(written.Width, shape.Frame.Width), ratio(written.Height, shape.Frame.Height)
		to.X, to.Y = written.X+(to.X-shape.Frame.X)*across, written.Y+(to.Y-shape.Frame.Y)*down
	}
	transform := transformOf(n)
	if transform.Child("off") == nil || transform.Child("ext") == nil {
		name := "a:xfrm"
		if n.Name == "graphicFrame" {
			name = "p:xfrm"
		}
		p.setTransform(n, p.declare("<"+name+">"+extent(to)+"</"+name+">", d.spaces.prefixes()))
		return nil
	}
	set := func(n *ooxml.Node, x, y string, givenX, givenY *float64, valueX, valueY float64) {
		var pairs []string
		if givenX != nil {
			pairs = append(pairs, x, strconv.Itoa(emu(valueX)))
		}
		if givenY != nil {
			pairs = append(pairs, y, strconv.Itoa(emu(valueY)))
		}
		p.setAttrs(n, pairs...)
	}
	set(transform.Child("off"), "x", "y", box.X, box.Y, to.X, to.Y)
	set(transform.Child("ext"), "cx", "cy", box.Width, box.Height, to.Width*across, to.Height*down)
	if shape.Kind != deck.KindTable {
		return nil
	}
	g, err := p.grid(shape)
	for _, column := range g.columns {
		p.setAttrs(column, "w", strconv.Itoa(int(float64(whole(column, "w"))*ratio(to.Width, shape.Frame.Width))))
	}
	for _, row := range g.rows {
		p.setAttrs(row, "h", strconv.Itoa(int(float64(whole(row, "h"))*ratio(to.Height, shape.Frame.Height))))
	}
	return err
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 1
	}
	return a / b
}
