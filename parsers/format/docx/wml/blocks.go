package wml

import (
	"slices"
	"strings"
)

// containers hold paragraphs and tables, and must end in a paragraph.
var containers = []string{"body", "tc", "hdr", "ftr", "footnote", "endnote", "comment", "txbxContent"}

// Container returns the body, cell, note, header or text box that the element is in.
func (e *Elem) Container() *Elem { return e.Above(containers...) }

// Blocks returns the paragraphs and tables of a container, through any wrappers.
func (e *Elem) Blocks() []*Elem { return e.Find("p", "tbl", "altChunk") }

// Rows returns those of a table.
func (e *Elem) Rows() []*Elem { return e.Find("tr") }

// Cells returns those of a row.
func (e *Elem) Cells() []*Elem { return e.Find("tc") }

// IsWrapper reports whether the element only wraps its content, as a content control does.
func (e *Elem) IsWrapper() bool { return e.Is("sdt", "sdtContent", "customXml") }

// Unwrapped returns the outermost wrapper around the element, or else the element.
func (e *Elem) Unwrapped() *Elem {
	for e.Parent.IsWrapper() {
		e = e.Parent
	}
	return e
}

// Neighbour returns the paragraph or table after one in its container or, if step is -1, before it.
func (e *Elem) Neighbour(step int) *Elem {
	for ; e.Parent != nil; e = e.Parent {
		for i := e.Index() + step; i >= 0 && i < len(e.Parent.Children); i += step {
			if found := e.Parent.Children[i].Blocks(); found != nil && step > 0 {
				return found[0]
			} else if found != nil {
				return found[len(found)-1]
			}
		}
		if e.Parent.Is(containers...) {
			break
		}
	}
	return nil
}

// Needed reports whether a paragraph must stay: its container has to end in one, and two tables with none between become one.
func (e *Elem) Needed() bool {
	before, after := e.Neighbour(-1), e.Neighbour(1)
	return after == nil && !before.Is("p") || before.Is("tbl") && after.Is("tbl")
}

// RangeKey is equal for the start and the end of a bookmark or the like, and "" for any other element.
func (e *Elem) RangeKey() string {
	for _, suffix := range []string{"Start", "End"} {
		if kind, is := strings.CutSuffix(e.Name, suffix); is && (kind == "bookmark" || kind == "perm" || strings.HasSuffix(kind, "Range")) {
			return kind + " " + e.Attr("id")
		}
	}
	return ""
}

// LooseEnds returns the starts and ends of ranges within the element whose other ends are not.
func (e *Elem) LooseEnds() []*Elem {
	var ends []*Elem
	counts := map[string]int{}
	e.Walk(func(c *Elem) bool {
		if key := c.RangeKey(); key != "" {
			ends = append(ends, c)
			counts[key]++
		}
		return true
	})
	return slices.DeleteFunc(ends, func(c *Elem) bool { return counts[c.RangeKey()] > 1 })
}

// Discard removes the element, and any table or wrapper that this leaves empty. The ends of ranges that reach outside it stay.
func (e *Elem) Discard() {
	isBlock := e.Is("p", "tbl", "tr", "tc")
	for e != nil && e.Parent != nil {
		parent := e.Parent
		if !e.Is("sdtContent") {
			e.Replace(e.LooseEnds()...)
		}
		if e = parent; !isBlock || !e.IsWrapper() && !e.Is("tbl", "tr") || e.Find("p") != nil {
			return
		}
	}
}

// OpenFields is the number of fields that begin in some elements, less those that end there. It is not 0 either if one ends first.
func OpenFields(elems ...*Elem) (depth int) {
	for _, e := range elems {
		for _, mark := range e.Find("fldChar") {
			switch kind := mark.Attr("fldCharType"); {
			case kind == "begin":
				depth++
			case depth == 0:
				return -1
			case kind == "end":
				depth--
			}
		}
	}
	return depth
}

// SplitAfter splits the elements around one, up to and including top, so that it is the last thing in them.
func (e *Elem) SplitAfter(top *Elem) {
	for ; e != top; e = e.Parent {
		if rest := slices.Clone(e.Parent.Children[e.Index()+1:]); len(rest) > 0 {
			e.Parent.PutAfter(e.Parent.twin().Append(rest...))
		}
	}
}

// SplitBefore is SplitAfter, so that the element is the first thing. It returns what then stands for top.
func (e *Elem) SplitBefore(top *Elem) *Elem {
	for e != top {
		parent, i := e.Parent, e.Index()
		if i > 0 && !parent.Children[i-1].Is("rPr") {
			twin := parent.twin().Append(slices.Clone(parent.Children[i:])...)
			if parent.PutAfter(twin); parent == top {
				return twin
			}
		}
		e = e.Parent
	}
	return top
}

func (e *Elem) twin() *Elem {
	twin := e.Shell()
	if own := e.Child("rPr"); own != nil {
		twin.Append(own.Clone())
	}
	return twin
}
