package deckedit

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/shape/deck"
	"docket/parsers/sheet/formula"
)

// Find takes a slide for all that changed on it, and a group for all that changed in it.
func (e *edit) Find(locator string, side ops.Side) ([]int, error) {
	head, cells := CutCells(strings.ToLower(strings.TrimSpace(locator)))
	slide, _, _ := strings.Cut(head, "/")
	area, isArea := formula.ParseArea(strings.ToUpper(cells))
	if _, ok := SlideNumber(slide); !ok || cells != "" && !isArea {
		return nil, doc.BadLocator(locator, "slide:3, slide:3/notes, slide:3/shape:7 or slide:3/shape:7!4:4")
	}
	var inOld, inNew []int
	for i, s := range e.steps {
		// Unless the old version is asked for, only what is removed is named as it was there.
		old := side == ops.Old || side != ops.New && s.removes()
		if old && s.isAt(head, s.slide.Before, true) && (cells == "" || s.isIn(area, true)) ||
			old && side != ops.Old && cells != "" && s.isAt(head, s.slide.After, false) && s.isIn(area, true) {
			inOld = append(inOld, i)
		} else if side != ops.Old && s.isAt(head, s.slide.After, false) && (cells == "" || s.isIn(area, false)) {
			inNew = append(inNew, i)
		}
	}
	twoThings := func(i int) bool { return cells != "" || e.steps[i].slide != e.steps[inNew[0]].slide }
	if side == ops.Either && len(inNew) > 0 && slices.ContainsFunc(inOld, twoThings) {
		return nil, fmt.Errorf("%[1]s names something that was removed, and something that is there now: give old:%[1]s or new:%[1]s", locator)
	}
	return append(inOld, inNew...), nil
}

func (s step) removes() bool {
	return s.aspect == shapeRemoved || s.aspect == commentsRemoved || s.change.Kind == ops.Delete
}

// isAt reports whether a step is within a place of one version of its slide, which may be nil.
func (s step) isAt(locator string, slide *deck.Slide, old bool) bool {
	if slide == nil {
		return false
	} else if locator == slide.Locator() || s.shape == nil {
		return locator == slide.Locator()
	}
	shape, groups := s.shape.After, parents(slide)
	if old {
		shape = s.shape.Before
	}
	for ; shape != nil; shape = groups[shape] {
		if slide.Place(shape).Locator() == locator {
			return true
		}
	}
	return false
}

// isIn reports whether a step is within some cells of its table.
func (s step) isIn(area formula.Area, old bool) bool {
	line, row, column := s.change.Ours, s.row.After, s.column.After
	if old {
		line, row, column = s.change.Base, s.row.Before, s.column.Before
	}
	switch s.aspect {
	case rowOrder:
		return area.Has(line, 0) && area.Has(line, formula.MaxCols-1)
	case columnOrder:
		return area.Has(0, line) && area.Has(formula.MaxRows-1, line)
	}
	return s.aspect == cellText && area.Has(row, column)
}
