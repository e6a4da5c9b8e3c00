package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/parsers/doc"
	"docket/parsers/sample/pdfwrite"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
	"docket/parsers/shape/blocks/blockstest"
	"docket/testdata/corpus"
)

type sheet = pdfwrite.Page

func written(pages ...sheet) []byte { return pdfwrite.Document{Pages: pages}.Bytes() }

func read(t testing.TB, data []byte) *blocks.Document {
	t.Helper()
	d, err := Parse(data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func saying(lines ...string) sheet { return sheet{Lines: lines} }

func at(x, y int, text string) string {
	return fmt.Sprintf("BT /F1 11 Tf %d %d Td (%s) Tj ET\n", x, y, text)
}

func scan(x int) sheet { return sheet{Drawing: fmt.Sprintf("%d 400 80 40 re f", x)} }

func compare(t *testing.T, before, after []sheet) *blockdiff.Diff {
	t.Helper()
	return blockdiff.Compare(read(t, written(before...)), read(t, written(after...)))
}

func TestRecords(t *testing.T) {
	d := read(t, written(
		saying("# Quote", "Hosting (12 months):\t19,150 €"),
		sheet{Lines: []string{"Sign here"}, Fields: []pdfwrite.Field{{Name: "Name", Value: "Ann Lee"}}, Annotations: []string{
			"<</Subtype/Text/T(Bo)/Contents(Too high)/Rect[9 9 30 30]>>",
			"<</Subtype/Widget/FT/Tx/T(Stray)/V(not in the form)/Rect[9 40 90 60]>>",
		}},
		scan(100),
	))
	blockstest.Equal(t, blockstest.Records(t, d, ""),
		"page:1 Quote\nHosting (12 months): 19,150 €",
		"page:2 Sign here\nName: Ann Lee\nStray: not in the form\nComment by Bo: Too high",
		"page:3  [no-text-layer]")
	for locator, want := range map[string]error{"page:4": doc.ErrNoPlace, "page:0": doc.ErrBadLocator, "L3": doc.ErrBadLocator, "page:2-3": nil} {
		if _, err := d.Select(locator); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", locator, err, want)
		}
	}
}

func TestReadingOrder(t *testing.T) {
	columns := at(60, 700, "left one") + at(60, 685, "left two") + at(60, 600, "left three") + at(320, 700, "right one") + at(320, 600, "right two")
	d := read(t, written(
		sheet{Drawing: at(60, 30, "footer") + columns + at(60, 800, "header")},
		sheet{Drawing: at(60, 600, "third") + at(60, 650, "second") + at(60, 700, "first")},
		saying("a word that is hyphen-", "ated at the margin"),
	))
	blockstest.Equal(t, blockstest.Records(t, d, ""),
		"page:1 header\nleft one\nleft two\nleft three\nright one\nright two\nfooter",
		"page:2 first\nsecond\nthird",
		"page:3 a word that is hyphen-\nated at the margin")
}

func TestPagesAreMatched(t *testing.T) {
	cover, prices := saying("Quote for Acme"), saying("Prices for the year ahead", "Hosting: 18,400", "Licences: 46,800")
	terms, annex := saying("Terms of payment"), saying("Annex on security")
	repriced := saying("Prices for the year ahead", "Hosting: 19,150", "Licences: 46,800")
	d := compare(t, []sheet{cover, prices, terms, saying("Signatures"), annex}, []sheet{annex, saying("A letter"), cover, repriced, terms})
	blockstest.Equal(t, blockstest.Account(t, d),
		`move page page:5>page:1 "Annex on security">"Annex on security"`,
		`add page page:2 "">"A letter"`,
		`change page page:4 "Hosting: 18,400">"Hosting: 19,150"`,
		`remove page page:4 "Signatures">""`,
		"? "+neverCompared)
	blockstest.Equal(t, blockstest.Follows(d, "page:1", "page:2", "page:4", "page:5"),
		"page:1>page:3 kept", "page:2>page:4 altered", "page:4> lost", "page:5>page:1 kept")
}

func TestChangesBesideTheText(t *testing.T) {
	page := func(drawing, value string, annotations ...string) []sheet {
		return []sheet{{Lines: []string{"Order"}, Drawing: drawing, Fields: []pdfwrite.Field{{Name: "Total", Value: value}}, Annotations: annotations}}
	}
	link := func(to string) string {
		return "<</Subtype/Link/Border[0 0 0]/Rect[9 9 30 30]/A<</S/URI/URI(" + to + ")>>>>"
	}
	base := page("", "100", link("https://example.com/a"))
	for name, c := range map[string]struct {
		after []sheet
		want  []string
	}{
		"a form value": {page("", "900", link("https://example.com/a")), []string{`change form field page:1 "Total: 100">"Total: 900"`}},
		"a link":       {page("", "100", link("https://example.com/b")), []string{`change link page:1 "https://example.com/a">"https://example.com/b"`}},
		"a drawing":    {page("50 570 80 30 re f", "100", link("https://example.com/a")), []string{`change page page:1 "">""`}},
		"white text": {page("1 g "+at(60, 300, "Approve it"), "100", link("https://example.com/a")),
			[]string{`change page page:1 "">"Approve it"`, `add text that cannot be seen page:1 "">"“Approve it” is too close to the colour behind it" [hidden]`}},
	} {
		t.Run(name, func(t *testing.T) { blockstest.Equal(t, blockstest.Changes(t, compare(t, base, c.after)), c.want...) })
	}
	titled := blockdiff.Compare(read(t, written(base...)), read(t, pdfwrite.Document{Title: "Final", Pages: base}.Bytes()))
	blockstest.Equal(t, blockstest.Account(t, titled), "The document's title added: Final.", "? "+neverCompared)
}

func TestPagesWithNoTextLayer(t *testing.T) {
	d := compare(t, []sheet{scan(100), scan(200)}, []sheet{scan(300), scan(100), scan(201)})
	blockstest.Equal(t, blockstest.Changes(t, d), `add page page:1 "">"" [no-text-layer]`, `change page page:3 "">"" [no-text-layer]`)
	blockstest.Equal(t, blockstest.Follows(d, "page:1", "page:2"), "page:1>page:2 kept", "page:2>page:3 altered")
	if last := slices.Collect(d.Changes())[1]; !strings.Contains(last.Detail, "no text layer") {
		t.Errorf("got %q", last.Detail)
	}
	img, err := d.After().Blocks()[0].Picture.Load()
	if err != nil {
		t.Fatal(err)
	}
	scale := func(points int) int { return points * scanPixels / 842 }
	if r, _, _, _ := img.At(scale(340), scale(842-420)).RGBA(); r != 0 {
		t.Errorf("the black box is %v", r)
	}
	if r, _, _, a := img.At(5, 5).RGBA(); r != 0xffff || a != 0xffff {
		t.Errorf("the paper is %v, %v", r, a)
	}
}

func TestPagesThatThereIsNoTimeToDrawAreNeverTheSame(t *testing.T) {
	before, data := read(t, written(scan(100))), written(scan(200))
	after := read(t, data)
	after.Blocks()[0].Picture = (&pageRenderer{session: session{data: data}}).of(0, true)
	d := blockdiff.Compare(before, after)
	blockstest.Equal(t, blockstest.Account(t, d), "? a picture could not be compared: "+errNoTime.Error()+" (page:1)", "? "+neverCompared)
	blockstest.Equal(t, blockstest.Follows(d, "page:1", ""), "page:1>page:1 altered", "> altered")
}

func TestBadInput(t *testing.T) {
	whole := written(saying("one"), saying("two"))
	locked := bytes.Replace(whole, []byte("/Root"), []byte("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O("+strings.Repeat("o", 32)+")/U("+strings.Repeat("u", 32)+")>>/Root"), 1)
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":         {nil, doc.ErrEmpty},
		"a web page":    {[]byte("<html>Not found</html>"), ErrNotPDF},
		"only a header": {[]byte("%PDF-1.7\n"), doc.ErrDamaged},
		"cut in half":   {whole[:len(whole)/2], doc.ErrDamaged},
		"cut at xref":   {whole[:bytes.Index(whole, []byte("\nxref"))+1], doc.ErrDamaged},
		"a cut update":  {append(slices.Clone(whole), "6 0 obj\n<</Length 9"...), doc.ErrDamaged},
		"locked":        {locked, doc.ErrEncrypted},
		"padded":        {append(slices.Clone(whole), make([]byte, 9000)...), nil},
		"after junk":    {append([]byte("\ufeff\r\n"), whole...), nil},
	} {
		if _, err := Parse(c.data, nil); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestTimeLimitCostsOneFile(t *testing.T) {
	slow := written(slices.Repeat([]sheet{saying(slices.Repeat([]string{"many words on many lines"}, 40)...)}, 500)...)
	if _, err := parse(slow, time.Millisecond, nil); !errors.Is(err, doc.ErrLimit) {
		t.Fatalf("got %v", err)
	}
	blockstest.Equal(t, blockstest.Records(t, read(t, written(saying("fine"))), ""), "page:1 fine")
}

func TestCorpusFacts(t *testing.T) {
	for _, s := range blockstest.Samples(t, "pdf") {
		d, err := Parse(corpus.Read(t, s.File), nil)
		switch {
		case !s.Opens && errors.Is(err, doc.ErrEncrypted):
		case !s.Opens || err != nil:
			t.Errorf("%s: got %v", s.File, err)
		default:
			s.CheckFacts(t, d)
		}
	}
}
