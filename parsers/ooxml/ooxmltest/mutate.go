package ooxmltest

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Mutator changes, adds or removes one attribute, element or text of a part.
// What it adds is either made up, or something that it has seen in such a place.
type Mutator struct {
	// attrs and children hold markup, by the name of the element that it was seen in.
	attrs, children map[string][]string
	// values are those seen, by the names of an element and its attribute.
	values map[string][]string
}

// A Mutation is one change to a part.
type Mutation struct {
	// Path names the element, from the root, and How says what was done there.
	Path, How string
	// Step is the end of the path, with the name of what was changed or added.
	Step       string
	start, end int
	markup     string
}

// Apply returns the part with the change made.
func (m Mutation) Apply(part string) string { return part[:m.start] + m.markup + part[m.end:] }

// Touches reports whether the mutation reaches into some bytes of the part.
func (m Mutation) Touches(start, end int) bool { return m.start <= end && start <= m.end }

// An Element is where one stands in a part.
type Element struct {
	name, path string
	// The start tag ends at open, and the end tag begins at close.
	start, open, close, end int
	parent                  bool
}

// Elements lists those of a part, with the ones of each path together. It is nil if the part is not XML in UTF-8.
func Elements(part string) (byPath [][]Element) {
	decoder := xml.NewDecoder(strings.NewReader(part))
	index := map[string]int{}
	var open []Element
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err != nil {
			if start != len(part) {
				return nil
			}
			return byPath
		}
		switch t := token.(type) {
		case xml.StartElement:
			e := Element{name: strings.TrimPrefix(t.Name.Space+":"+t.Name.Local, ":"), path: t.Name.Local, start: start, open: int(decoder.InputOffset())}
			if n := len(open); n > 0 {
				e.path, open[n-1].parent = open[n-1].path+"/"+e.path, true
			}
			open = append(open, e)
		case xml.EndElement:
			e := open[len(open)-1]
			open, e.close, e.end = open[:len(open)-1], start, int(decoder.InputOffset())
			if _, ok := index[e.path]; !ok {
				index[e.path], byPath = len(byPath), append(byPath, nil)
			}
			byPath[index[e.path]] = append(byPath[index[e.path]], e)
		}
	}
}

var attribute = regexp.MustCompile(`\s+([\w:.-]+)\s*=\s*"([^"]*)"`)

// attributes gives the offsets of each, of its name and of its value, in the start tag.
func (e Element) attributes(part string) [][]int {
	tag := part[e.start:e.open]
	return slices.DeleteFunc(attribute.FindAllStringSubmatchIndex(tag, -1), func(at []int) bool { return strings.HasPrefix(tag[at[2]:at[3]], "xmlns") })
}

