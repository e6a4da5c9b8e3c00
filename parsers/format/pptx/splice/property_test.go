package splice

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/deck"
)

var (
	seeds = flag.Uint64("seeds", 1, "how many random edits to make of each real deck")
	keep  = flag.String("keep", "", "a folder for the decks that the tests write, to hold them against the schemas")
)

func kept(t *testing.T, name string, data []byte) {
	if *keep == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*keep, filepath.Base(t.Name())+"@"+name+".pptx"), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func pick[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

// anyOperation makes one for any slide.
func anyOperation(random *rand.Rand, parsed doc.Document) string {
	slides := parsed.(*deck.Deck).Slides
	anywhere := func(more int) string { return fmt.Sprint("slide:", 1+random.IntN(len(slides)+more)) }
	if len(slides) == 0 {
		return `{"op":"insert","at":"slide:1"}`
	} else if random.IntN(4) > 0 {
		return operationOn(random, pick(random, slides...))
	}
	return pick(random,
		fmt.Sprintf(`{"op":"insert","at":%q,"text":["Topic %d"]}`, anywhere(1), random.Int()),
		fmt.Sprintf(`{"op":"insert","at":%q,"like":%q,"text":["Copy %d"]}`, anywhere(1), anywhere(0), random.Int()),
		fmt.Sprintf(`{"op":"delete","at":%q}`, anywhere(0)),
		fmt.Sprintf(`{"op":"move","at":%q,"to":%q}`, anywhere(0), anywhere(0)))
}

// operationOn makes one that changes a slide and no other.
func operationOn(random *rand.Rand, slide *deck.Slide) string {
	word, box := fmt.Sprint("word", random.IntN(1e6)), fmt.Sprintf(`"box":{"x":%d,"y":%d,"width":8,"height":4}`, random.IntN(12), random.IntN(9))
	data := fmt.Sprintf(`"categories":["A",%q],"series":[{"name":"S","values":[1,%d]}%s]`, word, random.IntN(99), pick(random, "", `,{"name":"T","values":[null,2.5]}`))
	at, choices := slide.Locator(), []string{
		`"op":"insert","what":"text","text":"` + word + `",` + box, `"op":"insert","what":"table","values":[["` + word + `","b"],["c",1]],` + box,
		`"op":"insert","what":"chart","type":"` + pick(random, "column", "bar", "line", "pie", "area") + `",` + data + "," + box,
		`"op":"format","hidden":true`, `"op":"format","fill":"EEEEDD"`, `"op":"comment","text":"` + word + `"`,
	}
	var shapes []*deck.Shape
	for shape := range slide.Walk() {
		if shapes = append(shapes, shape); shape.Table != nil {
			shapes = append(shapes, shape, shape, shape)
		}
	}
	switch n := random.IntN(10); {
	case n == 0:
		at, choices = at+"/notes", []string{`"op":"write","text":"` + word + `"`, `"op":"delete"`}
	case n > 2 && shapes != nil:
		shape := pick(random, shapes...)
		at, choices = slide.Place(shape).Locator(), []string{`"op":"delete"`, `"op":"format",` + box, `"op":"format","bold":true,"colour":"AA2200"`, `"op":"format","fill":"DDEEFF"`,
			`"op":"format","hidden":true`, fmt.Sprintf(`"op":"format","like":%q`, slide.Place(pick(random, shapes...)).Locator()),
			fmt.Sprintf(`"op":"write","text":%q`, word+"\n"+word), `"op":"replace","find":"e","with":"é","all":true`}
		if shape.Kind == deck.KindChart {
			choices = append(choices[:2], `"op":"chart",`+data, `"op":"chart","title":"`+word+`",`+data)
		} else if t := shape.Table; t != nil && random.IntN(4) > 0 {
			line := func() string { return fmt.Sprintf("%d:%[1]d", 1+random.IntN(len(t.Rows))) }
			if random.IntN(2) == 0 {
				line = func() string { return fmt.Sprintf("%c:%[1]c", 'A'+random.IntN(min(26, len(t.Columns)))) }
			}
			choices = []string{`"op":"insert","values":[["` + word + `"]]`, `"op":"delete"`, `"op":"move","to":"` + at + "!" + line() + `"`, `"op":"write","value":"` + word + `"`, `"op":"format","italic":true`}
			at += "!" + line()
		}
	}
	return fmt.Sprintf(`{"at":%q,%s}`, at, pick(random, choices...))
}

func properties(t *testing.T, base []byte, seed uint64) {
	random := rand.New(rand.NewPCG(seed, uint64(len(base))))
	kept(t, fmt.Sprint("edit", seed), opstest.Edit(t, editor, base, random, 5, anyOperation))
	count := len(parse(t, base).Slides)
	if count < 2 {
		return
	}
	var sides [2][]byte
	for side, slide := range random.Perm(count)[:2] {
		sides[side] = opstest.Edit(t, editor, base, random, 2, func(random *rand.Rand, parsed doc.Document) string {
			return operationOn(random, parsed.(*deck.Deck).Slides[slide])
		})
	}
	sides[0] = do(t, sides[0], `{'op':'insert','at':'slide:1'}`)
	merged := opstest.Merge(t, editor, base, sides[0], sides[1])
	kept(t, fmt.Sprint("merge", seed), merged)
	if a, b := changesOf(t, base, sides[0]), changesOf(t, sides[1], merged); !slices.Equal(a, b) {
		t.Errorf("the edit was:\n%s\nand on the other it is:\n%s", strings.Join(a, "\n"), strings.Join(b, "\n"))
	}
}

// changesOf lists the sentences of a comparison, and what it did not compare.
func changesOf(t testing.TB, before, after []byte) (said []string) {
	diff := editor.Compare(parse(t, before), parse(t, after))
	for _, c := range slices.AppendSeq(slices.Clone(diff.Notes()), diff.Changes()) {
		if c.What != doc.WhatSaving {
			said = append(said, strings.Join(append([]string{cmp.Or(c.Detail, fmt.Sprint(c.Op, " ", c.What, " ", c.After))}, c.Flags...), " "))
		}
	}
	for _, u := range diff.Unseen() {
		said = append(said, "unseen: "+u.Why)
	}
	return said
}

func TestRandomOperationsDeriveAndMerge(t *testing.T) {
	t.Run("board", func(t *testing.T) {
		for seed := range 8 * *seeds {
			properties(t, board(nil), seed)
		}
	})
	t.Run("real decks", func(t *testing.T) {
		eachRealDeck(t, func(t *testing.T, data []byte, _ []deck.Place) {
			for seed := range *seeds {
				if len(data) < *sample*200_000 {
					properties(t, data, seed)
				}
			}
		})
	})
}
