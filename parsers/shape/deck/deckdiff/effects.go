package deckdiff

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// An Effect is a change in how something is drawn that may change what it says, such as a red light turned green.
type Effect struct {
	Op                  doc.Op
	What, Before, After string
	// Said follows the name of a shape or a slide, as in "changed its fill from red to green".
	// Where tells the words or the cells that it is about, or is "".
	Said, Where string
	// Sentence stands alone, in the place of Said.
	Sentence string
	Flags    []string
}

// String is the effect without the name of its shape.
func (e Effect) String() string {
	if e.Sentence != "" {
		return e.Sentence
	}
	return strings.TrimSpace(e.Said + " " + e.Where)
}

func changed(what, before, after string) Effect {
	return Effect{Op: doc.OpChange, What: what, Before: before, After: after, Said: fmt.Sprintf("changed its %s from %s to %s", what, before, after)}
}

func comparePaints(what string, a, b drawingml.Paint, found *account.Differences) []Effect {
	tell, lesser := a.Compare(b)
	switch {
	case !tell:
		add(found, lesser)
	case a.Color == drawingml.Unknown || b.Color == drawingml.Unknown:
		note(found, unseenFills)
	default:
		return []Effect{changed(what, a.String(), b.String())}
	}
	return nil
}

// compareFills leaves a change of picture to the shape's facts, unless pictures is set.
func compareFills(what string, a, b deck.Fill, pictures bool, found *account.Differences) (effects []Effect) {
	name := func(f deck.Fill) string {
		if f.Image == nil {
			return f.Paint().String()
		}
		return "a picture (" + f.Image.Text() + ")"
	}
	switch {
	case a.Image == nil && b.Image == nil:
		return comparePaints(what, a.Paint(), b.Paint(), found)
	case a.Image == nil || b.Image == nil || a.Image.Sum != b.Image.Sum:
		if pictures {
			effects = append(effects, changed(what, name(a), strings.Replace(name(b), "a picture", "a new picture", 1)))
		}
	}
	const hair = 0.002
	for i := range a.Crop {
		if b.Image != nil && math.Abs(a.Crop[i]-b.Crop[i]) > hair {
			return append(effects, cropped(a.Crop, b.Crop))
		}
	}
	return effects
}

func cropped(before, after [4]float64) Effect {
	spell := func(crop [4]float64) string {
		var sides []string
		for i, side := range []string{"left", "top", "right", "bottom"} {
			if share := math.Round(crop[i]*1000) / 10; share > 0 {
				sides = append(sides, fmt.Sprintf("%g%% off the %s", share, side))
			} else if share < 0 {
				sides = append(sides, fmt.Sprintf("%g%% of space at the %s", -share, side))
			}
		}
		return cmp.Or(strings.Join(sides, ", "), "none")
	}
	shown := func(crop [4]float64) float64 {
		return 100 * max(0, 1-max(0, crop[0])-max(0, crop[2])) * max(0, 1-max(0, crop[1])-max(0, crop[3]))
	}
	e := changed("crop", spell(before), spell(after))
	e.Said += fmt.Sprintf(", and shows %.0f%% of the picture", shown(after))
	return e
}

// turn says where a shape has come to point, or is "".
func (s *ShapeDiff) turn() string {
	switch was, is := s.Before.Points(), s.After.Points(); {
	case was == is || is == "":
		return ""
	case was == "":
		return "now points " + is
	default:
		return "now points " + is + ", not " + was
	}
}

func (s *ShapeDiff) compareStyles() {
	a, b := s.Before.Style, s.After.Style
	var pointed []Effect
	if a.Form != b.Form {
		e := changed("form", a.Form.String(), b.Form.String())
		if e.Said = "was " + e.Before + ", and is now " + e.After; e.Before == e.After {
			note(&s.found, unseenFills)
		} else {
			pointed = append(pointed, e)
		}
	}
	if a.Heads != b.Heads && a.Line.A > 0 && b.Line.A > 0 {
		pointed = append(pointed, changed("arrowheads", heads(a.Heads), heads(b.Heads)))
	}
	if turn := s.turn(); turn != "" && pointed != nil {
		pointed[len(pointed)-1].Said += ": it " + turn
	}
	s.Effects = append(s.Effects, pointed...)
	s.Effects = append(s.Effects, compareFills("fill", a.Fill, b.Fill, s.After.Kind == deck.KindObject, &s.found)...)
	s.Effects = append(s.Effects, comparePaints("outline", drawingml.Paint{Color: a.Line}, drawingml.Paint{Color: b.Line}, &s.found)...)
}

func heads(ends [2]string) string {
	var said []string
	for i, end := range []string{"start", "end"} {
		if name := strings.NewReplacer("arrow", "open arrow", "triangle", "solid arrow", "stealth", "notched arrow").Replace(ends[i]); name != "" {
			said = append(said, name+" at the "+end)
		}
	}
	return cmp.Or(strings.Join(said, " and "), "none")
}

// compareFields tells of a stored result that was changed, since no one will be shown it.
func (s *ShapeDiff) compareFields() {
	if len(s.Before.Fields) != len(s.After.Fields) {
		return
	}
	for i, is := range s.After.Fields {
		switch was := s.Before.Fields[i]; {
		case was.Stored == is.Stored || was.Sign != is.Sign:
		case is.Usual:
			trace(&s.found, deck.TraceFields)
		default:
			s.Effects = append(s.Effects, Effect{Op: doc.OpChange, What: "field", Before: was.Stored, After: is.Stored, Flags: []string{deck.LabelField},
				Said: fmt.Sprintf("had the stored result of its %s field changed from %s to %s; the field will put its own value back", is.Name(), quote(was.Stored), quote(is.Stored))})
		}
	}
}
