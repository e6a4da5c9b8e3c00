package xlsx

import (
	"bytes"
	"hash/maphash"
	"math"
	"strconv"

	"docket/parsers/align/pairing"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
)

// leftovers is what a scanner keeps for package account, since it builds no tree.
type leftovers struct {
	// prefix is that of the elements that are the sheet's own.
	prefix string
	// keepsSpaces is set if the part says to keep the spaces around all of its texts.
	keepsSpaces bool
	// left is what was met and not understood, since it was last taken.
	left leftover
	// spelling stands for all that could have been written in another way, to the same effect.
	spelling uint64
	// fonts has those of the runs that were read.
	fonts map[grid.FontKey]bool
	// rests lets the many cells that have one leftover share its Rest.
	rests map[restKey]*account.Rest
}

// A leftover has the name of the first thing that was not understood, and a digest of all of them.
type leftover struct {
	name   string
	digest uint64
}

type restKey struct {
	kind *account.Kind
	leftover
}

var seed = maphash.MakeSeed()

func hash(b []byte) uint64 {
	if len(b) == 0 {
		return 0
	}
	return maphash.Bytes(seed, b)
}

func (l *leftover) add(other leftover) {
	if l.name == "" {
		*l = other
	} else if other.name != "" {
		l.digest = pairing.Mix(l.digest) + other.digest
	}
}

func (l *leftovers) leave(name []byte, digest uint64) {
	l.left.add(leftover{string(name), pairing.Mix(hash(name) + digest)})
}

func (l *leftovers) startAfresh() (was leftover) {
	was, l.left = l.left, leftover{}
	return was
}

func (l *leftovers) restOf(key restKey) *account.Rest {
	if l.rests == nil {
		l.rests = map[restKey]*account.Rest{}
	}
	return cached(l.rests, key, func() *account.Rest { return account.Value(key.kind, key.name, strconv.FormatUint(key.digest, 16)) })
}

// takeLeft returns what was not understood since it was last called.
func (l *leftovers) takeLeft() *account.Rest {
	if l.left.name == "" {
		return nil
	}
	return l.restOf(restKey{nil, l.startAfresh()})
}

// spell notes an attribute that has no effect of its own.
func (l *leftovers) spell(name, value []byte) { l.spelling += pairing.Mix(hash(name) ^ hash(value)) }

func (l *leftovers) written() *account.Rest {
	return account.Written(grid.TraceCells, strconv.FormatUint(l.spelling, 16))
}

// flag reads a switch that is usually off.
func (l *leftovers) flag(name, value []byte) bool {
	on, ok := ooxml.ParseBool(string(value))
	if !ok {
		l.leave(name, hash(value))
	} else if !on || len(value) > 1 {
		l.spell(name, value)
	}
	return on
}

// switched is the Rest of a switch that is not compared.
func (l *leftovers) switched(kind *account.Kind, name, value []byte) *account.Rest {
	if !l.flag(name, value) {
		return nil
	}
	return l.restOf(restKey{kind, leftover{name: string(name)}})
}

// index reads a number that is usually 0.
func (l *leftovers) index(name, value []byte) uint16 {
	n := parseInt(value)
	if n < 0 || n > math.MaxUint16 {
		l.leave(name, hash(value))
	} else if value[0] == '0' {
		l.spelling++
	}
	return styleIndex(n)
}

func (l *leftovers) leaveAttribute(name, value []byte) {
	if declares := bytes.HasPrefix(name, []byte("xmlns")); string(name) == "xml:space" || declares && bytes.Contains(value, []byte("/spreadsheetml/")) {
		l.spell(name, value)
	} else {
		l.leave(local(name), hash(name)^hash(value))
	}
}

func (s *scanner) leaveAttributes(t token) {
	for name, value := range s.attributes(t) {
		s.leaveAttribute(name, value)
	}
}

func prefixOf(t token) []byte {
	return t.raw[1 : 1+bytes.IndexAny(t.raw[1:], spaces+"/>")-len(t.name)]
}

// is reports whether an element has a name. One with another prefix than its neighbours is read
// all the same, and is noted: it may be of a namespace that Excel passes over.
func (s *scanner) is(t token, name string) bool {
	if string(t.name) != name {
		return false
	}
	if prefix := prefixOf(t); string(prefix) != s.prefix {
		s.leave(t.name, hash(prefix))
	}
	return true
}

// leaveElement reads to the end of an element that is not understood.
func (s *scanner) leaveElement(t token) {
	name := bytes.Clone(t.name)
	s.leave(name, s.skip(t))
}

// skip reads an element to its end, and returns a digest of it.
func (s *scanner) skip(t token) (digest uint64) {
	for depth := 0; t.kind != tokenEOF; t = s.next() {
		switch t.kind {
		case tokenStart:
			depth++
			digest = pairing.Mix(digest + hash(t.name))
			for name, value := range s.attributes(t) {
				digest += pairing.Mix(hash(name) ^ pairing.Mix(hash(value)))
			}
		case tokenEnd:
			if depth--; depth == 0 {
				return digest
			}
			digest = pairing.Mix(digest)
		default:
			digest += hash(bytes.TrimSpace(t.raw))
		}
	}
	return digest
}
