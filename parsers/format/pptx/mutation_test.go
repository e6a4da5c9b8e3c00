package pptx

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/deck/deckdiff"
)

// mutate changes one attribute, element or text at a time. Each must be told, if only as a trace.
func mutate(t *testing.T, parts ooxmltest.Parts, seed uint64, rounds int) {
	var mutator ooxmltest.Mutator
	elements := map[string][][]ooxmltest.Element{}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if found := ooxmltest.Elements(parts[name]); found != nil {
			elements[name] = found
			mutator.Learn(parts[name], found)
		}
	}
	random, names, before := rand.New(rand.NewPCG(seed, 1)), slices.Sorted(maps.Keys(elements)), parse(t, parts.Zip(t))
	for range rounds {
		name := names[random.IntN(len(names))]
		m := mutator.Mutate(random, parts[name], elements[name])
		// Refusing the file is not silence.
		if after, err := Parse(parts.With(name, m.Apply(parts[name])).Zip(t)); err == nil && told(t, deckdiff.Compare(before, after)) == nil {
			t.Errorf("%s, %s: %s was not told", name, m.Path, m.How)
		}
	}
}

func TestNoEditIsSilent(t *testing.T) { mutate(t, rich(t), 1, 200) }
