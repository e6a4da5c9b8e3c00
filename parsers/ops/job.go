package ops

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A Job is who applies operations, and what they may see. The zero value sees everything.
type Job struct {
	// Author and Time go on tracked changes and comments.
	Author string
	Time   time.Time
	// Tracked is the Op.Tracked of each operation that has none, in a format that tracks changes.
	Tracked *bool
	// Shown returns a record as the actor may see it, or false if it is withheld whole.
	// It is nil if nothing in the file is withheld.
	Shown func(doc.Record) (doc.Record, bool)
}

// ErrWithheld is an operation on content that the actor may not see.
var ErrWithheld = errors.New("holds something that this workspace keeps from agents, so you cannot change or copy it")

// Withholds reports whether any of a record is kept from the actor. No error may quote such a record.
func (j Job) Withholds(r doc.Record) bool {
	if j.Shown == nil {
		return false
	}
	shown, ok := j.Shown(r)
	return !ok || shown.Text != r.Text || shown.Raw != r.Raw || shown.Formula != r.Formula
}

// Check refuses a place if any of its records is withheld. Call it, with the place as the operation spells
// it and the records as Select would give them now, for all that an operation overwrites, deletes, moves, formats,
// renames or copies, and for the cells that a chart is to show. It does not read records if nothing is withheld.
func (j Job) Check(place string, records iter.Seq[doc.Record]) error {
	if j.Shown == nil {
		return nil
	}
	for r := range records {
		if j.Withholds(r) {
			return fmt.Errorf("%s %w", place, ErrWithheld)
		}
	}
	return nil
}

// A Match is a text that a Replace changes.
type Match[T any] struct {
	// In is what the format gave with the record.
	In T
	// Text is the record's, with the replacements made. Starts are where each stood in the old text, in bytes.
	Text   string
	Starts []int
}

// Matches does the searching for a Replace, among the records within its At, each with whatever the format
// needs to change it. It looks in a record's Formula if that is set, else in Raw, else in Text, so a format
// gives the text as it is stored. Records that cannot hold op.Find may be left out.
// It fails, and lists what it found, unless there is exactly one match or op.All is set.
// It never finds what the actor may not see.
func Matches[T any](j Job, op Op, records iter.Seq2[T, doc.Record]) ([]Match[T], error) {
	const listed = 8
	var matches []Match[T]
	var places []string
	count := 0
	for in, r := range records {
		if j.Withholds(r) {
			if shown, ok := j.Shown(r); ok && strings.Contains(stored(shown), op.Find) {
				return nil, fmt.Errorf("%s %w", r.Locator, ErrWithheld)
			}
			continue
		}
		text := stored(r)
		starts := startsOf(text, op.Find)
		if len(starts) == 0 {
			continue
		}
		matches, count = append(matches, Match[T]{in, strings.ReplaceAll(text, op.Find, *op.With), starts}), count+len(starts)
		for _, start := range starts[:min(len(starts), listed-len(places))] {
			places = append(places, r.Locator+" "+around(text, start, start+len(op.Find)))
		}
	}
	within := ""
	if op.At != "" {
		within = " in " + op.At
	}
	switch {
	case count == 0:
		return nil, fmt.Errorf("%s is not found%s. Letter case, spaces and punctuation must be as read gives them", prose.Quote(op.Find), within)
	case count > 1 && !op.All:
		if count > len(places) {
			places = append(places, fmt.Sprintf("and %d more", count-len(places)))
		}
		return nil, fmt.Errorf(`%s is found %d times%s: %s. Give more of the text, or "at", or "all":true`, prose.Quote(op.Find), count, within, strings.Join(places, "; "))
	}
	return matches, nil
}

func stored(r doc.Record) string {
	switch {
	case r.Formula != "":
		return r.Formula
	case r.Raw != "":
		return r.Raw
	}
	return r.Text
}

func startsOf(text, find string) (starts []int) {
	for at := 0; ; at += len(find) {
		i := strings.Index(text[at:], find)
		if i < 0 {
			return starts
		}
		at += i
		starts = append(starts, at)
	}
}

// around quotes a match with a little of the text on each side.
func around(text string, start, end int) string {
	const margin = 20
	from, to := max(0, start-margin), min(len(text), end+margin)
	quoted := strings.Join(strings.Fields(strings.ToValidUTF8(text[from:to], "")), " ")
	if from > 0 {
		quoted = "…" + quoted
	}
	if to < len(text) {
		quoted += "…"
	}
	return prose.Quote(quoted)
}

// checkKept is the engine's own check, behind that of each format: every record that was
// withheld is still there, and still withheld. A formula counts whatever it now reads or gives.
func (j Job) checkKept(before, after doc.Document) error {
	counts := map[[2]string]int{}
	for sign, d := range map[int]doc.Document{1: before, -1: after} {
		all, err := d.Select("")
		if err != nil {
			return err
		}
		for r := range all.Records {
			if !j.Withholds(r) {
				continue
			} else if r.Formula != "" {
				r = doc.Record{}
			}
			counts[[2]string{r.Text, r.Raw}] += sign
		}
	}
	for key, lost := range counts {
		// A formula in plain sight stops being withheld when its result no longer has anything to redact.
		if lost > 0 && (key != [2]string{} || j.Withholds(doc.Record{Labels: []string{"hidden"}})) {
			return fmt.Errorf("a place that this would change %w", ErrWithheld)
		}
	}
	return nil
}
