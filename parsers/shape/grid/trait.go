package grid

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"docket/parsers/prose"
)

// A Trait is one property of a feature, a style or a dialect, in words.
type Trait struct {
	Name, Value string
	// Phrase is set if the Value speaks for itself, as "bold" and "has no heading row" do.
	Phrase bool
	// Usual is set if the value is what holds when a file says nothing.
	Usual bool
	// Look is set if a change cannot alter what the sheet says.
	Look bool
	// Effect is a sentence on what follows from the value.
	Effect string
	// Key is compared and never shown, such as the hash of a password.
	Key string
	// Measure, if there is one, is compared in the place of Value, and may be off by Within.
	Measure []float64
	Within  float64
}

// NoColour is the lack of a colour.
var NoColour color.NRGBA

// ColourTrait is the trait of a colour. One that is wholly transparent is called by absent.
func ColourTrait(name string, c color.NRGBA, absent string) Trait {
	const rounding = 2 // Programs work out a tint alike to within this.
	if c.A == 0 {
		return Trait{Name: name, Value: absent, Usual: true}
	}
	return Trait{Name: name, Value: ColourName(c), Measure: []float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}, Within: rounding}
}

// ColourName is as in "dark red (#9C0006)".
func ColourName(c color.NRGBA) string {
	name := prose.Colour(c)
	if c.R != c.G || c.G != c.B || c.R != 0 && c.R != math.MaxUint8 {
		name += fmt.Sprintf(" (#%02X%02X%02X)", c.R, c.G, c.B)
	}
	if c.A < math.MaxUint8 {
		name += fmt.Sprintf(", %.0f%% transparent", 100-float64(c.A)/2.55)
	}
	return name
}

func (t *Trait) String() string {
	if t.Phrase {
		return t.Value
	}
	return t.Name + ": " + t.Value
}

// A TraitChange is a trait in the old version and in the new.
type TraitChange struct{ Before, After *Trait }

// Look reports whether the change leaves what the sheet says as it was.
func (c TraitChange) Look() bool { return c.Before.Look && c.After.Look }

// String is as in "size from 11 to 14", or "now bold".
func (c TraitChange) String() string {
	switch {
	case c.Before.Value == c.After.Value:
		return "another " + c.After.Name
	case c.Before.Phrase && !c.After.Phrase:
		return "no longer " + strings.TrimPrefix(c.Before.Value, "is ")
	case c.After.Phrase:
		return "now " + strings.TrimPrefix(c.After.Value, "is ")
	}
	return c.After.Name + " from " + c.Before.Value + " to " + c.After.Value
}

// CompareTraits pairs traits by name. One that a version lacks is taken to be the usual one there.
// Rounded is set if some differ by too little to be a change.
func CompareTraits(before, after []Trait) (changes []TraitChange, rounded bool) {
	pair := func(a, b *Trait) {
		switch same, exactly := a.like(b); {
		case !same:
			changes = append(changes, TraitChange{a, b})
		case !exactly:
			rounded = true
		}
	}
	if slices.EqualFunc(before, after, func(a, b Trait) bool { return a.Name == b.Name }) {
		for i := range after {
			pair(&before[i], &after[i])
		}
		return changes, rounded
	}
	waiting := map[string][]*Trait{}
	for i := range before {
		waiting[before[i].Name] = append(waiting[before[i].Name], &before[i])
	}
	next := func(name string) (t *Trait) {
		if queue := waiting[name]; len(queue) > 0 {
			t, waiting[name] = queue[0], queue[1:]
		}
		return t
	}
	for i := range after {
		b := &after[i]
		pair(cmp.Or(next(b.Name), b.absent()), b)
	}
	for i := range before {
		if a := next(before[i].Name); a != nil {
			pair(a, a.absent())
		}
	}
	return changes, rounded
}

func (t *Trait) absent() *Trait {
	if t.Usual {
		return t
	}
	return &Trait{Name: t.Name, Value: "none", Look: t.Look, Usual: true}
}

func (t *Trait) like(u *Trait) (same, exactly bool) {
	if t.Measure == nil || u.Measure == nil || t.Key != u.Key {
		same = t.Value == u.Value && t.Key == u.Key
		return same, same
	}
	return slices.EqualFunc(t.Measure, u.Measure, func(x, y float64) bool { return math.Abs(x-y) <= u.Within }), slices.Equal(t.Measure, u.Measure)
}
