package search

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"docket/parsers"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/sample/docxwrite"
	"docket/parsers/sample/pdfwrite"
	"docket/parsers/sample/pptxwrite"
	"docket/testdata/corpus"
)

// passages searches one file. A query between slashes is a regular expression.
func passages(t *testing.T, file *parsers.File, text string) (found []Passage) {
	t.Helper()
	q, err := Words(text)
	if pattern, ok := strings.CutPrefix(text, "/"); ok && strings.HasSuffix(pattern, "/") {
		q, err = Pattern(strings.TrimSuffix(pattern, "/"))
	}
	var e Extract
	if err = errors.Join(err, e.Open(bytes.NewReader(Build(file, nil)))); err != nil {
		t.Fatal(err)
	}
	matches, err := q.Find(&e, file.Name)
	for _, m := range matches {
		p, passageErr := q.Passage(&e, m)
		_, selectErr := file.Select(p.Locator)
		found, err = append(found, p), errors.Join(err, passageErr, selectErr)
	}
	if err != nil {
		t.Fatalf("%s in %s: %v", text, file.Name, err)
	}
	return found
}

func locators(found []Passage) string {
	var all []string
	for _, p := range found {
		all = append(all, p.Locator)
	}
	return strings.Join(all, " ")
}

func TestWhatMatchesInText(t *testing.T) {
	for _, c := range []struct{ query, text, want string }{
		{"resume", "Résumé\nRe\u0301sume\u0301s\nrest", "L1 L2"},
		{"STRASSE łodz", "Straße in Łódź", "L1"},
		{"istanbul", "İSTANBUL", "L1"},
		{"οδος", "ΟΔΌΣ", "L1"},
		{"елка", "Ёлка", "L1"},
		{"كتاب", "الكِتَاب", "L1"},
		{"office", "o\ufb03ce\nof\u00adfice", "L1 L2"},
		{"owner's", "owner’s", "L1"},
		{"予算", "東京の予算案\n予定の計算", "L1"},
		{"東京の予算", "来年の東京\nの予算", "L1-2"},
		{"ガス abc", "ｶﾞｽはＡＢＣ\nカスはabc", "L1"},
		{"예산", "내년 예산은", "L1"},
		{"งบ", "อนุมัติงบประมาณ", "L1"},
		{"कम", "काम\nकम", "L2"},
		{"art", "quarter\nartist\nart", "L3 L2"},
		{"steuer", "Mehrwertsteuer\nSteuer", "L2 L1"},
		{"19140", "19,140\n19.140,00\n19\u202f140\n119140\n191400\n19140.5\n0.19140\n١٩١٤٠", "L1 L3 L8 L2"},
		{"$1,250,000", "1250000\n12,50,000\n1.250.000", "L1 L2 L3"},
		{"140", "19,140\n140.", "L2"},
		{"1.5", "1.57\n1.50\n11.5\n1,500", "L2 L1"},
		{"hotel limit", "limit of the hotel\n\nhotel\nlimit\n\nthe hotel limit is", "L6 L3-4 L1"},
		{"hotel limit", "hotel\n\nlimit\na\nb\nhotel", ""},
		{`"business class"`, "class of business\n\nin business\n  class\n\nbusiness\n\nclass", "L3-4"},
		{`5" nail`, `a 5" nail`, "L1"},
		{"c++", "C++ and Go\nc", "L1"},
		{`/inv-\d{4}$/`, "INV-2291\nINV-22\ninv-2291 x", "L1"},
		{`/(?-i)Total|sum/`, "total\nTotal\nsum", "L2 L3"},
		{`/café(teria)?/`, "Café\ncafe", "L1"},
	} {
		if got := locators(passages(t, parsers.Parse("a.txt", []byte(c.text), parsers.Options{}), c.query)); got != c.want {
			t.Errorf("%s in %q: got %q, want %q", c.query, c.text, got, c.want)
		}
	}
}

func TestHitsInEachFormat(t *testing.T) {
	book := xlsxtest.Book("Q3 plan", "Laptops|IT|1450\nShare|{percent}0.25|=C1*2→2900").Zip(t)
	deck := pptxwrite.Deck{Slides: []pptxwrite.Slide{{Title: "Risks", Bullets: []string{"Hosting is dear"}, Notes: "Pause"}}}.Bytes()
	for _, c := range []struct {
		name        string
		data        []byte
		query, want string
	}{
		{"a.xlsx", book, "laptops 1,450", "'Q3 plan'!A1:C1"},
		{"a.xlsx", book, "25%", "'Q3 plan'!B2"},
		{"a.xlsx", book, "0.25", "'Q3 plan'!B2"},
		{"a.xlsx", book, "C1*2", "'Q3 plan'!C2"},
		{"a.xlsx", book, `/^0\.25$/`, "'Q3 plan'!B2"},
		{"a.xlsx", book, "laptops share", ""},
		{"a.xlsx", book, `"laptops it"`, ""},
		{"a.pptx", deck, "risks hosting", "slide:1"},
		{"a.pptx", deck, "pause", "slide:1/notes"},
		{"a.docx", docxwrite.Document{Blocks: []docxwrite.Block{{Text: "Fees", Footnote: "Before tax"}}}.Bytes(), "tax", "footnote:1"},
		{"a.pdf", pdfwrite.Document{Pages: []pdfwrite.Page{{Lines: []string{"a"}}, {Lines: []string{"due in", "45 days"}}}}.Bytes(), `"in 45"`, "page:2"},
	} {
		if got := locators(passages(t, parsers.Parse(c.name, c.data, parsers.Options{}), c.query)); got != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.query, c.name, got, c.want)
		}
	}
}

