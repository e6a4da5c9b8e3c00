package order

import (
	"iter"
	"math/rand/v2"
)

// A List is the things of a file as operations rearrange them. What is untouched stays in runs,
// which a balanced tree holds, so an operation costs next to nothing however long the list is.
type List[T any] struct{ root *node[T] }

// A Run is N things as the file had them, from its index From. With From None it is one other thing, the Item.
type Run[T any] struct {
	From, N int
	Item    T
}

// A node is one of a treap, in which a position is the size of all that lies to the left.
type node[T any] struct {
	Run[T]
	left, right *node[T]
	total       int
	priority    uint32
}

func newNode[T any](r Run[T]) *node[T] { return &node[T]{Run: r, total: r.N, priority: rand.Uint32()} }

func (n *node[T]) size() int {
	if n == nil {
		return 0
	}
	return n.total
}

func (n *node[T]) with(left, right *node[T]) *node[T] {
	n.left, n.right, n.total = left, right, left.size()+n.N+right.size()
	return n
}

func join[T any](a, b *node[T]) *node[T] {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.priority > b.priority:
		return a.with(a.left, join(a.right, b))
	}
	return b.with(join(a, b.left), b.right)
}

// split returns the things before a position, and the rest.
func (n *node[T]) split(at int) (before, rest *node[T]) {
	if n == nil {
		return nil, nil
	}
	within := at - n.left.size()
	switch {
	case within <= 0:
		before, rest = n.left.split(at)
		return before, join(rest, n.with(nil, n.right))
	case within >= n.N:
		before, rest = n.right.split(within - n.N)
		return join(n.with(n.left, nil), before), rest
	}
	rest = join(newNode(Run[T]{From: n.From + within, N: n.N - within}), n.right)
	n.N = within
	return n.with(n.left, nil), rest
}

// NewList returns the list of a file's n things.
func NewList[T any](n int) *List[T] {
	if n == 0 {
		return &List[T]{}
	}
	return &List[T]{newNode(Run[T]{N: n})}
}

// Len is the number of things.
func (l *List[T]) Len() int { return l.root.size() }

func (l *List[T]) splice(start, end int, put *node[T]) (removed *node[T]) {
	before, rest := l.root.split(start)
	removed, rest = rest.split(end - start)
	l.root = join(join(before, put), rest)
	return removed
}

// Replace puts items in place of the things from start up to end.
func (l *List[T]) Replace(start, end int, items ...T) {
	var put *node[T]
	for _, item := range items {
		put = join(put, newNode(Run[T]{From: None, N: 1, Item: item}))
	}
	l.splice(start, end, put)
}

// Move takes out the things from start up to end, and puts them back so that they start at to.
func (l *List[T]) Move(start, end, to int) { l.splice(to, to, l.splice(start, end, nil)) }

// Runs yields the runs from start up to end, each with its position. The list must not change meanwhile.
func (l *List[T]) Runs(start, end int) iter.Seq2[int, Run[T]] {
	return func(yield func(int, Run[T]) bool) { l.root.walk(0, start, end, yield) }
}

func (n *node[T]) walk(offset, start, end int, yield func(int, Run[T]) bool) bool {
	if n == nil || offset >= end || offset+n.total <= start {
		return true
	}
	if !n.left.walk(offset, start, end, yield) {
		return false
	}
	at := offset + n.left.size()
	if from, to := max(start, at), min(end, at+n.N); from < to && !yield(from, Run[T]{n.From + from - at, to - from, n.Item}) {
		return false
	}
	return n.right.walk(at+n.N, start, end, yield)
}

// Each is Runs with one thing in each.
func (l *List[T]) Each(start, end int) iter.Seq2[int, Run[T]] {
	return func(yield func(int, Run[T]) bool) {
		for at, r := range l.Runs(start, end) {
			for i := range r.N {
				if !yield(at+i, Run[T]{r.From + i, 1, r.Item}) {
					return
				}
			}
		}
	}
}

// At returns the thing at a position.
func (l *List[T]) At(i int) Run[T] {
	for _, r := range l.Runs(i, i+1) {
		return r
	}
	panic("past the end of the list")
}
