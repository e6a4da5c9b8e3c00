package order

import (
	"iter"
	"slices"
)

// A List is the things of a file as operations rearrange them. An operation costs by the number of
// those before it, and not by the length of the list, since what is untouched stays in runs.
type List[T any] struct {
	runs []Run[T]
	size int
}

// A Run is N things as the file had them, from its index From. With From None it is one other thing, the Item.
type Run[T any] struct {
	From, N int
	Item    T
}

// NewList returns the list of a file's n things.
func NewList[T any](n int) *List[T] {
	l := &List[T]{size: n}
	if n > 0 {
		l.runs = []Run[T]{{N: n}}
	}
	return l
}

// Len is the number of things.
func (l *List[T]) Len() int { return l.size }

// cut returns the index of the run that starts at a position, and splits one if it must.
func (l *List[T]) cut(at int) int {
	if at == l.size {
		return len(l.runs)
	}
	for i := range l.runs {
		n := l.runs[i].N
		if at == 0 {
			return i
		} else if at < n {
			l.runs = slices.Insert(l.runs, i+1, Run[T]{From: l.runs[i].From + at, N: n - at})
			l.runs[i].N = at
			return i + 1
		}
		at -= n
	}
	panic("past the end of the list")
}

func (l *List[T]) splice(start, end int, runs []Run[T]) (removed []Run[T]) {
	i := l.cut(start)
	j := l.cut(end)
	removed = slices.Clone(l.runs[i:j])
	l.runs, l.size = slices.Replace(l.runs, i, j, runs...), l.size-(end-start)
	for _, r := range runs {
		l.size += r.N
	}
	return removed
}

// Replace puts items in place of the things from start up to end.
func (l *List[T]) Replace(start, end int, items ...T) {
	runs := make([]Run[T], len(items))
	for i, item := range items {
		runs[i] = Run[T]{From: None, N: 1, Item: item}
	}
	l.splice(start, end, runs)
}

// Move takes out the things from start up to end, and puts them back so that they start at to.
func (l *List[T]) Move(start, end, to int) { l.splice(to, to, l.splice(start, end, nil)) }

// Runs yields the runs from start up to end, each with its position. The list must not change meanwhile.
func (l *List[T]) Runs(start, end int) iter.Seq2[int, Run[T]] {
	return func(yield func(int, Run[T]) bool) {
		at := 0
		for i := 0; i < len(l.runs) && at < end; i++ {
			from, to := max(start, at), min(end, at+l.runs[i].N)
			if from < to {
				r := l.runs[i]
				if r.N = to - from; r.From != None {
					r.From += from - at
				}
				if !yield(from, r) {
					return
				}
			}
			at += l.runs[i].N
		}
	}
}

// Each is Runs with one thing in each.
func (l *List[T]) Each(start, end int) iter.Seq2[int, Run[T]] {
	return func(yield func(int, Run[T]) bool) {
		for at, r := range l.Runs(start, end) {
			for i := range r.N {
				if !yield(at+i, Run[T]{From: r.From + i, N: 1, Item: r.Item}) {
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
