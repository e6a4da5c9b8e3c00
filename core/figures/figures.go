// Package figures looks for each number and date that an edit brings in among the
// evidence that it cites. What it finds is a match, never a proof.
//
// It reads only Diff.Changes and File.Select. For an agent's report, pass the diffs that
// the read policy gives, with Before and After set to the files that it gives, and
// sources that went through it too.
package figures

import (
	"fmt"
	"slices"

	"docket/core/phrase"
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
	// Traced is in the evidence, perhaps rounded or written another way, under labels that agree or beyond chance.
	Traced Status = "traced"
	// Computed is not in the evidence, but is a total, difference, share or the like of figures that are.
	Computed Status = "computed"
	// Doubtful is in the evidence, but under another label than its words name, or perhaps by chance.
	Doubtful Status = "doubtful"
	// Near is not in the evidence, but is one slip away from a figure that is.
	Near      Status = "near"
	Unsourced Status = "unsourced"
)

// Statuses has them all, those that most need a person's eye first.
var Statuses = []Status{Doubtful, Near, Unsourced, Computed, Traced}

// Supported reports whether the evidence bears a figure out.
func (s Status) Supported() bool { return s == Traced || s == Computed }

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
	// Match is nil for a Computed or Unsourced figure.
	Match *Match `json:"match,omitempty"`
	// Why says how a Near figure differs from its Match, what makes one Doubtful, or how a Traced one was rounded or scaled.
	Why string `json:"why,omitempty"`
	// How is a Computed figure's sum, and Inputs where its operands stand.
	How    string  `json:"how,omitempty"`
	Inputs []Match `json:"inputs,omitempty"`
}

// A Match is a figure in the evidence.
type Match struct {
	// Evidence is the index of its Source.
	Evidence int    `json:"evidence"`
	Locator  string `json:"locator"`
	// Text is the figure as it stands in that record's text, or in its formula.
	Text string `json:"text"`
	// Label is what it stands under, such as "South · Revenue".
	Label string `json:"label,omitempty"`
}

func (f *placed) match() *Match {
	return &Match{Evidence: f.file, Locator: f.locator, Text: f.text, Label: f.caption()}
}

// Sources returns a figure's match, or the operands of its sum.
func (f Figure) Sources() []Match {
	if f.Match != nil {
		return []Match{*f.Match}
	}
	return f.Inputs
}

// A Report has an edit's figures, in the order of its changes.
type Report struct {
	Figures   []Figure `json:"figures"`
	Traced    int      `json:"traced"`
	Computed  int      `json:"computed"`
	Doubtful  int      `json:"doubtful"`
	Near      int      `json:"near"`
	Unsourced int      `json:"unsourced"`
	// LeftOut has a sentence for each part of the edit or the evidence that was not looked at.
	LeftOut []string `json:"left_out"`
}

// mostFigures is how many of one edit's are traced.
const mostFigures = 2000

// The edit's new text and its old text each have the first allowance, and all of the evidence has the second.
var editAllowance, evidenceAllowance = allowance{200_000, 8 << 20, 100_000}, allowance{1_500_000, 32 << 20, 500_000}

// Trace reports on the figures in some diffs. A nil diff is passed over.
func Trace(diffs []*parsers.Diff, evidence []Source) *Report {
	report := &Report{Figures: []Figure{}, LeftOut: []string{}}
	claims := broughtIn(diffs, report)
	if len(claims) == 0 {
		return report
	}
	sources := indexOf(evidence, report)
	verdicts := make([]verdict, len(claims))
	for i := range claims {
		verdicts[i] = sources.inquire(&claims[i].placed).find()
	}
	for i, c := range claims {
		f := Figure{Diff: c.file, Path: diffs[c.file].After.Name, Locator: c.locator, Change: c.change, Text: c.text}
		v := verdicts[i]
		if v.status != Traced && !v.misplaced {
			q := sources.inquire(&c.placed)
			if s := q.compute(beside(claims, verdicts, i)); s != nil {
				v, f.How, f.Inputs = verdict{status: Computed}, s.how(c.kind() == share), s.inputs()
			} else if v.source == nil {
				if v.source, v.why = q.findSlip(); v.source != nil {
					v.status = Near
				}
			}
		}
		if f.Status, f.Why = v.status, v.why; v.source != nil {
			f.Match = v.source.match()
		}
		report.Figures = append(report.Figures, f)
		*report.count(f.Status)++
	}
	if !sources.spend(0) {
		report.leaveOut("Sums were tried for only the first of the figures that the evidence lacks.")
	}
	return report
}

// beside returns the matches of the traced figures in one claim's sentence, or else in its row or its column.
func beside(claims []claim, verdicts []verdict, i int) []*placed {
	const reach = 40
	var sentence, row, column []*placed
	for j, c := max(0, i-reach), &claims[i]; j < min(len(claims), i+reach); j++ {
		switch other, source := &claims[j], verdicts[j].source; {
		case verdicts[j].status != Traced || other.year || other.dates != nil:
		case c.clause != nil && other.clause != nil && other.clause.sentence == c.clause.sentence:
			sentence = append(sentence, source)
		case c.row != nil && other.row == c.row:
			row = append(row, source)
		case c.row != nil && c.row.total && other.column == c.column:
			column = append(column, source)
		}
	}
	return slices.Concat(sentence, row, column)
}

func (r *Report) count(s Status) *int {
	return map[Status]*int{Traced: &r.Traced, Computed: &r.Computed, Doubtful: &r.Doubtful, Near: &r.Near, Unsourced: &r.Unsourced}[s]
}

// Total counts all of the figures, listed or not.
func (r *Report) Total() int { return r.Supported() + r.Unsupported() }

// Supported counts the figures that are traced or computed.
func (r *Report) Supported() int { return r.Traced + r.Computed }

// Unsupported counts the others, which a person should check.
func (r *Report) Unsupported() int { return r.Doubtful + r.Near + r.Unsourced }

// Ranked returns the figures in the order of Statuses.
func (r *Report) Ranked() []Figure {
	return slices.SortedStableFunc(slices.Values(r.Figures), func(a, b Figure) int {
		return slices.Index(Statuses, a.Status) - slices.Index(Statuses, b.Status)
	})
}

// Summary is a header's words, such as "5 of 8 figures traced, 2 computed, 1 doubtful", or "" if there are no figures.
func (r *Report) Summary() string {
	if r.Total() == 0 {
		return ""
	}
	summary := fmt.Sprintf("%d of %s traced", r.Traced, phrase.Plural(r.Total(), "figure"))
	for _, s := range []Status{Computed, Doubtful} {
		if n := *r.count(s); n > 0 {
			summary += fmt.Sprintf(", %d %s", n, s)
		}
	}
	return summary
}

func (r *Report) leaveOut(format string, args ...any) {
	r.LeftOut = append(r.LeftOut, fmt.Sprintf(format, args...))
}

// An allowance is the work that may still be done.
type allowance struct{ records, bytes, numbers int }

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
