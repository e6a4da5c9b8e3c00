package slideview

import (
	"strconv"

	"docket/diffview/styled"
	"docket/parsers/shape/deck/deckdiff"
	"docket/themes"
)

// slideMark is the mark of what happened to a slide, its moving apart.
func slideMark(s *deckdiff.SlideDiff) (string, themes.Ink) {
	switch {
	case s.Before == nil:
		return "+", themes.Added
	case s.After == nil:
		return "-", themes.Removed
	case s.Edited():
		return "~", themes.Changed
	case len(s.Unseen) > 0:
		return "?", themes.Warning
	case len(s.ChangedTemplateNames) > 0:
		return "≈", themes.Derived
	case s.Moved:
		return "", themes.Changed
	}
	return "", themes.Muted
}

// tab names a slide in the strip, as in "3~" or "6←2".
func tab(s *deckdiff.SlideDiff) styled.Line {
	mark, ink := slideMark(s)
	text := strconv.Itoa(s.Slide().Number)
	if s.Moved {
		text += "←" + strconv.Itoa(s.Before.Number)
	}
	return styled.New(text+mark, themes.Style{Ink: ink, Bold: ink != themes.Muted})
}

func (v *slideView) tab(i int) styled.Line {
	name := v.tabs[i]
	if v.commentedSlides[i] {
		name = name.Add("●", themes.Accent.Style())
	}
	if i != v.cursor.slide {
		return styled.Join(styled.Plain(" "), name, styled.Plain(" "))
	}
	name = name.Restyle(func(s themes.Style) themes.Style {
		if s.Ink == themes.Muted {
			s.Ink = themes.Text
		}
		return s
	})
	return styled.Join(styled.New("[", themes.Accent.Bold()), name, styled.New("]", themes.Accent.Bold()))
}

const (
	arrowWidth = 1
	// scrollWidth is kept for the count of rows out of view, where there is room.
	scrollWidth = 12
)

func (v *slideView) tabsWidth() int {
	if v.width < 3*scrollWidth {
		return v.width
	}
	return v.width - scrollWidth
}

// window returns the slides that fit in the strip, around the current one.
func (v *slideView) window() (from, to int) {
	from, to = v.cursor.slide, v.cursor.slide+1
	room := v.tabsWidth() - 2*arrowWidth - v.tab(from).Width()
	for grew := true; grew; {
		grew = false
		if to < len(v.tabs) && v.tab(to).Width() <= room {
			room, to, grew = room-v.tab(to).Width(), to+1, true
		}
		if from > 0 && v.tab(from-1).Width() <= room {
			room, from, grew = room-v.tab(from-1).Width(), from-1, true
		}
	}
	return from, to
}

// strip also says how many rows of the slide are above and below the pane.
func (v *slideView) strip(above, below int) styled.Line {
	from, to := v.window()
	var b styled.Builder
	arrow := func(glyph string, more bool) {
		if !more {
			glyph = " "
		}
		b.Add(glyph, themes.Accent.Style())
	}
	arrow("‹", from > 0)
	for i := from; i < to; i++ {
		b.Append(v.tab(i))
	}
	arrow("›", to < len(v.tabs))
	scroll := ""
	if above > 0 {
		scroll += "↑" + strconv.Itoa(above) + " "
	}
	if below > 0 {
		scroll += "↓" + strconv.Itoa(below) + " "
	}
	return styled.Join(b.Line().Fit(v.tabsWidth()), styled.New(scroll, themes.Accent.Style()).FitRight(v.width-v.tabsWidth())).On(themes.Bar)
}

// tabAt takes a click on an arrow for the first slide beyond it.
func (v *slideView) tabAt(x int) (slide int, ok bool) {
	from, to := v.window()
	x -= arrowWidth
	if x < 0 {
		return from - 1, from > 0
	}
	for i := from; i < to; i++ {
		x -= v.tab(i).Width()
		if x < 0 {
			return i, true
		}
	}
	return to, x < arrowWidth && to < len(v.tabs)
}
