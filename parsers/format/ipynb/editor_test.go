package ipynb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/blocks"
	"docket/testdata/corpus"
)

// saved is a notebook as Jupyter saves it. A cell is its source, then perhaps ">" and what it printed.
func saved(cells ...string) []byte {
	for i, cell := range cells {
		source, printed, ran := strings.Cut(cell, ">")
		lines, _ := json.Marshal(strings.SplitAfter(source, "\n"))
		outputs, count := "[]", "null"
		if ran {
			outputs, count = fmt.Sprintf(`[{"name":"stdout","output_type":"stream","text":[%q]}]`, printed), fmt.Sprint(len(printed))
		}
		cells[i] = fmt.Sprintf(`{"cell_type":"code","execution_count":%s,"metadata":{},"outputs":%s,"source":%s}`, count, outputs, lines)
	}
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(`{"cells":[`+strings.Join(cells, ",")+`],"metadata":{},"nbformat":4,"nbformat_minor":4}`+"\n"), "", " ")
	return out.Bytes()
}

func cellsIn(list string) []byte { return saved(strings.Split(list, "|")...) }

func wantNotebook(t *testing.T, name string, got []byte, err error, want string) {
	t.Helper()
	if why, refused := strings.CutPrefix(want, "!"); refused != (err != nil) || refused && !strings.Contains(err.Error(), why) || !refused && !bytes.Equal(got, cellsIn(want)) {
		t.Errorf("%s: %v\n%s\nwant %s", name, err, got, want)
	}
}

func TestOperationsWriteWhatJupyterWould(t *testing.T) {
	for object, want := range map[string]string{
		`{"op":"write","at":"cell:2","text":"x\ny"}`:                                                 "a=1|x\ny>2|c=a",
		`{"op":"insert","at":"cell:4","text":["d","e"]}`:                                             "a=1|b=2>2|c=a|d|e",
		`{"op":"delete","at":"cell:1-2"}`:                                                            "c=a",
		`{"op":"delete","at":"cell:2/output"}`:                                                       "a=1|b=2|c=a",
		`{"op":"move","at":"cell:1","to":"cell:3"}`:                                                  "b=2>2|c=a|a=1",
		`{"op":"replace","find":"a","with":"z","all":true}`:                                          "z=1|b=2>2|c=z",
		`{"op":"replace","find":"2","with":"3"}`:                                                     "a=1|b=3>2|c=a",
		`{"op":"format","at":"cell:1","hidden":true}&{"op":"format","at":"cell:1-3","hidden":false}`: "a=1|b=2>2|c=a",
		`{"op":"write","at":"cell:2/output","text":"9"}`:                                             "!can only be deleted",
		`{"op":"delete","at":"cell:1/output"}`:                                                       "!cell 1 has no output",
		`{"op":"insert","at":"cell:5"}`:                                                              "!insert at cell:4",
		`{"op":"insert","at":"cell:1","what":"table","values":[[1]]}`:                                `!"code" or "markdown"`,
		`{"op":"delete","at":"L1"}`:                                                                  "!bad locator",
	} {
		got, err := opstest.Apply(Editor(), ops.Job{}, cellsIn("a=1|b=2>2|c=a"), strings.Split(object, "&")...)
		wantNotebook(t, object, got, err, want)
	}
}

func TestANewNotebookHasCellsWithIds(t *testing.T) {
	data, err := opstest.Apply(Editor(), ops.Job{}, nil, `{"op":"create"}`, `{"op":"insert","at":"cell:1","what":"markdown","text":"# <T>"}`, `{"op":"insert","at":"cell:2","text":"# <T>"}`)
	d, _ := Parse(data)
	if err != nil || len(d.Blocks()) != 2 {
		t.Fatalf("%s, %v", data, err)
	}
	if a, b := d.Blocks()[0], d.Blocks()[1]; a.ID == b.ID || a.ID == "" || b.Title != "markdown" || !bytes.Contains(data, []byte("\n    \"# <T>\"\n")) || bytes.Contains(data, []byte("outputs")) {
		t.Errorf("%s", data)
	}
}

func TestAHiddenCellIsNotChangedShownOrFound(t *testing.T) {
	data, _ := opstest.Apply(Editor(), ops.Job{}, cellsIn("a|key=7"), `{"op":"format","at":"cell:2","hidden":true}`)
	job := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) { return r, !strings.Contains(fmt.Sprint(r.Labels), "hidden") }}
	for object, want := range map[string]string{
		`{"op":"format","at":"cell:3","hidden":false}`: "!cell:3 holds", `{"op":"write","at":"cell:3","text":""}`: "!cell:3 holds",
		`{"op":"delete","at":"cell:2-3"}`: "!cell:2-3 holds", `{"op":"replace","find":"key","with":""}`: "!is not found",
	} {
		got, err := opstest.Apply(Editor(), job, data, `{"op":"insert","at":"cell:1"}`, object)
		wantNotebook(t, object, got, err, want)
	}
}

