package csv

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
	"docket/testdata/corpus"
)

func TestOperations(t *testing.T) {
	const file = "a;b\r\n1,5; \"x\"\r\n\r\n\"two\r\nlines\";4"
	for _, c := range []struct{ file, ops, want string }{
		{file, `{"op":"insert","at":"2:2","values":[["p",2.5],["q"]]}|{"op":"write","at":"B3","value":"=B2"}`, "a;b\r\np;2,5\r\nq;=B2\r\n1,5; \"x\"\r\n\r\n\"two\r\nlines\";4"},
		{file, `{"op":"insert","at":"5:5","values":[["x\ny"]]}`, file + "\r\n\"x\r\ny\";"},
		{file, `{"op":"insert","at":"B:B","values":[["new"]]}`, "a;new;b\r\n1,5;; \"x\"\r\n\r\n\"two\r\nlines\";;4"},
		{file, `{"op":"insert","at":"C:C"}`, "a;b;\r\n1,5; \"x\";\r\n\r\n\"two\r\nlines\";4;"},
		{file, `{"op":"move","at":"B:B","to":"A:A"}|{"op":"delete","at":"3:3"}`, "b;a\r\n\"x\";1,5\r\n4;\"two\r\nlines\""},
		{file, `{"op":"move","at":"4:4","to":"1:1"}|{"op":"delete","at":"4:4"}`, "\"two\r\nlines\";4\r\na;b\r\n1,5; \"x\""},
		{file, `{"op":"replace","find":"o\nl","with":"o more\nl"}`, strings.Replace(file, "two", "two more", 1)},
		{"a,b\n\"1\r\n2\",\"3\n4\"\n", `{"op":"write","at":"A2","values":[["5\n6","7\r\n8"]]}`, "a,b\n\"5\r\n6\",\"7\n8\"\n"},
		{"a,b\n1,2\n3,4\n", `{"op":"fill","at":"C2:C3","value":"=A2*$B$2"}`, "a,b\n1,2,=A2*$B$2\n3,4,=A3*$B$2\n"},
		{"a,b\n1,2\n", `{"op":"delete","at":"A:A"}`, "b\n2\n"},
		{"", `{"op":"create"}|{"op":"write","at":"A1","values":[["a","b, c"],[1,null]]}`, "a,\"b, c\"\n1,\n"},
		{file, `{"op":"delete","at":"A2:B2"}`, "!delete takes whole rows or columns, like 2:2 or A:B"},
		{file, `{"op":"delete","at":"4:5"}`, "!the file has 4 rows"},
		{file, `{"op":"insert","at":"6:6"}`, "!insert at 5:5"},
		{file, `{"op":"insert","at":"2:3","values":[[1],[2],[3]]}`, "!reaches past 2:3"},
		{file, `{"op":"write","at":"A1:B2","value":1}`, "!use fill"},
		{file, `{"op":"move","at":"1:1","to":"B:B"}`, "!both be rows"},
		{file, `{"op":"fill","at":"A1:ZZ999999","value":1}`, "!more than 20 million cells"},
		{file, `{"op":"insert","at":"1:999999999"}`, "!more than 20 million cells"},
		{"a,\"b\n1,2\n", `{"op":"write","at":"B2","value":","}`, "!never closed"},
		{file, `{"op":"format","at":"A1","bold":true}`, "!Docket has no format for a CSV file"},
	} {
		got, err := opstest.Apply(Editor(""), ops.Job{}, []byte(c.file), strings.Split(c.ops, "|")...)
		if why, refused := strings.CutPrefix(c.want, "!"); refused != (err != nil) || refused && !strings.Contains(err.Error(), why) || !refused && string(got) != c.want {
			t.Errorf("%s gives %q, %v; want %q", c.ops, got, err, c.want)
		}
	}
}

