package ipynb

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

func read(t testing.TB, text string) *blocks.Document {
	t.Helper()
	d, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func notebook(cells ...string) string {
	return `{"nbformat":4,"nbformat_minor":5,"metadata":{"kernelspec":{"name":"python3"}},"cells":[` + strings.Join(cells, ",") + "]}"
}

func code(id, source string, count int, outputs ...string) string {
	return fmt.Sprintf(`{"cell_type":"code","id":%q,"metadata":{},"execution_count":%d,"source":%q,"outputs":[%s]}`, id, count, source, strings.Join(outputs, ","))
}

func printed(text string) string {
	return fmt.Sprintf(`{"output_type":"stream","name":"stdout","text":[%q]}`, text)
}

func result(text string, count int) string {
	return fmt.Sprintf(`{"output_type":"execute_result","execution_count":%d,"metadata":{},"data":{"text/plain":%q,"text/html":"<b>%s</b>"}}`, count, text, text)
}

func plot(width int) string {
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, width, 4)))
	return fmt.Sprintf(`{"output_type":"display_data","metadata":{},"data":{"text/plain":"<Figure>","image/png":"%s\n"}}`, base64.StdEncoding.EncodeToString(b.Bytes()))
}

func full() string {
	return notebook(
		`{"cell_type":"markdown","id":"a","metadata":{"tags":["intro"]},"source":["# Costs\n","By month"],"attachments":{"logo.svg":{"image/svg+xml":"<svg/>"}}}`,
		code("b", "total = 6\ntotal", 1, printed("adding\n"), result("6", 1), plot(4)),
		code("c", "1/0", 2, `{"output_type":"error","ename":"ZeroDivisionError","evalue":"no","traceback":["\u001b[0;31mZeroDivisionError\u001b[0m: no"]}`),
	)
}

func compare(t *testing.T, before, after string) *blockdiff.Diff {
	t.Helper()
	return blockdiff.Compare(read(t, before), read(t, after))
}

func TestRecords(t *testing.T) {
	d := read(t, full())
	blockstest.Equal(t, blockstest.Records(t, d, ""),
		"cell:1 # Costs\nBy month [markdown; picture]",
		"cell:2 total = 6\ntotal [code]", "cell:2/output adding\n6 [output; picture]",
		"cell:3 1/0 [code]", "cell:3/output ZeroDivisionError: no [output]")
	img, err := d.Blocks()[1].Children[0].Children[3].Picture.Load()
	if err != nil || img.Bounds().Dx() != 4 {
		t.Errorf("got %v", err)
	}
}

func TestHiddenOutputIsLabelled(t *testing.T) {
	cell := `{"cell_type":"code","source":"pay()","metadata":{"jupyter":{"outputs_hidden":true}},"outputs":[` + printed("secret") + `]}`
	blockstest.Equal(t, blockstest.Records(t, read(t, notebook(cell)), "cell:1/output"), "cell:1/output secret [output; hidden]")
}

func TestFormat3ReadsAsFormat4Does(t *testing.T) {
	old := `{"nbformat":3,"metadata":{},"worksheets":[{"cells":[{"cell_type":"heading","level":2,"source":["Costs"]},
		{"cell_type":"code","language":"python","prompt_number":1,"input":["a = 1\n","a"],"outputs":[
		{"output_type":"stream","stream":"stdout","text":["hi\n"]},{"output_type":"pyout","prompt_number":1,"text":["1"],"html":["<b>1</b>"]}]}]}]}`
	d := compare(t, old, notebook(`{"cell_type":"markdown","source":"## Costs"}`, code("", "a = 1\na", 1, printed("hi\n"), result("1", 1))))
	blockstest.Equal(t, blockstest.Changes(t, d))
	blockstest.Equal(t, blockstest.Records(t, d.Before(), ""), "cell:1 ## Costs [markdown]", "cell:2 a = 1\na [code]", "cell:2/output hi\n1 [output]")
}

func TestRunningAgainIsOneNote(t *testing.T) {
	d := compare(t,
		notebook(code("a", "x", 1, result("1", 1)), code("b", "y", 2, printed("one\ntwo\n"))),
		notebook(code("a", "x", 7, result("1", 7)), code("b", "y", 8, printed("one\n"), printed("two\n"))))
	blockstest.Equal(t, blockstest.Account(t, d), "Bookkeeping changed: execution counts (cell:1-2).")
	blockstest.Equal(t, blockstest.Follows(d, "cell:1", ""), "cell:1>cell:1 kept", "> kept")
}

func TestCellsAreMatched(t *testing.T) {
	byID := compare(t,
		notebook(code("a", "load()", 1), code("b", "clean()", 2), code("c", "fit()", 3), code("d", "save()", 4)),
		notebook(code("d", "save()", 4), code("a", "load()", 1), code("e", "clean()  # new", 2), code("c", "something else", 3)))
	blockstest.Equal(t, blockstest.Account(t, byID),
		`move cell cell:4>cell:1 "save()">"save()"`,
		`change cell cell:3 "clean()">"clean()  # new"`,
		`change cell cell:4 "fit()">"something else"`,
		"Bookkeeping changed: cell ids (cell:3).")
	byContent := compare(t,
		notebook(code("", "import os", 1), code("", "rate = 0.2\nrun(rate)", 2, printed("5"))),
		notebook(code("", "import os", 1), code("", "setup()", 1), code("", "rate = 0.3\nrun(rate)", 2, printed("5"))))
	blockstest.Equal(t, blockstest.Account(t, byContent), `add cell cell:2 "">"setup()"`, `change cell cell:3 "rate = 0.2">"rate = 0.3"`)
	blockstest.Equal(t, blockstest.Follows(byContent, "cell:2", "cell:2/output"), "cell:2>cell:3 altered", "cell:2/output>cell:3/output kept")
}

