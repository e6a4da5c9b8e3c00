// Package opstest has the properties that every format's Editor must hold, and a short way to write operations in tests.
package opstest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops"
)

// Parse reads operations that are written as JSON objects with no path, such as {"op":"delete","at":"L2"}.
func Parse(objects ...string) ([]ops.Op, error) {
	list := make([]json.RawMessage, len(objects))
	for i, object := range objects {
		list[i] = []byte(strings.Replace(object, "{", `{"path":"f",`, 1))
	}
	return ops.Parse(list)
}

// Apply does such operations to a file, which is nil if they create it.
func Apply(e ops.Editor, job ops.Job, data []byte, objects ...string) ([]byte, error) {
	list, err := Parse(objects...)
	if err != nil {
		return nil, err
	}
	return apply(e, job, data, list)
}

// Set writes values as a set does. Each pair is a locator and a value in JSON.
func Set(e ops.Editor, data []byte, pairs ...string) ([]byte, error) {
	var list []ops.Op
	for pair := range slices.Chunk(pairs, 2) {
		op := ops.Op{Kind: ops.Write, At: pair[0], Value: &ops.Value{}, Short: true}
		if err := op.Value.UnmarshalJSON([]byte(pair[1])); err != nil {
			return nil, err
		}
		list = append(list, op)
	}
	return apply(e, ops.Job{}, data, list)
}

func apply(e ops.Editor, job ops.Job, data []byte, list []ops.Op) (_ []byte, err error) {
	v := ops.Version{Data: data}
	if list[0].Kind != ops.Create {
		if v.Doc, err = e.Parse(data); err != nil {
			return nil, err
		}
	}
	return e.Apply(v, list, job)
}

// Differences lists all that tells two files apart, but for traces of saving and what follows from other changes.
func Differences(t testing.TB, e ops.Editor, a, b []byte) (all []string) {
	t.Helper()
	if bytes.Equal(a, b) {
		return nil
	}
	c := e.Compare(mustParse(t, e, a), mustParse(t, e, b))
	for _, change := range slices.AppendSeq(slices.Clone(c.Notes()), c.Changes()) {
		if change.What != doc.WhatSaving && !change.Derived() {
			all = append(all, fmt.Sprintf("%+v", change))
		}
	}
	for _, unseen := range c.Unseen() {
		all = append(all, fmt.Sprintf("%+v", unseen))
	}
	return all
}

func mustParse(t testing.TB, e ops.Editor, data []byte) doc.Document {
	t.Helper()
	parsed, err := e.Parse(data)
	if err != nil {
		t.Fatalf("the result does not parse: %v", err)
	}
	return parsed
}

// Edit does up to n operations to a file, each of which next makes for the file as it then is, and returns
// the result. It passes over those that are refused. It checks that they give the same as one list as they
// did one by one, and that deriving them from the result and applying that gives the same again, with nothing left over.
func Edit(t testing.TB, e ops.Editor, base []byte, random *rand.Rand, n int, next func(*rand.Rand, doc.Document) string) []byte {
	t.Helper()
	edited, done := base, []string(nil)
	for range n {
		object := next(random, mustParse(t, e, edited))
		if _, err := Parse(object); err != nil {
			t.Fatalf("%s: %v", object, err)
		}
		if data, err := Apply(e, ops.Job{}, edited, object); err == nil {
			edited, done = data, append(done, object)
		} else if strings.Contains(err.Error(), "the editor failed") {
			t.Fatalf("%s after %s: %v", object, done, err)
		}
	}
	if done == nil {
		return base
	}
	same := func(what string, data []byte, err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s of %s: %v", what, done, err)
		} else if differences := Differences(t, e, edited, data); differences != nil {
			t.Fatalf("%s of %s differs: %s", what, done, differences)
		}
	}
	data, err := Apply(e, ops.Job{}, base, done...)
	same("one list", data, err)
	if e.Derive != nil {
		data, left, err := e.Replay(base, edited)
		if same("the derivation", data, err); len(left) > 0 {
			t.Fatalf("the derivation of %s leaves %+v", done, left)
		}
	}
	return edited
}

// Merge checks that two edits which do not touch merge, to the same document in either order, and returns that.
func Merge(t testing.TB, e ops.Editor, base, a, b []byte) []byte {
	t.Helper()
	var merged [2][]byte
	for i, pair := range [][2][]byte{{a, b}, {b, a}} {
		data, clashes, err := e.Merge(base, pair[0], pair[1])
		if merged[i] = data; err != nil || len(clashes) > 0 {
			t.Fatalf("the edits do not merge: %v %+v", err, clashes)
		}
	}
	if differences := Differences(t, e, merged[0], merged[1]); differences != nil {
		t.Fatalf("the order of merging matters: %s", differences)
	}
	return merged[0]
}
