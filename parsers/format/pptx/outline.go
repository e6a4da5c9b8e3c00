package pptx

import (
	"math"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// maxPoints bounds the detail of one outline, which is drawn at a few dozen pixels.
const maxPoints = 512

func polygon(coordinates ...float64) [][]deck.Point {
	points := make([]deck.Point, len(coordinates)/2)
	for i := range points {
		points[i] = deck.Point{X: coordinates[2*i], Y: coordinates[2*i+1]}
	}
	return [][]deck.Point{points}
}

// star has its corners on an ellipse, every other one drawn in to a share of the radius.
func star(corners int, inner float64) [][]deck.Point {
	points := make([]deck.Point, corners)
	for i := range points {
		radius := 0.5
		if i%2 == 1 {
			radius *= inner
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points[i] = deck.Point{X: 0.5 + radius*sin, Y: 0.5 - radius*cos}
	}
	return [][]deck.Point{points}
}

// preset sketches the built-in shapes that are far from rectangles, and reports
// whether the outline is a line.
func preset(name string, f deck.Frame) (paths [][]deck.Point, open bool) {
	across, down := min(1, f.Height/max(f.Width, 1))/2, min(1, f.Width/max(f.Height, 1))/2
	switch name {
	case "line", "straightConnector1", "curvedConnector2", "curvedConnector3":
		return polygon(0, 0, 1, 1), true
	case "bentConnector2":
		return polygon(0, 0, 1, 0, 1, 1), true
	case "bentConnector3", "bentConnector4", "bentConnector5":
		return polygon(0, 0, .5, 0, .5, 1, 1, 1), true
	case "leftBrace", "rightBrace", "leftBracket", "rightBracket":
		return polygon(.5, 0, .5, 1), true
	case "arc":
		return polygon(.5, 0, .85, .15, 1, .5), true
	case "ellipse", "flowChartConnector", "smileyFace", "cloud", "wedgeEllipseCallout", "cloudCallout", "pie", "chord", "teardrop", "gear6", "gear9", "heart", "sun":
		return star(24, 1), false
	case "donut", "blockArc", "circularArrow", "noSmoking":
		ring := star(48, 0.6)[0]
		paths = make([][]deck.Point, 2)
		for i, p := range ring {
			paths[i%2] = append(paths[i%2], p)
		}
		return paths, false
	case "triangle", "flowChartExtract":
		return polygon(.5, 0, 1, 1, 0, 1), false
	case "rtTriangle":
		return polygon(0, 0, 1, 1, 0, 1), false
	case "diamond", "flowChartDecision":
		return star(4, 1), false
	case "pentagon":
		return star(5, 1), false
	case "hexagon":
		return polygon(across/2, 0, 1-across/2, 0, 1, .5, 1-across/2, 1, across/2, 1, 0, .5), false
	case "trapezoid":
		return polygon(across/2, 0, 1-across/2, 0, 1, 1, 0, 1), false
	case "parallelogram", "flowChartInputOutput":
		return polygon(across/2, 0, 1, 0, 1-across/2, 1, 0, 1), false
	case "chevron":
		return polygon(0, 0, 1-across, 0, 1, .5, 1-across, 1, 0, 1, across, .5), false
	case "homePlate":
		return polygon(0, 0, 1-across, 0, 1, .5, 1-across, 1, 0, 1), false
	case "rightArrow", "notchedRightArrow", "stripedRightArrow":
		return polygon(0, .25, 1-across, .25, 1-across, 0, 1, .5, 1-across, 1, 1-across, .75, 0, .75), false
	case "leftArrow":
		return polygon(1, .25, across, .25, across, 0, 0, .5, across, 1, across, .75, 1, .75), false
	case "downArrow":
		return polygon(.25, 0, .25, 1-down, 0, 1-down, .5, 1, 1, 1-down, .75, 1-down, .75, 0), false
	case "upArrow":
		return polygon(.25, 1, .25, down, 0, down, .5, 0, 1, down, .75, down, .75, 1), false
	case "plus", "mathPlus":
		return polygon(.3, 0, .7, 0, .7, .3, 1, .3, 1, .7, .7, .7, .7, 1, .3, 1, .3, .7, 0, .7, 0, .3, .3, .3), false
	case "frame":
		return append(polygon(0, 0, 1, 0, 1, 1, 0, 1), polygon(across/4, down/4, 1-across/4, down/4, 1-across/4, 1-down/4, across/4, 1-down/4)...), false
	}
	if strings.HasPrefix(name, "star") || strings.HasPrefix(name, "irregularSeal") {
		return star(10, 0.5), false
	}
	return nil, false
}

// freeform reads an outline that was drawn by hand, with each curve as a few straight lines.
func freeform(geometry *ooxml.Node, f deck.Frame) (paths [][]deck.Point, open bool) {
	guides := map[string]float64{}
	for guide := range geometry.Child("gdLst").All("gd") {
		guides[guide.Attr("name")] = 0
	}
	count, open := 0, true
	for path := range geometry.Child("pathLst").All("path") {
		width, height := drawingml.Number(path, "w"), drawingml.Number(path, "h")
		if width <= 0 || height <= 0 {
			width, height = max(f.Width, 1)*drawingml.PerPoint, max(f.Height, 1)*drawingml.PerPoint
		}
		for _, step := range path.Children {
			var points []deck.Point
			for pt := range step.All("pt") {
				if _, computed := guides[pt.Attr("x")]; computed {
					return star(24, 1), false // Its formulas are not worked out.
				}
				points = append(points, deck.Point{X: clampUnit(drawingml.Number(pt, "x") / width), Y: clampUnit(drawingml.Number(pt, "y") / height)})
			}
			open = open && step.Name != "close"
			count += len(points)
			if len(points) == 0 || count > maxPoints {
				continue
			}
			if step.Name == "moveTo" || paths == nil {
				paths = append(paths, points[:1])
				continue
			}
			last := &paths[len(paths)-1]
			*last = append(*last, curve(append([]deck.Point{(*last)[len(*last)-1]}, points...))...)
		}
	}
	return paths, open && paths != nil
}

func clampUnit(v float64) float64 { return max(0, min(v, 1)) }

// curve returns points along a Bézier curve, leaving out its start.
func curve(controls []deck.Point) []deck.Point {
	const steps, mostControls = 4, 4
	if len(controls) <= 2 || len(controls) > mostControls {
		return controls[1:]
	}
	points := make([]deck.Point, steps)
	for i := range points {
		t, p := float64(i+1)/steps, append([]deck.Point(nil), controls...)
		for ; len(p) > 1; p = p[:len(p)-1] {
			for k := range len(p) - 1 {
				p[k] = deck.Point{X: p[k].X + t*(p[k+1].X-p[k].X), Y: p[k].Y + t*(p[k+1].Y-p[k].Y)}
			}
		}
		points[i] = p[0]
	}
	return points
}
