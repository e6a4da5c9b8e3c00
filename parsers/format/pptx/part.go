package pptx

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// An openPart is a part being read.
type openPart struct {
	*reader
	*account.Part
}

// cellCost is what a table's cell counts for, so that padding a ragged table
// cannot pass the limit on cells.
const cellCost = doc.MaxUnpackedBytes / doc.MaxCells

// spend reports whether reading can go on.
func (r *reader) spend(bytes int64) bool {
	r.budget -= bytes
	if r.budget < 0 {
		r.fail(fmt.Errorf("%w: its slides unpack to more than %d GiB", doc.ErrLimit, doc.MaxUnpackedBytes>>30))
	}
	return r.err == nil
}

// open gives a damaged part as an empty one, whose Rest has the cause.
func (r *reader) open(part string) *openPart {
	if !r.spend(r.pkg.Size(part) + r.pkg.Size(ooxml.RelsPart(part))) {
		return &openPart{r, r.file.With(part, nil)}
	}
	s := &openPart{r, r.file.Open(part)}
	if errors.Is(s.Err, doc.ErrLimit) {
		r.fail(s.Err)
	}
	r.names = append(r.names, part)
	if slices.ContainsFunc(s.Rels, func(rel ooxml.Rel) bool { return rel.Type == "image" }) {
		s.pinPictures(s.Root)
	}
	return s
}

// peek reads a part without accounting for it. One that cannot be read is nil.
func (r *reader) peek(part string) *ooxml.Node {
	if !r.spend(r.pkg.Size(part)) {
		return nil
	}
	root, _ := r.pkg.Tree(part) // Whoever accounts for the part tells of its damage.
	return root
}

// pinned names the attribute that stands for a picture's content. No file can have the name.
const pinned = "(picture)"

// pinPictures puts in the place of each link to a picture what the picture is, so
// that the link means the same in any part that inherits it.
func (s *openPart) pinPictures(n *ooxml.Node) {
	for i, a := range n.Attrs {
		if n.Name != "blip" || a.Name != "embed" || !a.IsRel() {
			continue
		}
		if rel, _ := s.Rel(a.Value); rel.Type == "image" && !rel.External && s.image(rel.Target) != nil {
			s.Follow(a.Value)
			n.Attrs[i] = ooxml.Attr{Name: pinned, Value: string(s.images[rel.Target].Sum[:])}
		}
	}
	for _, child := range n.Children {
		s.pinPictures(child)
	}
}

// image is nil for a part that cannot be read.
func (r *reader) image(part string) *deck.Image {
	image, known := r.images[part]
	if known {
		return image
	}
	if sum, err := r.pkg.ByteSum(part); err == nil {
		pkg := r.pkg
		image = &deck.Image{Part: part, Sum: sum, Size: pkg.Size(part), Read: func() ([]byte, error) { return pkg.Read(part) }}
		r.pictures[string(sum[:])], r.names = image, append(r.names, part)
		r.file.Call(part, string(sum[:]))
	}
	r.images[part] = image
	return image
}

var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// key stands for some elements as they are written, within one process. It is 0 if all are nil or empty.
func (s *openPart) key(nodes ...*ooxml.Node) (key uint64) {
	for _, n := range nodes {
		if !empty(n) {
			key = mix(key, s.sum(n))
		}
	}
	return key
}

func (s *openPart) sum(n *ooxml.Node) uint64 {
	sum := maphash.Comparable(seed, [4]string{n.Space, n.Name, n.Text, n.Requires})
	for _, a := range n.Attrs {
		if a.IsRel() {
			rel, _ := s.Follow(a.Value) // What is worked out once for a key is not looked at again.
			sum += maphash.Comparable(seed, [4]string{a.Name, rel.Type, rel.Target, strconv.FormatBool(a.Value == "")})
		} else {
			sum += maphash.Comparable(seed, [3]string{a.Space, a.Name, a.Value})
		}
	}
	for _, child := range n.Children {
		sum = mix(sum, s.sum(child))
	}
	for _, branch := range n.Unread {
		sum = mix(sum, s.sum(branch))
	}
	return sum
}

