package calc_test

import (
	"cmp"
	"flag"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/format/xlsx"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/calc"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

var why = flag.Bool("why", false, "log the reason for each formula that is declined")

func parse(t testing.TB, data []byte) *grid.Book {
	t.Helper()
	book, err := xlsx.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

var (
	iterated    = regexp.MustCompile(`IRR\(|\bRATE\(|YIELD\(`)
	cellElement = regexp.MustCompile(`(?s)<c r="\w+"([^>]*[^/>])?>.*?</c>`)
	storedValue = regexp.MustCompile(`(?s)<v[ >].*?</v>| (t|vm)="(\d+|e|b|str|s|n)"`)
)

// withoutResults takes every formula's stored result out of a workbook.
func withoutResults(t *testing.T, data []byte) *grid.Book {
	t.Helper()
	parts := ooxmltest.Unzip(t, data)
	for _, s := range parse(t, data).Sheets {
		parts[s.Part] = cellElement.ReplaceAllStringFunc(parts[s.Part], func(cell string) string {
			if at, _ := formula.ParseArea(strings.Split(cell, `"`)[1]); s.At(at.Top, at.Left).Formula == 0 {
				return cell
			}
			return storedValue.ReplaceAllString(cell, "")
		})
	}
	return parse(t, parts.Zip(t))
}

// agrees allows for the last digits of a long calculation, and for more in one that Excel ends by iteration.
func agrees(got, want formula.Value, f *formula.Formula) bool {
	if got.Kind != formula.Number || want.Kind != formula.Number {
		return grid.SameResult(got, want)
	}
	if iterated.MatchString(f.Skeleton) {
		return math.Abs(got.Num-want.Num) <= 1e-7*max(1, math.Abs(want.Num))
	}
	if strings.HasPrefix(f.Skeleton, "NPV(") && math.Abs(want.Num) < 1e-9 { // At the rate that such an iteration found.
		return math.Abs(got.Num) < 1e-9
	}
	return math.Abs(got.Num-want.Num) <= 1e-10*math.Abs(want.Num)+1e-15
}

type score struct{ worked, all int }

func (s score) percent() float64 { return 100 * float64(s.worked) / float64(s.all) }

// holdToStored works out a workbook anew, and fails for each result that is not what it stored, or not what a reader is given.
func holdToStored(t *testing.T, path string) (numeric score) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	saved, bare := parse(t, data), withoutResults(t, data)
	calculation, records := bare.Missing(calc.NewBudget(grid.FullSteps)), map[string]doc.Record{}
	all, _ := bare.Select("")
	for r := range all.Records {
		records[r.Locator] = r
	}
	for n, s := range saved.Sheets {
		for row, c := range s.FormulaCells() {
			place, want := s.Locator(formula.CellAt(row, int(c.Col))), s.Value(c)
			got := calculation.Work(bare.Sheets[n], row, bare.Sheets[n].IndexOf(row, int(c.Col)))
			if want.Kind == formula.Empty || got.Gap != nil && got.Gap.Volatile {
				continue
			}
			if want.Kind == formula.Number {
				numeric.all++
			}
			switch read := records[place]; {
			case got.State == grid.Unknown:
				if *why && got.Gap.Locator() == place {
					t.Logf("%s: %s is %q, but %s", filepath.Base(path), spelled(s, row, c), want, got.Gap)
				}
			case !agrees(got.Value, want, s.Formulas[c.Formula]):
				t.Errorf("%s %s: %s gives %q, not %q", filepath.Base(path), place, spelled(s, row, c), got.Value, want)
			case cmp.Or(read.Raw, read.Text) != got.String() || !slices.Contains(read.Labels, "worked-out"):
				t.Errorf("%s %s: %q is read as %+v", filepath.Base(path), place, got.Value, read)
			case want.Kind == formula.Number:
				numeric.worked++
			}
		}
	}
	return numeric
}

// spelled is a formula with the values of the few cells that it reads.
func spelled(s *grid.Sheet, row int, c grid.Cell) string {
	f, values := s.Formulas[c.Formula], []string{}
	for p := range s.Inputs(f, row, int(c.Col)) {
		for k := 0; k < p.Area.Size() && p.Area.Size() <= 12; k++ {
			width := p.Area.Right - p.Area.Left + 1
			v := p.Sheet.Value(p.Sheet.At(p.Area.Top+k/width, p.Area.Left+k%width))
			values = append(values, map[formula.Kind]string{formula.Empty: "_", formula.Text: "'"}[v.Kind]+v.String())
		}
	}
	return f.Text(row, int(c.Col)) + " [" + strings.Join(values, " ") + "]"
}

func TestExcelsOwnResultsAreWorkedOutAndNoneIsWrong(t *testing.T) {
	root := corpus.Path(t, "..", "calc")
	top, _ := filepath.Glob(filepath.Join(root, "*.xlsx"))
	nested, _ := filepath.Glob(filepath.Join(root, "*", "*.xlsx"))
	var total score
	folders := map[string]score{}
	for _, path := range append(top, nested...) {
		s, folder := holdToStored(t, path), filepath.Base(filepath.Dir(path))
		folders[folder] = score{folders[folder].worked + s.worked, folders[folder].all + s.all}
	}
	for folder, s := range folders {
		t.Logf("%s: %d of %d numeric results (%.1f%%)", folder, s.worked, s.all, s.percent())
		if folder != "ENGINEERING" && folder != "STATISTICAL" && folder != "DATABASE" {
			total = score{total.worked + s.worked, total.all + s.all}
			// Two workbooks hold most of the results, so that the total alone would say little.
			if s.percent() < 85 {
				t.Errorf("too few of %s are worked out", folder)
			}
		}
	}
	if t.Logf("without engineering, statistics and databases: %d of %d (%.1f%%)", total.worked, total.all, total.percent()); total.all == 0 || total.percent() < 90 {
		t.Error("that is under 90%")
	}
}