func TestALongRecordIsCutRoundItsMatch(t *testing.T) {
	filler := strings.Repeat("é字 lorem ", 20_000)
	for _, query := range []string{"needle", "/ne+dle/"} {
		text := passages(t, parsers.Parse("a.txt", []byte(filler+"Needle "+filler), parsers.Options{}), query)[0].Text
		if !strings.Contains(text, "Needle") || len(text) > passageBytes+10 || !utf8.ValidString(text) || strings.Count(text, "…") != 2 {
			t.Errorf("%s: %q", query, text)
		}
	}
}

func TestAnyTextIsFoundByItself(t *testing.T) {
	pieces := strings.Split("a|B|é|\u0301|ß|ﬃ|字|ｶ|ﾞ|한| |\t|\u00a0|\u200b|1|234|,|.|'|-|٣|😀|½", "|")
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 4))
		text := "x"
		for range random.IntN(150) {
			text += pieces[random.IntN(len(pieces))]
		}
		query := `"` + text + `"`
		q, _ := Words(query)
		found, marks := passages(t, parsers.Parse("a.txt", []byte("\ufeff"+text), parsers.Options{}), query), q.Marks(text)
		if len(found) != 1 || len(marks) != 1 || marks[0].End > len(text) {
			t.Fatalf("%q: %v, %v", text, found, marks)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	whole := Build(parsers.Parse("a.txt", []byte("one\ntwo\n"), parsers.Options{}), nil)
	q, _ := Pattern("two")
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x41
		for _, data := range [][]byte{whole[:i], flipped} {
			var e Extract
			err := e.Open(bytes.NewReader(data))
			if err == nil {
				_, err = q.Find(&e, "")
			}
			if !errors.Is(err, ErrDamaged) {
				t.Fatalf("byte %d: %v", i, err)
			}
		}
	}
}

func TestHitsInRealFilesAreTheirPlaces(t *testing.T) {
	for _, name := range []string{"xlsx/monthly-budget.xlsx", "xlsx/threaded-comments.xlsx", "pptx/real-deck.pptx", "docx/kitchen-sink.docx", "ipynb/latex.ipynb", "csv/quoted-thousands.csv"} {
		file := parsers.Parse(name, corpus.Read(t, name), parsers.Options{})
		all, _ := file.Select("")
		count := 0
		for r := range all.Records {
			if count++; count > 40 || fold(r.Text) == "" || len(r.Text) > mostQueryBytes/2 || strings.ContainsAny(r.Text, `"“”„`) {
				continue
			}
			if got := locators(passages(t, file, `"`+r.Text+`"`)); !strings.Contains(got, r.Locator) {
				t.Errorf("%s#%s, %q, was found at %q", name, r.Locator, r.Text, got)
			}
		}
	}
}

func TestTextWithMarksIsFound(t *testing.T) {
	file := parsers.Parse("a.tsv", []byte("We shall ~~not~~ renew\nCO₂ at $500² in m²\nV_(max) of __init__(self)\nRent |  | 900\n"), parsers.Options{})
	for query, want := range map[string]string{
		`"shall not renew"`: "shall ~~not~~ renew", `"shall ~~not~~"`: "shall ~~not~~", "co2": "CO₂", "500": "500", "500²": "500²", "m2": "m²", "5002": "",
		"vmax": "V_(max)", "__init__": "__init__", `"rent 900"`: "Rent |  | 900",
	} {
		q, err := Words(query)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, p := range passages(t, file, query) {
			selection, _ := file.Select(p.Locator)
			for r := range selection.Records {
				for _, m := range q.Marks(r.Text) {
					got += r.Text[m.Start:m.End]
				}
			}
		}
		if got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
	if len(passages(t, file, "/shall not/")) != 1 {
		t.Error("a regular expression misses struck text")
	}
}

func TestAPDFWhoseTextIsWithheldIsNotTakenForAScan(t *testing.T) {
	blank := parsers.Parse("a.pdf", pdfwrite.Document{Pages: []pdfwrite.Page{{}}}.Bytes(), parsers.Options{})
	for kind, want := range map[string]bool{"metadata": true, "hidden": false} {
		if bytes.Contains(Build(blank, []string{kind}), []byte("may be a scan")) != want {
			t.Errorf("with %s withheld, a scan is not %t", kind, want)
		}
	}
}