func TestMerge(t *testing.T) {
	const base = "a=1\nb=1\nc=1|print(a)>1|end()"
	for _, c := range [][3]string{
		{"a=2\nb=1\nc=1|print(a)>1|end()", "new()|a=1\nb=1\nc=3|print(a)>1", "new()|a=2\nb=1\nc=3|print(a)>1"},
		{"a=1\nb=1\nc=1|print(a)>22|end()", "a=1\nb=1\nc=1|print(a, b)>1|end()", "a=1\nb=1\nc=1|print(a, b)>22|end()"},
		{"end()|a=1\nb=1\nc=1|print(a)>1", "a=1\nb=1\nc=1|print(a)>1|end(1)", "end(1)|a=1\nb=1\nc=1|print(a)>1"},
		{"a=2\nb=1\nc=1|print(a)>1|end()", "a=3\nb=1\nc=1|print(a)>1|end()", "!{cell:1 both changed this cell a=1\nb=1\nc=1 a=2"},
		{"a=1\nb=1\nc=1|print(a)>2|end()", "a=1\nb=1\nc=1|print(a)>3|end()", "!{cell:2/output both changed this output 1 2 3}"},
		{"a=1\nb=1\nc=1|print(a)>1", "a=1\nb=1\nc=1|print(a)>1|end(1)", "!{cell:3 the edit removes a cell that has changed since end()  end(1)}"},
	} {
		got, clashes, err := Editor().Merge(cellsIn(base), cellsIn(c[0]), cellsIn(c[1]))
		if clashes != nil {
			err = fmt.Errorf("%v", clashes)
		}
		wantNotebook(t, c[0], got, err, c[2])
	}
}

func TestTrim(t *testing.T) {
	for locator, want := range map[string]string{
		"cell:1": "x = 2>2|the_end()", "cell:2/output": "import new|x = 2>1|the_end()", "new:cell:2": "import new|x = 1>1|the_end()",
		"old:cell:2": "import new|x = 2>2|gone()|the_end()", "cell:2": "!write new:cell:2 or old:cell:2", "cell:3": "!changes nothing there",
	} {
		got, err := Editor().Trim(cellsIn("x = 1>1|gone()|the_end()"), cellsIn("import new|x = 2>2|the_end()"), []string{locator})
		wantNotebook(t, locator, got, err, want)
	}
}

// randomOperation changes the cells from first on, of which it leaves some at the end alone.
func randomOperation(first, spare int) func(*rand.Rand, doc.Document) string {
	return func(random *rand.Rand, d doc.Document) string {
		cell := func() int { return first + random.IntN(max(1, len(d.(*blocks.Document).Blocks())-first-spare)) }
		return []string{
			fmt.Sprintf(`{"op":"write","at":"cell:%d","text":"new\n%d"}`, cell(), random.Int()),
			fmt.Sprintf(`{"op":"insert","at":"cell:%d","text":"%d"}`, cell(), random.Int()),
			fmt.Sprintf(`{"op":"delete","at":"cell:%d"}`, cell()),
			fmt.Sprintf(`{"op":"delete","at":"cell:%d/output"}`, cell()),
			fmt.Sprintf(`{"op":"move","at":"cell:%d","to":"cell:%d"}`, cell(), cell()),
			fmt.Sprintf(`{"op":"format","at":"cell:%d","hidden":true}`, cell()),
			fmt.Sprintf(`{"op":"replace","at":"cell:%d","find":"e","with":"E","all":true}`, cell()),
		}[random.IntN(7)]
	}
}

func TestRandomOperationsAreDerivedAndMerge(t *testing.T) {
	var cells []string
	for i := range 20 {
		cells = append(cells, fmt.Sprintf("value%d = step%[1]d()>%[1]d", i))
	}
	base := saved(cells...)
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 6))
		opstest.Merge(t, Editor(), base, opstest.Edit(t, Editor(), base, random, 4, randomOperation(1, 11)), opstest.Edit(t, Editor(), base, random, 4, randomOperation(13, 0)))
	}
}

func TestRandomOperationsOnRealNotebooksAreDerived(t *testing.T) {
	for _, entry := range corpus.Expected(t, "ipynb") {
		data := corpus.Read(t, entry.File)
		if _, err := Parse(data); err == nil {
			t.Run(entry.File, func(t *testing.T) {
				opstest.Edit(t, Editor(), data, rand.New(rand.NewPCG(1, 7)), 5, randomOperation(1, 0))
			})
		}
	}
}