func TestWhatIsWithheldIsNotChangedOrFound(t *testing.T) {
	job := ops.Job{Shown: func(r doc.Record) (doc.Record, bool) { return r, r.Text != "secret" }}
	for object, want := range map[string]string{
		`{"op":"fill","at":"A1:B3","value":1}`: "A1:B3 holds", `{"op":"delete","at":"B:B"}`: "B:B holds", `{"op":"move","at":"3:3","to":"1:1"}`: "3:3 holds",
		`{"op":"write","at":"A3","values":[[1,2]]}`: "A3 holds", `{"op":"replace","find":"sec","with":""}`: "is not found",
	} {
		_, err := opstest.Apply(Editor(""), job, []byte("a,b\n1,secret\n"), `{"op":"insert","at":"1:1"}`, object)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", object, err)
		}
	}
}

// randomOperation changes the rows from first on, of which it leaves some at the end alone.
func randomOperation(name string, first, spare int, columns bool) func(*rand.Rand, doc.Document) string {
	return func(random *rand.Rand, d doc.Document) string {
		sheet := d.(*grid.Book).Sheets[0]
		row := func() int { return first + random.IntN(max(1, sheet.Height()-first-spare)) }
		column := func() string { return formula.Column(1 + random.IntN(max(1, sheet.Width()-1))) }
		fresh := func() string { return fmt.Sprint(name, random.IntN(1e6)) }
		all := []string{
			fmt.Sprintf(`{"op":"write","at":"%s%d","value":"%s, \"or\"\nso"}`, column(), row(), fresh()),
			fmt.Sprintf(`{"op":"write","at":"%s%d","value":null}`, column(), row()),
			fmt.Sprintf(`{"op":"insert","at":"%d:%[1]d","values":[[%q,%q]]}`, row(), fresh(), fresh()),
			fmt.Sprintf(`{"op":"delete","at":"%d:%[1]d"}`, row()),
			fmt.Sprintf(`{"op":"move","at":"%d:%[1]d","to":"%d:%[2]d"}`, row(), row()),
			fmt.Sprintf(`{"op":"insert","at":"%s:%[1]s","values":[[%q]]}`, column(), fresh()),
			fmt.Sprintf(`{"op":"move","at":"%s:%[1]s","to":"%s:%[2]s"}`, column(), column()),
		}
		if !columns {
			all = all[:5]
		}
		return all[random.IntN(len(all))]
	}
}

func TestRandomOperationsAreDerivedAndMerge(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 4))
		form := []string{"r%d,a%[1]d,b%[1]d,c%[1]d,d%[1]d\n", "r%d;a%[1]d;%[1]d,5;c%[1]d;d%[1]d\r\n", `"r%d","a%[1]d","b%[1]d","c%[1]d","d%[1]d"` + "\n"}[seed%3]
		var base []byte
		for i := range 30 {
			base = fmt.Appendf(base, form, i)
		}
		e := Editor("")
		a := opstest.Edit(t, e, base, random, 5, randomOperation("p", 2, 18, true))
		b := opstest.Edit(t, e, base, random, 5, randomOperation("q", 20, 1, false))
		if again, _, err := e.Replay(base, b); err != nil || !bytes.Equal(again, b) {
			t.Fatalf("seed %d: %q is derived as %q, %v", seed, b, again, err)
		}
		merged := string(opstest.Merge(t, e, base, a, b))
		for _, word := range strings.FieldsFunc(string(a)+string(b), func(r rune) bool { return strings.ContainsRune(",;\"\r\n", r) }) {
			if strings.ContainsAny(word[:1], "pq") && strings.Count(merged, word) != 1 {
				t.Fatalf("seed %d: %s is not once in\n%s", seed, word, merged)
			}
		}
	}
}

func TestRandomOperationsOnRealFilesAreDerived(t *testing.T) {
	for _, entry := range corpus.Expected(t, "csv") {
		t.Run(entry.File, func(t *testing.T) {
			for seed := range uint64(5) {
				opstest.Edit(t, Editor(""), corpus.Read(t, entry.File), rand.New(rand.NewPCG(seed, 5)), 3, randomOperation("p", 2, 0, true))
			}
		})
	}
}

