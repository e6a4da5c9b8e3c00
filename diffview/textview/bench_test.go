package textview

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"docket/diffview/view"
	"docket/parsers/shape/text"
)

// program returns two versions of n lines of Go, with every tenth line changed.
func program(t testing.TB, n int) *text.Diff {
	var before, after strings.Builder
	for i := range n / 10 {
		const body = "func total%06d(items []Item) int {\n\t// Sum what is due.\n\tsum := %d\n\tfor _, item := range items {\n" +
			"\t\tsum += item.Cost(\"net\")\n\t}\n\tlog.Print(sum)\n\treturn sum\n}\n\n"
		fmt.Fprintf(&before, body, i, 100)
		fmt.Fprintf(&after, body, i, 250)
	}
	return compare(t, before.String(), after.String())
}

// BenchmarkFrame scrolls up and down over 100 rows, from the middle of the file.
func BenchmarkFrame(b *testing.B) {
	for _, lines := range []int{200, 200_000} {
		b.Run(fmt.Sprintf("lines=%d", lines), func(b *testing.B) {
			v := New(program(b, lines), "totals.go")
			v.Layout(160, 48, view.Options{Split: true, Wrap: true})
			v.GoTo(view.Anchor{Locator: fmt.Sprintf("L%d", lines/2-47)})
			v.Select(false)
			for i := 0; b.Loop(); i++ {
				v.Move([]view.Motion{view.Down, view.Up}[i/100%2])
				v.Render(true)
			}
		})
	}
}

// BenchmarkNewGround draws half a page that was never lexed or laid out, each time.
func BenchmarkNewGround(b *testing.B) {
	v := New(program(b, 200_000), "totals.go")
	v.Layout(160, 48, view.Options{Split: true, Wrap: true})
	for b.Loop() {
		if !v.Move(view.HalfPageDown) {
			v.Move(view.Top)
		}
		v.Render(true)
	}
}

// BenchmarkOpenHugeLine goes from two files of one 5 MB line to the first frame.
func BenchmarkOpenHugeLine(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	words := func() string {
		var line strings.Builder
		for line.Len() < 2_500_000 {
			fmt.Fprintf(&line, "w%d ", r.IntN(5000))
		}
		return line.String()
	}
	head, tail := words(), words()
	before := head + "apple " + tail
	for name, after := range map[string]string{"one-word": head + "melon " + tail, "both-ends": "a " + before + "z", "unlike": words() + words()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				open(b, before, after, 160, 48, view.Options{Split: true}).Render(true)
			}
		})
	}
}
