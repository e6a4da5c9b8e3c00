package calc

import (
	"encoding/binary"
	"math"
)

// A cache keeps what many formulas would each work out from the same cells. It is
// emptied when it grows too large, which costs work and changes no result.
type cache struct {
	blocks map[blockKey]*block
	totals map[blockKey]*runningTotal
	sorted map[Range]sortedNumbers
	calls  map[string]Value
	bytes  int
}

// smallest is the size from which a range is worth keeping.
const smallest = 32

// A blockKey is a range without its last row, so that A$1:A5 and A$1:A6 share their work.
type blockKey struct{ sheet, top, left, right int }

func keyOf(in Range) blockKey { return blockKey{in.Sheet, in.Top, in.Left, in.Right} }

// A block is the values of some columns from a row down, as far as they have been read.
type block struct {
	values []Value
	// searches counts those made. One alone does not repay an index.
	searches int
	// exact is the index for lookups, and loose that for criteria.
	exact, loose index
	order        [2]*ordering
}

// remember makes room in the cache.
func (r *run) remember(bytes int) *cache {
	const most = 192 << 20
	if r.cache.bytes += bytes; r.cache.blocks == nil || r.cache.bytes > most {
		r.cache = cache{map[blockKey]*block{}, map[blockKey]*runningTotal{}, map[Range]sortedNumbers{}, map[string]Value{}, bytes}
	}
	return &r.cache
}

// read returns the values of a range, and its block unless it is small.
func (r *run) read(in Range) (*array, *block) {
	const overhead = 256
	rows, cols := in.Bottom-in.Top+1, in.Right-in.Left+1
	used, _ := r.used(in)
	stored := min(rows, used+1)
	if rows*cols < smallest {
		a := r.newArray(rows, cols, stored)
		for i := range a.values {
			a.values[i] = r.cell(in.Sheet, in.Top+i/cols, in.Left+i%cols)
		}
		return a, nil
	}
	r.allow(stored, cols)
	b := r.cache.blocks[keyOf(in)]
	if b == nil {
		b = &block{values: make([]Value, 0, stored*cols)}
		r.remember(overhead + stored*cols*valueBytes).blocks[keyOf(in)] = b
		r.hold(stored * cols * valueBytes)
	} else if more := stored*cols - cap(b.values); more > 0 {
		r.remember(more * valueBytes)
	}
	for i := len(b.values); i < stored*cols; i++ {
		v := r.cell(in.Sheet, in.Top+i/cols, in.Left+i%cols)
		b.values = append(b.values, v)
	}
	return &array{rows: rows, cols: cols, stored: stored, values: b.values[:stored*cols]}, b
}

// callKey spells a call whose arguments are values and ranges, one of them large. It is empty for any other.
func callKey(name string, args []operand) string {
	key, large := append(make([]byte, 0, 128), name...), false
	for i := range args {
		switch o := &args[i]; o.is {
		case isRange:
			large = large || o.size() >= smallest
			key = append(key, 0xff)
			for _, n := range [...]int{o.Sheet, o.Top, o.Left, o.Bottom, o.Right} {
				key = binary.AppendUvarint(key, uint64(n))
			}
		case isValue, isOmitted:
			key = binary.AppendUvarint(append(key, 0, byte(o.is), byte(o.Kind)), math.Float64bits(o.Num))
			key = append(binary.AppendUvarint(key, uint64(len(o.Str))), o.Str...)
		default:
			return ""
		}
	}
	if !large {
		return ""
	}
	return string(key)
}
