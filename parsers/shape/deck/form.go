package deck

import (
	"math"
	"strings"
	"unicode"
)

// A Form is the outline of a shape, by DrawingML's name for it, such as "upArrow". The zero Form is a rectangle.
type Form string

// Freeform is an outline that was drawn by hand.
const Freeform Form = "freeform"

// String is as in "an up arrow".
func (f Form) String() string {
	var words []string
	start := 0
	for i, r := range string(f) + "." {
		if i > start && (!unicode.IsLower(r) && !unicode.IsDigit(r) || unicode.IsDigit(r) != unicode.IsDigit(rune(f[i-1]))) {
			words, start = append(words, strings.ToLower(string(f[start:i]))), i
		}
	}
	name := strings.NewReplacer("round rect", "rounded rectangle", "rect", "rectangle", "rt triangle", "right triangle", "flow chart", "flowchart",
		"home plate", "pointed box", "math ", "sign for ", "ellipse", "oval").Replace(strings.Join(words, " "))
	switch {
	case name == "":
		return "a rectangle"
	case strings.ContainsRune("aeiou", rune(name[0])) && !strings.HasPrefix(name, "uturn"):
		return "an " + name
	}
	return "a " + name
}

// tip is where a form points before it is turned, as a step from its centre.
func (f Form) tip() (Point, bool) {
	switch f {
	case "rightArrow", "notchedRightArrow", "stripedRightArrow", "rightArrowCallout", "chevron", "homePlate", "bentArrow":
		return Point{X: 1}, true
	case "leftArrow", "leftArrowCallout":
		return Point{X: -1}, true
	case "upArrow", "upArrowCallout", "bentUpArrow", "triangle", "flowChartExtract":
		return Point{Y: -1}, true
	case "downArrow", "downArrowCallout", "flowChartMerge":
		return Point{Y: 1}, true
	}
	return Point{}, false
}

// Points says where an arrow, a triangle or a line with a head points, as in "up and right". It is "" for any other shape.
func (s *Shape) Points() string {
	step, ok := s.Style.Form.tip()
	from, to := Point{0.5, 0.5}, Point{0.5 + step.X, 0.5 + step.Y}
	switch heads := s.Style.Heads; {
	case s.Style.Open && isArrow(heads[0]) && isArrow(heads[1]):
		return "both ways"
	case s.Style.Open && len(s.Style.Paths) > 0 && isArrow(heads[0]) != isArrow(heads[1]):
		last := s.Style.Paths[len(s.Style.Paths)-1]
		if from, to = s.Style.Paths[0][0], last[len(last)-1]; isArrow(heads[0]) {
			from, to = to, from
		}
	case !ok:
		return ""
	}
	from, to = s.Frame.At(from), s.Frame.At(to)
	ways := [...]string{"right", "down and right", "down", "down and left", "left", "up and left", "up", "up and right"}
	return ways[(int(math.Round(math.Atan2(to.Y-from.Y, to.X-from.X)/(math.Pi/4)))+len(ways))%len(ways)]
}

func isArrow(head string) bool { return head == "triangle" || head == "arrow" || head == "stealth" }

// fillsOutline reports whether the shape's area is known closely enough to say what it hides.
func (f Form) fillsOutline() bool {
	switch f {
	case "", "ellipse", "triangle", "rtTriangle", "diamond", "flowChartProcess", "flowChartAlternateProcess", "flowChartConnector", "flowChartDecision",
		"hexagon", "octagon", "parallelogram", "trapezoid", "homePlate", "chevron", "plaque", "bevel", "foldedCorner", "can", "cube", Freeform:
		return true
	}
	return strings.HasSuffix(string(f), "Rect") || strings.HasSuffix(string(f), "RectCallout")
}

// holds reports whether a point of the slide is within the shape's outline.
func (s *Shape) holds(p Point) bool {
	share := s.Frame.shareOf(p)
	if !(share.X >= 0 && share.X <= 1 && share.Y >= 0 && share.Y <= 1) {
		return false
	}
	inside := s.Style.Paths == nil
	for _, path := range s.Style.Paths {
		for i, a := range path {
			if b := path[(i+1)%len(path)]; (a.Y > share.Y) != (b.Y > share.Y) && share.X < a.X+(share.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
		}
	}
	return inside
}