// takeShared is Take for an element of which many slides leave the same, such as a placeholder.
func (s *openPart) takeShared(n *ooxml.Node) *account.Rest {
	key := s.sumLeft(n)
	if _, known := s.left[key]; !known {
		s.left[key] = s.Left(n, nil)
	}
	n.HandOver()
	return s.left[key]
}

// sumLeft stands for all of an element that is not claimed.
func (s *openPart) sumLeft(n *ooxml.Node) uint64 {
	if ooxml.Foreign(n.Space) || len(n.Unread) > 0 {
		return mix(s.sum(n), maphash.String(seed, s.Name))
	}
	type head struct {
		space, name, text, requires string
		claimed                     bool
	}
	own := head{n.Space, n.Name, n.Text, n.Requires, n.Claimed()}
	if n.TextClaimed() {
		own.text = ""
	}
	sum := maphash.Comparable(seed, own)
	for _, a := range n.Attrs {
		if a.IsRel() && !a.Claimed {
			sum += maphash.String(seed, s.Name) // It leads elsewhere from another part.
		}
		if a.Claimed && a.Space == "" {
			a.Value = ""
		}
		sum += maphash.Comparable(seed, a)
	}
	for _, child := range n.Children {
		if !child.HandedOver() || ooxml.Foreign(child.Space) {
			sum = mix(sum, s.sumLeft(child))
		}
	}
	return sum
}

// A spelling stands for how a shape's styles are written, and how its text is split into runs.
type spelling struct{ styles, runs uint64 }

// traces returns the spelling so far, and starts another.
func (w *spelling) traces() (rest *account.Rest) {
	if w.styles != 0 {
		rest = account.Written(traceStyles, strconv.FormatUint(w.styles, 36))
	}
	if w.runs != 0 {
		rest = account.Join(rest, account.Written(traceRuns, strconv.FormatUint(w.runs, 36)))
	}
	*w = spelling{}
	return rest
}

// inherited hands over some elements that count only by what they come to, and returns their key.
func (s *openPart) inherited(nodes ...*ooxml.Node) (key uint64) {
	var present uint64
	for i, n := range nodes {
		if n.HandOver() != nil {
			present |= 1 << i
		}
	}
	key = s.key(nodes...)
	s.written.styles = mix(s.written.styles, key+present)
	return key
}

func empty(n *ooxml.Node) bool {
	return n == nil || len(n.Attrs) == 0 && len(n.Children) == 0 && len(n.Unread) == 0 && n.Text == ""
}

// points reads a length.
func points(n *ooxml.Node, name string) float64 {
	return drawingml.Number(n, name) / drawingml.PerPoint
}

// split moves some attributes and children of an element that the reader made into another of its name.
func split(n *ooxml.Node, names ...string) *ooxml.Node {
	other := drawingml.Element(n.Name).With(n.TakeEach(names...)...)
	n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool {
		moves := a.Space == "" && slices.Contains(names, a.Name)
		if moves {
			other.Attrs = append(other.Attrs, a)
		}
		return moves
	})
	return other
}

func setAttr(n *ooxml.Node, name, value string) {
	split(n, name)
	n.Attrs = append(n.Attrs, ooxml.Attr{Name: name, Value: value})
}

// shortenURI drops the start of a graphic's URI, which Strict files spell differently.
func shortenURI(n *ooxml.Node) {
	for _, start := range []string{"http://schemas.openxmlformats.org/drawingml/2006/", "http://purl.oclc.org/ooxml/drawingml/"} {
		if rest, ok := strings.CutPrefix(n.Attr("uri"), start); ok {
			setAttr(n, "uri", rest)
		}
	}
}
