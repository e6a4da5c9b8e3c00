package pdf

import (
	"fmt"
	"iter"
	"math"

	"github.com/klippa-app/go-pdfium/structs"

	"docket/parsers/doc"
)

// A box is a part of a page, in points from its bottom left.
type box struct{ left, bottom, right, top float64 }

var (
	everywhere = box{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}
	nowhere    = box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
)

func boxOf(r structs.FPDF_FS_RECTF) box {
	return point(float64(r.Left), float64(r.Bottom)).union(point(float64(r.Right), float64(r.Top)))
}

func point(x, y float64) box { return box{x, y, x, y} }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.top - b.bottom }

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.bottom, c.bottom), max(b.right, c.right), max(b.top, c.top)}
}

func (b box) intersect(c box) box {
	return box{max(b.left, c.left), max(b.bottom, c.bottom), min(b.right, c.right), min(b.top, c.top)}
}

// shareIn is how much of the box is within another, from 0 to 1.
func (b box) shareIn(c box) float64 {
	share := func(common, own float64) float64 {
		switch {
		case common < 0:
			return 0
		case own > 0:
			return common / own
		}
		return 1
	}
	common := b.intersect(c)
	return share(common.width(), b.width()) * share(common.height(), b.height())
}

// apart is the gap between two boxes from side to side, which is negative where they overlap.
func (b box) apart(c box) float64 { return max(b.left-c.right, c.left-b.right) }

// turned is the box as seen with the page turned clockwise by some quarters, so that
// text that was turned the other way runs from left to right.
func (b box) turned(quarters int) box {
	for range quarters {
		b = box{b.bottom, -b.right, b.top, -b.left}
	}
	return b
}

// A matrix takes the point x, y to ax+cy+e, bx+dy+f.
type matrix struct{ a, b, c, d, e, f float64 }

var identity = matrix{a: 1, d: 1}

func (m matrix) then(n matrix) matrix {
	return matrix{m.a*n.a + m.b*n.c, m.a*n.b + m.b*n.d, m.c*n.a + m.d*n.c, m.c*n.b + m.d*n.d, m.e*n.a + m.f*n.c + n.e, m.e*n.b + m.f*n.d + n.f}
}

func (m matrix) point(x, y float64) box { return point(m.a*x+m.c*y+m.e, m.b*x+m.d*y+m.f) }

func (m matrix) box(b box) box {
	return m.point(b.left, b.bottom).union(m.point(b.left, b.top)).union(m.point(b.right, b.bottom)).union(m.point(b.right, b.top))
}

const (
	// An index has strips of a height in points, which repeat up a page that is higher than all of them.
	strips, stripHeight = 128, 12
	// maxLookups bounds the work on one page, where everything may lie on everything else.
	maxLookups = 100_000_000
)

// An index finds the things that touch a box.
type index[T any] struct {
	strips  [strips][]*indexed[T]
	lookups int
}

type indexed[T any] struct {
	box
	thing T
	// met is the lookup that last came to it.
	met int
}

func (x *index[T]) add(b box, thing T) {
	entry := &indexed[T]{box: b, thing: thing}
	for strip := range stripsOf(b) {
		x.strips[strip] = append(x.strips[strip], entry)
	}
}

// touching must not be called again before its result has been gone through.
func (x *index[T]) touching(b box) iter.Seq[T] {
	return func(yield func(T) bool) {
		lookup := x.lookups + 1
		for strip := range stripsOf(b) {
			if x.lookups += 1 + len(x.strips[strip]); x.lookups > maxLookups {
				panic(failure{fmt.Errorf("%w: too many things on a page lie on top of each other", doc.ErrLimit)})
			}
			for _, entry := range x.strips[strip] {
				if entry.met != lookup && entry.apart(b) <= 0 && entry.bottom <= b.top && b.bottom <= entry.top {
					if entry.met = lookup; !yield(entry.thing) {
						return
					}
				}
			}
		}
	}
}

func stripsOf(b box) iter.Seq[int] {
	return func(yield func(int) bool) {
		const far = 1e6
		first, last := math.Floor(max(b.bottom, -far)/stripHeight), math.Floor(min(b.top, far)/stripHeight)
		for i := 0; i < strips && first+float64(i) <= last; i++ {
			if !yield((int(first) + i) & (strips - 1)) {
				return
			}
		}
	}
}
