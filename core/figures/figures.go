// Package figures looks for each number and date that an edit brings in among the
// evidence that it cites. What it finds is a match, never a proof.
//
// It reads only Diff.Changes and File.Select. For an agent's report, pass the diffs that
// the read policy gives, with Before and After set to the files that it gives, and
// sources that went through it too.
package figures

import (
	"fmt"

	"docket/parsers"
)

// A Source is one citation. A nil File, or a locator that it lacks, has no figures.
type Source struct {
	File *parsers.File
	// Locator is "" for the whole file.
	Locator string
}

// Status is how a figure stands with the evidence.
type Status string

// The statuses of a figure.
const (
	// Traced is in the evidence, perhaps rounded or written another way.
	Traced Status = "traced"
	// Near is not in the evidence, but is one slip away from a figure that is.
	Near      Status = "near"
	Unsourced Status = "unsourced"
)

// A Figure is a number or date that an edit brings in.
type Figure struct {
	// Diff is the index of its diff, and Path the name of that diff's new file.
	Diff int    `json:"-"`
	Path string `json:"path"`
	// Locator is the record that holds it in the new version: a line, cell, shape, paragraph or page.
	Locator string `json:"locator"`
	// Change is the Locator of the change that brought it in, which may be a whole row or slide.
	Change string `json:"-"`
	// Text is the figure as it is written, such as "$19.15k".
	Text   string `json:"text"`
	Status Status `json:"status"`
	// Match is nil for an Unsourced figure.
	Match *Match `json:"match,omitempty"`
	// Why says how a Near figure differs from its Match, or how a Traced one was rounded or scaled.
	Why string `json:"why,omitempty"`
}

// A Match is a figure in the evidence.
type Match struct {
	// Evidence is the index of its Source.
	Evidence int    `json:"evidence"`
	Locator  string `json:"locator"`
	// Text is the figure as it stands in that record's text, or in its formula.
	Text string `json:"text"`
}

// A Report has an edit's figures, in the order of its changes.
type Report struct {
	Figures   []Figure `json:"figures"`
	Traced    int      `json:"traced"`
	Near      int      `json:"near"`
	Unsourced int      `json:"unsourced"`
	// LeftOut has a sentence for each part of the edit or the evidence that was not looked at.
	LeftOut []string `json:"left_out"`
}

// Bounds on the work for one edit.
const (
	mostFigures = 2000
	// These hold for the edit's new text, for its old text, and for the evidence.
	mostRecords = 200_000
	mostBytes   = 8 << 20
	mostNumbers = 100_000
)

// Trace reports on the figures in some diffs. A nil diff is passed over.
func Trace(diffs []*parsers.Diff, evidence []Source) *Report {
	report := &Report{Figures: []Figure{}, LeftOut: []string{}}
	claims := broughtIn(diffs, report)
	if len(claims) == 0 {
		return report
	}
	sources := indexOf(evidence, report)
	for _, c := range claims {
		f := Figure{Diff: c.file, Path: diffs[c.file].After.Name, Locator: c.locator, Change: c.change, Text: c.text}
		var found *placed
		if f.Status, found, f.Why = sources.find(&c.figure); found != nil {
			f.Match = &Match{Evidence: found.file, Locator: found.locator, Text: found.text}
		}
		switch report.Figures = append(report.Figures, f); f.Status {
		case Traced:
			report.Traced++
		case Near:
			report.Near++
		default:
			report.Unsourced++
		}
	}
	return report
}

// Summary is a header's words, such as "7 of 8 figures traced", or "" if there are no figures.
func (r *Report) Summary() string {
	switch total := len(r.Figures); total {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("%d of 1 figure traced", r.Traced)
	default:
		return fmt.Sprintf("%d of %d figures traced", r.Traced, total)
	}
}

func (r *Report) leaveOut(format string, args ...any) {
	r.LeftOut = append(r.LeftOut, fmt.Sprintf(format, args...))
}

// An allowance is the work that may still be done.
type allowance struct{ records, bytes, numbers int }

func fullAllowance() allowance { return allowance{mostRecords, mostBytes, mostNumbers} }

func (a *allowance) spent() bool { return a.records < 0 || a.bytes < 0 || a.numbers < 0 }

// take charges for one text, and returns the part of it that may be read.
func (a *allowance) take(text string) string {
	if a.spent() {
		return ""
	}
	room := a.bytes
	a.records, a.bytes = a.records-1, a.bytes-len(text)
	return parsers.Prefix(text, room)
}
