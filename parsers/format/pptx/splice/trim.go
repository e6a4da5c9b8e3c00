package splice

import (
	"fmt"
	"slices"

	"docket/parsers/shape/deck/deckdiff"
	"docket/parsers/shape/deck/deckedit"
)

// Trim gives some shapes or notes the text that they have in the base. It fails unless that
// undoes all that changed in them. If no other change is left, it returns the base itself.
func Trim(base, ours []byte, locators []string) ([]byte, error) {
	decks, err := parseVersions(base, ours)
	if err != nil {
		return nil, err
	}
	edit := deckdiff.Compare(decks[0], decks[1])
	places := map[string]bool{}
	for _, locator := range locators {
		found := changedAt(edit, locator)
		if found == nil {
			return nil, fmt.Errorf("no shape or notes changed at %s: name one as the diff does, like slide:3/shape:7", locator)
		}
		for _, place := range found {
			places[place] = true
		}
	}
	rewrites, _ := deckedit.Carry(deckdiff.Compare(decks[1], decks[0]), deckdiff.Compare(decks[1], decks[1]))
	rewrites = slices.DeleteFunc(rewrites, func(r deckedit.Rewrite) bool { return !places[r.Place.Locator()] })
	data, trimmed, _, err := apply(ours, decks[1], rewrites)
	if err != nil {
		return nil, err
	}
	for _, slide := range deckdiff.Compare(decks[0], trimmed).Slides {
		for _, shape := range slide.Shapes {
			if at := inOurs(slide, shape); places[at] && (shape.Op != "" || shape.Differs) {
				return nil, fmt.Errorf("%s cannot be left out: putting its text back would not undo all that changed there", slide.Place(shape).Locator())
			}
		}
	}
	if len(allDifferences(decks[0], trimmed, decks[0])) == 0 {
		return base, nil
	}
	return data, nil
}

// changedAt names, as inOurs does, the changed shapes that a diff gives a locator. One that
// was removed can share it with another.
func changedAt(edit *deckdiff.Diff, locator string) []string {
	var found []string
	for _, slide := range edit.Slides {
		for _, shape := range slide.Shapes {
			if slide.Both() && shape.Op != "" && slide.Place(shape).Locator() == locator {
				found = append(found, inOurs(slide, shape))
			}
		}
	}
	return found
}

// inOurs names a shape by the number that its slide has in the new version.
func inOurs(slide *deckdiff.SlideDiff, shape *deckdiff.ShapeDiff) string {
	if slide.After == nil {
		return ""
	}
	return slide.After.Place(shape.Shape()).Locator()
}
