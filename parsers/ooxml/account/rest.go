package account

import (
	"cmp"
	"hash/maphash"
	"slices"
)

// A Rest is what no comparer claimed of one thing in a file. It is immutable, and nil if there is nothing.
type Rest struct {
	items  []*item
	traces traceSums
}

// An item is an element, an attribute, a text or a relationship that may have an effect.
type item struct {
	id
	value    string
	kind     *Kind
	part     string
	within   float64
	link     *link
	children []*item
	// sum stands for all of the above. It proves two items the same only if neither has links.
	sum      uint64
	hasLinks bool
	// shell is set if the element says nothing by being there, and loose if its place
	// among its neighbours says nothing.
	shell, loose bool
	// blanket is set if all that is found inside is of the item's own kind.
	blanket bool
}

// An id tells an item from its neighbours. A name starts with "@", "#" or ">" as in a path.
type id struct{ space, name, key string }

// A link leads to a part, which is read only if it has to be compared.
type link struct {
	file *File
	part string
}

// seed is unknown to whoever wrote the files, so sums cannot be made to collide.
var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

func sumOf(texts ...string) (sum uint64) {
	for _, text := range texts {
		sum = mix(sum, maphash.String(seed, text))
	}
	return sum
}

// seal works out an item's sum, once its children are in place.
func (it *item) seal() *item {
	it.sum = sumOf(it.space, it.name, it.key, it.value)
	if it.shell {
		it.sum++
	}
	if it.link != nil {
		it.sum, it.hasLinks = mix(it.sum, uint64(it.link.file.Package.Checksum(it.link.part))), true
	}
	it.sum = mix(it.sum, sumAll(it.children))
	it.hasLinks = it.hasLinks || slices.ContainsFunc(it.children, func(child *item) bool { return child.hasLinks })
	return it
}

func sumAll(items []*item) uint64 {
	var inOrder, inAnyOrder uint64
	for _, it := range items {
		if it.loose {
			inAnyOrder += it.sum
		} else {
			inOrder = mix(inOrder, it.sum)
		}
	}
	return mix(inOrder, inAnyOrder)
}

// traceSums has, for each trace, a sum of all that was found of it.
type traceSums []traceSum

type traceSum struct {
	trace *Trace
	sum   uint64
}

func (ts *traceSums) add(trace *Trace, sum uint64) {
	for i := range *ts {
		if t := &(*ts)[i]; t.trace == trace {
			t.sum = mix(t.sum, sum)
			return
		}
	}
	*ts = append(*ts, traceSum{trace, sum})
}

func newRest(items []*item, traces traceSums) *Rest {
	if len(items)+len(traces) == 0 {
		return nil
	}
	return &Rest{items, traces}
}

func (r *Rest) content() ([]*item, traceSums) {
	if r == nil {
		return nil, nil
	}
	return r.items, r.traces
}

// Join makes one Rest of several, in order.
func Join(rests ...*Rest) *Rest {
	var joined Rest
	var only *Rest
	count := 0
	for _, r := range rests {
		if r != nil {
			only, count = r, count+1
		}
	}
	if count <= 1 {
		return only
	}
	for _, r := range rests {
		items, traces := r.content()
		joined.items = append(joined.items, items...)
		for _, t := range traces {
			joined.traces.add(t.trace, t.sum)
		}
	}
	return &joined
}

// Under marks a Rest with a key. Once joined with others, it is compared only with
// the one that has the same key, wherever that stands.
func Under(key string, r *Rest) *Rest {
	if r.Empty() {
		return r
	}
	return &Rest{[]*item{(&item{id: id{name: "under", key: key}, children: r.items, shell: true, loose: true}).seal()}, r.traces}
}

// As makes all that is found in a Rest one kind, for a part in which the usual names would mislead.
func As(kind *Kind, r *Rest) *Rest {
	if r.Empty() {
		return r
	}
	return &Rest{[]*item{(&item{id: id{name: "as", key: kind.Name}, kind: kind, children: r.items, shell: true, loose: true, blanket: true}).seal()}, r.traces}
}

// Value is a Rest for something that the reader worked out, or met outside a tree, and does not
// compare. A nil kind is one that Docket does not know, and is then called by the name.
func Value(kind *Kind, name, value string) *Rest {
	return &Rest{items: []*item{(&item{id: id{name: name}, value: value, kind: kind, loose: true}).seal()}}
}

// Written is a Rest that says how something was written, where the comparer answers for its effect.
// A difference in the texts is that trace. List the trace in the format's Rules.
func Written(trace *Trace, texts ...string) *Rest {
	return &Rest{traces: traceSums{{trace, sumOf(texts...)}}}
}

// Empty reports whether there is nothing but traces.
func (r *Rest) Empty() bool { return r == nil || len(r.items) == 0 }

// Sum stands for all but the traces, within one process, as a key for matching or sharing.
// Only Compare can say that two Rests are the same, since a part that one leads to counts here by its checksum.
func (r *Rest) Sum() uint64 {
	if r.Empty() {
		return 0
	}
	return cmp.Or(sumAll(r.items), 1)
}
