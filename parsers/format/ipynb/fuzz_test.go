package ipynb

import (
	"testing"

	"docket/parsers/shape/blocks/blockstest"
)

func FuzzParse(f *testing.F) {
	sound := read(f, full())
	f.Add(full())
	f.Add(`{"nbformat":3,"worksheets":[{"cells":[{"cell_type":"heading","level":9,"input":["a"],"outputs":[{"png":"AA","text":["<x>"]},4]}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := Parse([]byte(text)); err == nil {
			blockstest.Exercise(t, sound, d)
		}
	})
}