func TestReapplyKeepsTheOriginalsDialect(t *testing.T) {
	got, left, err := Editor("").Reapply([]byte("\"item\";\"price\"\r\n\"tea\";\"1,5\"\r\n\"pie\";\"2,5\"\r\n"), []byte("item,price\ntea,1.5\npie,2.75\njam,9\n"))
	if want := "\"item\";\"price\"\r\n\"tea\";\"1,5\"\r\n\"pie\";\"2,75\"\r\n\"jam\";\"9\"\r\n"; string(got) != want || len(left) != 1 || !strings.Contains(left[0].Why, "separator from semicolons to commas") {
		t.Errorf("got %q, %+v, %v", got, left, err)
	}
}

func TestTrimLeavesOutARowOrAColumnAndKeepsTheEditsDialect(t *testing.T) {
	const ours = "item,note,price\r\ntea,hot,1.5\r\nbun,new,1\r\ncake,,2.5\r\npie,,4\r\n"
	for locator, want := range map[string]string{
		"3:3": "item,note,price\r\ntea,hot,1.5\r\ncake,,2.5\r\npie,,4\r\n",
		"B:B": "item,price\r\ntea,1.5\r\nbun,1\r\ncake,2.5\r\npie,4\r\n",
		"C5":  strings.Replace(ours, ",4", ",3.5", 1),
		"A3":  "it is part of a new row: leave out all of that, A3:C3",
		"A2":  `no such place as "A2": the edit changes nothing there`,
	} {
		got, err := Editor("").Trim([]byte(prices), []byte(ours), []string{locator})
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("without %s: %q", locator, got)
		}
	}
}

// cellsOf lists a file's cells, each at the place that it has once a row and a column are inserted.
func cellsOf(t *testing.T, data []byte, row, col int) (cells []string) {
	all, _ := mustParse(t, string(data)).Select("")
	for r := range all.Records {
		at, _ := formula.ParseArea(r.Locator)
		cells = append(cells, fmt.Sprint(at.Top+min(1, max(0, at.Top+1-row)), at.Left+min(1, max(0, at.Left+1-col)), " ", r.Text))
	}
	return cells
}

func TestAnUntidyFileKeepsEveryCellOrIsRefused(t *testing.T) {
	pieces := []string{"a", "b c", ",", ",", ",", "\n", "\r\n", "\r", `"`, `""`, `"x,y"`, ` "z"`, "\"p\r\nq\"", "1.5", "\xe9"}
	done := 0
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 9))
		untidy := func() []byte {
			text := "sep=,\nh,i\n"
			for range random.IntN(12) {
				text += pieces[random.IntN(len(pieces))]
			}
			return []byte(text)
		}
		base, row, col := untidy(), random.IntN(2), random.IntN(3)
		got, err := opstest.Apply(Editor(""), ops.Job{}, base, fmt.Sprintf(`{"op":"insert","at":"%d:%[1]d"}`, row+1), fmt.Sprintf(`{"op":"insert","at":"%s:%[1]s"}`, formula.Column(col)))
		if err == nil && !slices.Equal(cellsOf(t, got, endless, endless), cellsOf(t, base, row, col)) {
			t.Fatalf("seed %d: %q gives %q", seed, base, got)
		} else if err == nil {
			done++
		}
		ours := untidy()
		for _, theirs := range [][]byte{base, ours} {
			got, clashes, err := Editor("").Merge(base, ours, theirs)
			if err != nil && strings.Contains(err.Error(), "editor failed") || err == nil && clashes == nil && !slices.Equal(cellsOf(t, got, endless, endless), cellsOf(t, ours, endless, endless)) {
				t.Fatalf("seed %d: from %q to %q, onto %q gives %q, %v", seed, base, ours, theirs, got, err)
			}
		}
	}
	if done < 950 {
		t.Errorf("only %d of the files could be changed", done)
	}
}
