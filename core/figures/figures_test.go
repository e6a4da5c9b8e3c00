package figures

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/core/config"
	"docket/core/withhold"
	"docket/parsers"
)

func added(t testing.TB, format, content string) []*parsers.Diff {
	return []*parsers.Diff{parsers.Compare(nil, fileOf(t, format, content), false, parsers.Options{})}
}

func told(report *Report) string {
	var lines []string
	for _, f := range report.Figures {
		line := fmt.Sprintf("%s %s %s", f.Locator, f.Text, f.Status)
		if f.Match != nil {
			line += fmt.Sprintf(" %d#%s %s", f.Match.Evidence, f.Match.Locator, f.Match.Text)
		}
		lines = append(lines, strings.TrimSpace(line+" "+f.Why))
	}
	return strings.Join(lines, "\n")
}

func TestAReportSaysWhereAndWhy(t *testing.T) {
	diffs := added(t, "pptx", "Costs // Hosting $19.2k // Staff 4,310 // Due in 30 days // notes: 77 left")
	report := Trace(diffs, []Source{{}, {fileOf(t, "csv", "Item,Cost // Hosting,19150 // Staff,4130"), "B2:B3"}, {fileOf(t, "md", "30 people // 30 days"), ""}})
	want := `slide:1/shape:3 $19.2k traced 1#B2 19150 rounded
slide:1/shape:3 4,310 near 1#B3 4130 two digits are swapped
slide:1/shape:3 30 traced 2#L2 30
slide:1/notes 77 unsourced`
	if got := told(report); got != want || report.Summary() != "2 of 4 figures traced" || report.Near != 1 || report.Figures[0].Change != "slide:1" {
		t.Errorf("got %s:\n%s\nwant:\n%s", report.Summary(), got, want)
	}
}

func TestAFigureThatMovesBetweenFilesIsNotNew(t *testing.T) {
	gone := parsers.Compare(fileOf(t, "md", "Rent is 48,000"), nil, false, parsers.Options{})
	if got := told(Trace(append(added(t, "docx", "Rent is 48,000 // Power is 900"), gone, nil), nil)); got != "para:2 900 unsourced" {
		t.Error(got)
	}
}

func TestAnAgentsReportHasNothingThatIsRedacted(t *testing.T) {
	policy := withhold.Policy{Read: config.Read{Redact: []string{config.Phone}}}
	diff := parsers.Compare(fileOf(t, "csv", "a,b"), fileOf(t, "csv", "a,b // 415 555 0132,640"), false, parsers.Options{})
	screened := policy.Diff(diff, policy.Read.Redact)
	if report := Trace([]*parsers.Diff{screened}, nil); len(report.LeftOut) != 1 {
		t.Errorf("a diff with no files passed for one with no figures: %+v", report)
	}
	screened.Before, screened.After = policy.File(diff.Before), policy.File(diff.After)
	if got := told(Trace([]*parsers.Diff{screened}, nil)); got != "B2 640 unsourced" {
		t.Error(got)
	}
}

func manyRows(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "item %c,%d.25\n", 'a'+i%26, 1000+7*i)
	}
	return b.String()
}

func TestWorkIsBoundedAndSaysSo(t *testing.T) {
	defer func(edit, evidence allowance) { editAllowance, evidenceAllowance = edit, evidence }(editAllowance, evidenceAllowance)
	editAllowance.numbers, evidenceAllowance.numbers = 10_000, 10_000
	large := manyRows(10_010)
	report := Trace(added(t, "csv", "a,5 // "+large), []Source{{fileOf(t, "csv", large), ""}, {fileOf(t, "md", "5"), ""}})
	said := strings.Join(report.LeftOut, " ")
	if len(report.Figures) != mostFigures || report.Traced != mostFigures {
		t.Errorf("%s; a large source must leave room for a small one", report.Summary())
	}
	for _, want := range []string{"too large", "first 2000 figures", "only as far as"} {
		if !strings.Contains(said, want) {
			t.Errorf("%q lacks %q", said, want)
		}
	}
}

func TestHeadingsOnlyHideColumnsOfNames(t *testing.T) {
	got := told(Trace(added(t, "csv", "Order ID,Lines of code,Cost // 7001,40,No // 7002,,15"), nil))
	if got != "B2 40 unsourced\nC3 15 unsourced" {
		t.Error(got)
	}
}

func TestEveryFigureOfATextIsFoundInThatText(t *testing.T) {
	pieces := strings.Split("0|1|7|12|31|2026|000|999999999999999|,|.|-|/|:|(|)|%|$|€| | |\n|\u00a0|'|k|m|e|E9|e-|March|May |one|twenty|hundred | and |per cent|年|月|万|Q|GB29|#|+|over |\xff|٣|İ|_|=|\"", "|")
	for seed := range uint64(20000) {
		random := rand.New(rand.NewPCG(seed, 3))
		text := "x "
		for range 1 + random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		constantsOf(text)
		file := parsers.Parse([]string{"a.md", "a.py"}[seed%2], []byte(text), parsers.Options{})
		diffs := []*parsers.Diff{parsers.Compare(nil, file, false, parsers.Options{})}
		if report := Trace(diffs, []Source{{File: file}}); slices.ContainsFunc(report.Figures, func(f Figure) bool { return f.Status != Traced && !strings.HasSuffix(f.Why, "may be chance") }) {
			t.Fatalf("%q: %s", text, told(report))
		}
		Trace(diffs, []Source{{File: parsers.Parse("b.md", []byte("1,207 and 31 May"), parsers.Options{})}})
	}
}

// BenchmarkTrace traces 200 figures, half of them made up, to one long list. It reports the time as a ratio to that of reading every cell.
func BenchmarkTrace(b *testing.B) {
	note := added(b, "md", filled("~100 <Alder/Birch> paid $<11..99>00 in all, up <2..40>% on May."))
	for _, rows := range []int{10_000, 100_000} {
		list := []byte(strings.ReplaceAll(filled(fmt.Sprintf("Invoice,Customer,Net,Tax,Days // ~%d INV-<n>,<Alder/Birch/Cedar>,<100.00..9999.00>,<10.00..999.00>,<1..90>", rows)), " // ", "\n"))
		b.Run(fmt.Sprint("numbers=", 3*rows), func(b *testing.B) {
			var reading, tracing time.Duration
			for b.Loop() {
				start := time.Now()
				file := parsers.Parse("list.csv", list, parsers.Options{})
				for range newReader(file).records("") {
					continue
				}
				read := time.Now()
				Trace(note, []Source{{File: file}})
				reading, tracing = reading+read.Sub(start), tracing+time.Since(read)
			}
			b.ReportMetric(float64(tracing)/float64(reading), "times-a-read")
		})
	}
}
