package edit_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/parsers/format/xlsx"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

// recalculated has LibreOffice work out every formula of some workbooks, and returns what it saves.
func recalculated(t *testing.T, office string, books map[string]string) map[string]*grid.Book {
	t.Helper()
	const always = `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Office.Calc/Formula/Load">` +
		`<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item></oor:items>`
	w := coretest.New(t, "profile/user/registrymodifications.xcu", always)
	command := exec.CommandContext(t.Context(), office, "-env:UserInstallation=file://"+filepath.ToSlash(filepath.Join(w.Root, "profile")), "--headless", "--convert-to", "xlsx", "--outdir", "out")
	command.Dir, command.Env = w.Root, append(os.Environ(), "LC_ALL=C.UTF-8")
	for name, content := range books {
		w.Write(name, content)
		command.Args = append(command.Args, name)
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	saved := map[string]*grid.Book{}
	for name := range books {
		saved[name] = workbook(t, w.Read("out/"+strings.TrimSuffix(name, filepath.Ext(name))+".xlsx"))
	}
	return saved
}

func workbook(t *testing.T, content string) *grid.Book {
	t.Helper()
	book, err := xlsx.Parse([]byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// randomInputs gives other values to some numbers that formulas read. Whole numbers stay whole.
func randomInputs(book *grid.Book, target edit.Target, most int, random *rand.Rand) (sets []edit.Set) {
	for _, s := range book.Sheets {
		if slices.ContainsFunc(s.Features, func(f grid.Feature) bool { return f.What == grid.WhatProtection }) {
			continue // Its locked cells cannot be set.
		}
		for row := range s.Height() {
			for _, c := range s.Row(row) {
				x := s.Value(c).Num
				if c.Formula != 0 || !c.Content.IsNumber() || len(s.Dependents(row, int(c.Col))) == 0 {
					continue
				}
				if x == math.Trunc(x) {
					x += float64(1 + random.IntN(9))
				} else {
					x *= 0.5 + random.Float64()
				}
				sets = append(sets, edit.Set{Target: target, Locator: s.Locator(formula.CellAt(row, int(c.Col))), Value: json.RawMessage(strconv.FormatFloat(x, 'g', 12, 64))})
			}
		}
	}
	random.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
	return sets[:min(len(sets), most)]
}

// alike allows for rounding, and for LibreOffice having no TRUE but 1, and errors of its own.
func alike(v, w formula.Value) bool {
	if v.Kind == formula.Error || w.Kind == formula.Error {
		return v.Kind == w.Kind
	}
	return v.Str == w.Str && v.Kind == formula.Text == (w.Kind == formula.Text) && math.Abs(v.Num-w.Num) <= 1e-9*max(1, math.Abs(w.Num))
}

// partsFromExcel reports whether LibreOffice has another rule for a formula: it counts TRUE
// and FALSE in a range as numbers, and of several modes takes the least and not the first.
func partsFromExcel(s *grid.Sheet, row int, c grid.Cell) bool {
	f := s.Formulas[c.Formula]
	for p := range s.Inputs(f, row, int(c.Col)) {
		for r := p.Area.Top; r <= min(p.Area.Bottom, p.Sheet.Height()) && !p.Area.Single(); r++ {
			if slices.ContainsFunc(p.Sheet.Between(r, p.Area.Left, p.Area.Right), func(c grid.Cell) bool { return p.Sheet.Value(c).Kind == formula.Bool }) {
				return true
			}
		}
	}
	return strings.Contains(f.Skeleton, "MODE(")
}

func TestApprovedResultsAgreeWithLibreOffice(t *testing.T) {
	inputs := []int{10, 300}
	paths, _ := filepath.Glob(corpus.Path(t, "xlsx", "*"))
	office, err := exec.LookPath("soffice")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("CI needs LibreOffice: ", err)
	} else if err != nil {
		t.Skip("LibreOffice's soffice is not on the PATH")
	}
	books, random := map[string]string{}, rand.New(rand.NewPCG(15, 3))
	for _, path := range paths {
		name, data := filepath.Base(path), corpus.Read(t, "xlsx", filepath.Base(path))
		book, err := xlsx.Parse(data)
		for round := 0; err == nil && round < len(inputs); round++ {
			w := coretest.New(t, name, string(data))
			sets := randomInputs(book, edit.Target{Path: name, Base: w.Hash(name)}, inputs[round], random)
			if sets == nil {
				break
			}
			_, staging := w.Agent("bot").Stage(edit.Spec{Summary: "Other inputs", Set: sets})
			it, err := w.Reviewer.Item("e1", 0)
			if err == nil {
				_, err = w.Reviewer.Approve(item.Approval{ID: it.ID, Rev: it.Rev, Saw: it.Saw, Override: "Random inputs make errors"})
			}
			if err != nil {
				t.Fatal(name, err, staging)
			}
			books[name], books[fmt.Sprint(round, "=", name)] = string(data), w.Read(name)
		}
	}
	theirs := recalculated(t, office, books)
	var agreed, changed, left, dialect int
	for name, content := range books {
		_, original, edited := strings.Cut(name, "=")
		if !edited {
			continue
		}
		before := workbook(t, books[original])
		for n, s := range workbook(t, content).Sheets {
			for row, c := range s.FormulaCells() {
				at := func(s *grid.Sheet) formula.Value { return s.Value(s.At(row, int(c.Col))) }
				if theirs[name].Sheet(s.Name) == nil || at(before.Sheets[n]).Kind == formula.Empty || !alike(at(before.Sheets[n]), at(theirs[original].Sheet(s.Name))) {
					continue
				}
				switch ours, want := s.Value(c), at(theirs[name].Sheet(s.Name)); {
				case ours.Kind == formula.Empty:
					left++
				case !alike(ours, want) && partsFromExcel(s, row, c):
					dialect++
				case !alike(ours, want):
					t.Errorf("%s %s: %s stores %q, and LibreOffice gives %q", name, s.Locator(formula.CellAt(row, int(c.Col))), s.Typed(row, c), ours, want)
				case alike(ours, at(before.Sheets[n])):
					agreed++
				default:
					agreed, changed = agreed+1, changed+1
				}
			}
		}
	}
	if t.Logf("%d results agree, of which %d changed; %d were left out, and %d differ where LibreOffice parts from Excel", agreed, changed, left, dialect); changed < 10*max(1, left) {
		t.Error("too few were worked out")
	}
}