func TestOneChange(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"adding", "summing", `change output cell:2/output "adding">"summing"`},
		{"<b>6</b>", "<b>9</b>", `change output cell:2/output "<b>6</b>">"<b>9</b>"`},
		{plot(4), plot(5), `change picture cell:2/output "image/png">"image/png"`},
		{"<svg/>", "<svg></svg>", `change picture cell:1 "logo.svg">"logo.svg"`},
		{`"markdown"`, `"raw"`, `change type cell:1 "markdown">"raw"`},
		{`["intro"]`, `["intro"],"jupyter":{"source_hidden":true}`, `add hiding of the source cell:1 "">"on" [hidden]`},
		{"python3", "bash", "Kernel changed from python3 to bash."},
		{`"id":"c"`, `"id":"c","extra":1`, "? something that Docket does not know was added (cell:3); not compared"},
	} {
		got := blockstest.Account(t, compare(t, full(), strings.Replace(full(), c.old, c.new, 1)))
		got = slices.DeleteFunc(got, func(line string) bool { return strings.HasPrefix(line, "Bookkeeping") })
		blockstest.Equal(t, got, c.want)
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "empty",
		full()[:200]:                   "its end is missing",
		"print(1)":                     "not a JSON object",
		`{"name":"x"}`:                 "no list of cells",
		`{"nbformat":2,"cells":[]}`:    "in format 2",
		`{"cells":[3]}`:                "cell 1 is not",
		"{\n\"cells\":[,]}":            "line 2 is not valid JSON",
		"{\"cells\":[\n<<<<<<< HEAD\n": "merge conflict",
		full() + full():                "something follows",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
	if _, err := Parse([]byte(full()[:200])); !errors.Is(err, doc.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(full()), "", " "); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"\ufeff" + full(), strings.ReplaceAll(indented.String(), "\n", "\r\n"),
		strings.Replace(full(), `"metadata":{}`, `"metadata":{"NaN":[NaN,-Infinity]}`, 1),
	} {
		d := compare(t, full(), text)
		blockstest.Equal(t, blockstest.Changes(t, d))
		if len(d.Notes()) != 1 {
			t.Errorf("got %v", d.Notes())
		}
	}
}

// leaves returns a way to change each string, number and switch in some JSON, and to change it back.
func leaves(value any, set func(any)) (all []func() (undo func())) {
	var changed any
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			all = append(all, leaves(v[key], func(x any) { v[key] = x })...)
		}
		return all
	case []any:
		for i := range v {
			all = append(all, leaves(v[i], func(x any) { v[i] = x })...)
		}
		return all
	case string:
		changed = "Z" + v
	case float64:
		changed = v + 1
	default:
		changed = value != true
	}
	return []func() func(){func() func() {
		set(changed)
		return func() { set(value) }
	}}
}

func checkNeverSilent(t *testing.T, name string, data []byte, most int) {
	var root any
	if err := json.Unmarshal(data, &root); err != nil {
		t.Fatal(err)
	}
	before, all := read(t, string(data)), leaves(root, nil)
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(all))[:min(most, len(all))] {
		undo := all[i]()
		changed, _ := json.Marshal(root)
		undo()
		if after, err := Parse(changed); err == nil {
			if got := blockstest.Account(t, blockdiff.Compare(before, after)); len(got) == 0 || got[0] == blockdiff.Resaved {
				t.Errorf("%s: value %d changed in silence", name, i)
			}
		}
	}
}

func TestNeverSilent(t *testing.T) { checkNeverSilent(t, "the fixture", []byte(full()), 1000) }

func TestCorpus(t *testing.T) {
	for _, s := range blockstest.Samples(t, "ipynb") {
		data := corpus.Read(t, s.File)
		s.CheckFacts(t, read(t, string(data)))
		checkNeverSilent(t, s.File, data, 100)
		if unseen := blockdiff.Compare(nil, read(t, string(data))).Unseen(); len(unseen) > 0 {
			t.Errorf("%s: %v", s.File, unseen)
		}
	}
}

func TestCorpusPairs(t *testing.T) {
	for name, want := range map[string][]string{
		"ipynb-typo":     {"change cell cell:2"},
		"ipynb-cell-ids": {"change cell cell:2", "change output cell:3/output", "change cell cell:6", "change cell cell:7"},
		"ipynb-source-and-images": {"change cell cell:1", "change output cell:1/output", "change cell cell:2", "change output cell:2/output",
			"change cell cell:4", "change tag cell:4", "change output cell:4/output", "change picture cell:4/output"},
	} {
		var got []string
		for c := range compare(t, string(corpus.Read(t, "pairs", name, "before.ipynb")), string(corpus.Read(t, "pairs", name, "after.ipynb"))).Changes() {
			got = append(got, fmt.Sprint(c.Op, " ", c.What, " ", c.Locator))
		}
		blockstest.Equal(t, slices.Compact(got), want...)
	}
}