// Learn takes note of what stands where in a part.
func (m *Mutator) Learn(part string, elements [][]Element) {
	if m.attrs == nil {
		m.attrs, m.children, m.values = map[string][]string{}, map[string][]string{}, map[string][]string{}
	}
	note := func(in map[string][]string, key, markup string) {
		if len(in[key]) < 200 && !slices.Contains(in[key], markup) {
			in[key] = append(in[key], markup)
		}
	}
	for _, alike := range elements {
		for _, e := range alike[:min(len(alike), 3)] {
			tag := part[e.start:e.open]
			for _, at := range e.attributes(part) {
				note(m.attrs, e.name, tag[at[0]:at[1]])
				note(m.values, e.name+" "+tag[at[2]:at[3]], tag[at[4]:at[5]])
			}
			if steps := strings.Split(e.path, "/"); len(steps) > 1 && e.end-e.start < 600 {
				note(m.children, steps[0]+" "+steps[len(steps)-2], part[e.start:e.end])
			}
		}
	}
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// Mutate picks a change. Each path is as likely as another, so that rare features get their turn.
func (m *Mutator) Mutate(r *rand.Rand, part string, elements [][]Element) Mutation {
	for {
		e := pick(r, pick(r, elements))
		mutation, name := m.try(r, part, e)
		if mutation.How != "" && mutation.markup != part[mutation.start:mutation.end] {
			steps := strings.Split(e.path, "/")
			mutation.Path, mutation.Step = e.path, strings.Join(steps[max(len(steps)-2, 0):], "/")+name
			return mutation
		}
	}
}

func (m *Mutator) try(r *rand.Rand, part string, e Element) (_ Mutation, name string) {
	tag, attrs, isRoot := part[e.start:e.open], e.attributes(part), !strings.Contains(e.path, "/")
	switch choice := r.IntN(10); {
	case choice < 4 && len(attrs) > 0:
		at := pick(r, attrs)
		name, value := tag[at[2]:at[3]], tag[at[4]:at[5]]
		if choice == 0 {
			return Mutation{How: "removed" + tag[at[0]:at[1]], start: e.start + at[0], end: e.start + at[1]}, "/@" + name
		}
		other := another(r, value, m.values[e.name+" "+name])
		return Mutation{How: fmt.Sprintf("%s from %q to %q", name, value, other), start: e.start + at[4], end: e.start + at[5], markup: other}, "/@" + name
	case choice == 4:
		added := ` novel="7"`
		if seen := m.attrs[e.name]; len(seen) > 0 && r.IntN(4) > 0 {
			added = pick(r, seen)
		}
		name := attribute.FindStringSubmatch(added)[1]
		if at := e.start + len("<"+e.name); !strings.Contains(tag, name+"=") && declared(part[:e.open], added) {
			return Mutation{How: "added" + added, start: at, end: at, markup: added}, "/@" + name
		}
	case choice == 5 && !isRoot:
		return Mutation{How: "removed", start: e.start, end: e.end}, ""
	case choice == 6 && !isRoot:
		return Mutation{How: "doubled", start: e.end, end: e.end, markup: part[e.start:e.end]}, ""
	case choice == 7:
		return m.addChild(r, part, e)
	case choice > 7 && !e.parent && e.open < e.close:
		text, other := part[e.open:e.close], ""
		if r.IntN(4) > 0 {
			other = another(r, text, nil)
		}
		return Mutation{How: fmt.Sprintf("text from %.40q to %.40q", text, other), start: e.open, end: e.close, markup: other}, "/#text"
	}
	return Mutation{}, ""
}

var firstName = regexp.MustCompile(`^<([\w:.-]+)`)

func (m *Mutator) addChild(r *rand.Rand, part string, e Element) (_ Mutation, name string) {
	steps := strings.Split(e.path, "/")
	local := steps[len(steps)-1]
	added := "<" + strings.TrimSuffix(e.name, local) + `novel val="7"/>`
	if seen := m.children[steps[0]+" "+local]; len(seen) > 0 && r.IntN(4) > 0 {
		added = pick(r, seen)
	}
	if !declared(part[:e.open], added) {
		return Mutation{}, ""
	}
	mutation := Mutation{How: fmt.Sprintf("added %.120s", added), start: e.close, end: e.close, markup: added}
	if e.open == e.end { // It was written as one tag.
		mutation.start, mutation.markup = e.end-len("/>"), ">"+added+"</"+e.name+">"
	}
	return mutation, "/+" + firstName.FindStringSubmatch(added)[1]
}

var prefixed = regexp.MustCompile(`(?:<|\s)(\w+):[\w.-]+[\s=/>]`)

// declared reports whether the start of a part declares all the prefixes in some markup.
func declared(head, markup string) bool {
	head = head[:min(len(head), 8<<10)]
	return !slices.ContainsFunc(prefixed.FindAllStringSubmatch(markup, -1), func(match []string) bool {
		declaration := "xmlns:" + match[1] + "="
		return match[1] != "xml" && match[1] != "xmlns" && !strings.Contains(head, declaration) && !strings.Contains(markup, declaration)
	})
}

// another returns a value that differs: one that was seen, or one like the first.
func another(r *rand.Rand, value string, seen []string) string {
	if len(seen) > 1 && r.IntN(2) == 0 {
		return pick(r, seen)
	}
	if other, ok := map[string]string{"0": "1", "1": "0", "true": "false", "false": "true"}[value]; ok {
		return other
	}
	if n, err := strconv.Atoi(value); err == nil && value == strconv.Itoa(n) {
		return strconv.Itoa(pick(r, []int{n + 1, n * 2, n / 2}))
	}
	if b := []byte(value); bytes.ContainsAny(b, "0123456789") && !bytes.Contains(b, []byte("&")) {
		for {
			if i := r.IntN(len(b)); b[i] >= '0' && b[i] <= '9' {
				b[i] = '0' + (b[i]-'0'+1+byte(r.IntN(9)))%10
				return string(b)
			}
		}
	}
	return value + "x"
}
