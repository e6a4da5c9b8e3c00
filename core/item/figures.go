package item

import (
	"slices"
	"strings"

	"docket/core/figures"
	"docket/core/place"
)

// FigureWords says how one of an edit's figures stands with its evidence.
func (i *Item) FigureWords(f figures.Figure) string {
	words := f.Text + " at " + place.Name(f.Path, f.Locator)
	switch {
	case f.Status == figures.Computed:
		return words + " is computed: " + f.How + ", from " + i.InputPlaces(f)
	case f.Match == nil:
		return words + " has no cited source"
	case f.Status == figures.Doubtful && f.Match.Label != "":
		return words + " is doubtful: it stands under “" + f.Match.Label + "” at " + i.matchPlace(*f.Match) + "; " + f.Why
	case f.Status == figures.Doubtful:
		return words + " is doubtful: it stands at " + i.matchPlace(*f.Match) + "; " + f.Why
	case f.Status == figures.Near:
		words += " is not quite "
	default:
		words += " matches "
	}
	if words += f.Match.Text + " at " + i.matchPlace(*f.Match); f.Match.Label != "" {
		words += ", under “" + f.Match.Label + "”"
	}
	if f.Why != "" {
		words += ": " + f.Why
	}
	return words
}

func (i *Item) matchPlace(m figures.Match) string {
	return place.Name(i.Evidence[m.Evidence].Path, m.Locator)
}

// InputPlaces says where the operands of a computed figure stand, naming each file once.
func (i *Item) InputPlaces(f figures.Figure) string {
	var places []string
	for n, m := range f.Inputs {
		switch last := f.Inputs[max(0, n-1)]; {
		case n == 0 || i.Evidence[last.Evidence].Path != i.Evidence[m.Evidence].Path:
			places = append(places, i.matchPlace(m))
		case !slices.ContainsFunc(f.Inputs[:n], func(other figures.Match) bool { return other.Evidence == m.Evidence && other.Locator == m.Locator }):
			places = append(places, m.Locator)
		}
	}
	return strings.Join(places, ", ")
}

// UnsupportedFigures returns those that are neither traced nor computed, the doubtful first.
func (i *Item) UnsupportedFigures() []figures.Figure {
	if i.Edit == nil || i.Figures == nil {
		return nil
	}
	return slices.DeleteFunc(i.Figures.Ranked(), func(f figures.Figure) bool { return f.Status.Supported() })
}

// HasDoubtfulFigure reports a figure that looks sourced, and may not be. It is no flag, since agents see those whatever is withheld.
func (i *Item) HasDoubtfulFigure() bool {
	return i.Edit != nil && i.Figures != nil && i.Figures.Doubtful > 0
}
