package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docket/parsers/hidden"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockstest"
)

const resources = `/Font<</F1<</Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>/Sym<</Subtype/Type1/BaseFont/Symbol>>
/Zapf<</Subtype/Type1/BaseFont/ZapfDingbats>>/Wing<</Subtype/TrueType/BaseFont/ABCDEF+Wingdings-Regular/Encoding/WinAnsiEncoding>>
/Arabic<</Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/ToUnicode 5 0 R>>>>
/ExtGState<</Clear<</ca 0>>/Half<</ca 0.5>>/Marker<</BM/Multiply>>>>/XObject<</Inner 6 0 R>>/Properties<</Off 7 0 R>>`

// drawn reads a page that has more resources than pdfwrite gives one. The form /Inner has white text.
func drawn(t *testing.T, drawing, pageEntries string) *blocks.Block {
	t.Helper()
	stream := func(entries, content string) string {
		return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(content), content)
	}
	file := "%PDF-1.5\n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[7 0 R]/D<</OFF[7 0 R]>>>>>>", "<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<<" + resources + ">>" + pageEntries + ">>", stream("", drawing),
		stream("", "begincmap 6 beginbfchar <61> <062E> <62> <06440627> <63> <0644> <64> <FEFB> <65> <0627> <66> <064406440647> endbfchar endcmap"),
		stream("/Subtype/Form/BBox[0 0 200 200]", "1 g "+at(10, 10, "inner")), "<</Type/OCG/Name(Off)>>",
	} {
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return read(t, []byte(file+"trailer<</Root 1 0 R>>\n%%EOF")).Blocks()[0]
}

// picture draws a row of pixels, whose greys are in hex, over a box.
func picture(greys string, x, y, width, height int) string {
	return fmt.Sprintf("q %d 0 0 %d %d %d cm BI /W %d/H 1/BPC 8/CS/G/F/AHx ID %s> EI Q ", width, height, x, y, len(greys)/2, greys)
}

func TestHiddenText(t *testing.T) {
	fee, heading := at(60, 300, "Fee 1,250"), at(60, 700, "The terms of this order")
	is := func(words string, reason hidden.Reason) string { return "“" + words + "” is " + string(reason) }
	scan := picture(strings.Repeat("FF20", 100), 0, 0, 595, 842)
	for name, c := range map[string]struct{ drawing, page, want string }{
		"nearly white":           {drawing: "0.97 g " + fee, want: is("Fee 1,250", hidden.Faint)},
		"blue on blue":           {drawing: "0 0 1 rg 40 280 200 50 re f 0 0 0.97 rg " + fee, want: is("Fee 1,250", hidden.Faint)},
		"black on a dark photo":  {drawing: picture("0408", 40, 280, 200, 50) + fee, want: is("Fee 1,250", hidden.Faint)},
		"on a photo's dark half": {drawing: picture("00FF", 40, 280, 400, 50) + fee + at(300, 300, "seen"), want: is("Fee 1,250", hidden.Faint)},
		"white within a form":    {drawing: "1 0 0 1 100 100 cm /Inner Do", want: is("inner", hidden.Faint)},
		"white on a turned page": {drawing: "1 g " + fee, page: "/Rotate 90", want: is("Fee 1,250", hidden.Faint)},
		"no ink":                 {drawing: "3 Tr " + fee, want: is("Fee 1,250", hidden.Invisible)},
		"clear ink":              {drawing: "/Clear gs " + fee, want: is("Fee 1,250", hidden.Invisible)},
		"no ink over other text": {drawing: at(60, 300, "Sum 9,999") + "3 Tr " + fee, want: is("Fee 1,250", hidden.Invisible)},
		"no ink over a logo":     {drawing: picture("FF00FF00FF00", 50, 290, 70, 30) + "3 Tr " + fee, want: is("Fee 1,250", hidden.Invisible)},
		"no ink on a blank scan": {drawing: picture("F0F4", 0, 0, 595, 600) + "3 Tr " + fee, want: is("Fee 1,250", hidden.Invisible)},
		"a layer that is off":    {drawing: "/OC /Off BDC " + fee + "EMC", want: is("Fee 1,250", hidden.Invisible)},
		"tiny":                   {drawing: "0.2 0 0 0.2 0 0 cm " + fee, want: is("Fee 1,250", hidden.Small)},
		"squeezed":               {drawing: "5 Tz " + fee, want: is("Fee 1,250", hidden.Narrow)},
		"off the page":           {drawing: at(900, 300, "away"), want: is("away", hidden.OffPage)},
		"cropped off":            {drawing: fee, page: "/CropBox[0 400 595 842]", want: is("Fee 1,250", hidden.OffPage)},
		"clipped":                {drawing: "0 0 20 20 re W n " + fee, want: is("Fee 1,250", hidden.Clipped)},
		"clipped by a triangle":  {drawing: "0 0 m 595 0 l 595 842 l h W n " + fee, want: is("Fee 1,250", hidden.Clipped)},
		"blacked out":            {drawing: fee + "50 295 90 20 re f", want: is("Fee 1,250", hidden.Covered)},
		"partly covered":         {drawing: fee + "1 g 81 295 10.2 20 re f", want: is("1,", hidden.Covered)},
		"under a picture":        {drawing: fee + picture("80C0", 40, 280, 200, 50), want: is("Fee 1,250", hidden.Covered)},
		"under a thick line":     {drawing: fee + "1 G 16 w 50 304 m 150 304 l S", want: is("Fee 1,250", hidden.Covered)},
		"written over":           {drawing: fee + picture("FFFF", 40, 280, 200, 50) + at(60, 300, "Sum 9,999") + "/Half gs 1 g 0 0 595 842 re f", want: is("Fee 1,250", hidden.Covered)},
		"under an annotation":    {drawing: fee, page: "/Annots[<</Subtype/Square/IC[1 1 1]/Rect[40 280 200 330]>>]", want: is("Fee 1,250", hidden.Covered)},

		"a pale, small caption": {drawing: "0.85 g 0.55 0 0 0.55 0 0 cm " + fee},
		"white on blue":         {drawing: "0 0 1 rg 40 280 200 50 re f 1 g " + fee},
		"white on a photo":      {drawing: picture("2060", 40, 280, 200, 50) + "1 g " + fee, page: "/Rotate 270"},
		"white in a form":       {drawing: "1 0 0 1 100 100 cm 0 0 90 40 re f /Inner Do"},
		"outlined":              {drawing: "1 g 2 Tr " + fee},
		"highlighted":           {drawing: fee + "/Marker gs 1 1 0 rg 50 295 90 20 re f"},
		"pale under a tint":     {drawing: "0.8 g " + fee + "/Half gs 1 g 50 295 90 20 re f"},
		"framed":                {drawing: fee + "50 295 90 20 re 52 297 86 16 re f*"},
		"drawn again":           {drawing: "1 g " + fee + "0 g " + fee},
		"a scan's text":         {drawing: scan + "3 Tr " + fee},
		"text under its scan":   {drawing: fee + scan},
	} {
		var got []string
		page := drawn(t, heading+c.drawing, c.page)
		for _, p := range page.Props {
			if p.Flag == hidden.Label {
				got = append(got, p.Value)
			}
		}
		if strings.Join(got, "; ") != c.want || slices.Contains(page.Labels, blocks.LabelHasHidden) != (c.want != "") {
			t.Errorf("%s: got %q with the labels %q, want %q", name, got, page.Labels, c.want)
		}
	}
}

func TestTextIsReadAsItLooks(t *testing.T) {
	text := func(operators string) string { return "BT /F1 12 Tf 60 300 Td " + operators + " ET " }
	small := func(rise int, words string) string {
		return fmt.Sprintf(" /F1 8 Tf %d Ts (%s) Tj /F1 12 Tf 0 Ts ", rise, words)
	}
	clause := text("(We shall not renew.) Tj")
	for _, c := range [][3]string{
		{text("($500) Tj" + small(4, "2") + "( a month) Tj"), "$500² a month"},
		{text("(H) Tj" + small(-2, "2") + "(O, 1) Tj" + small(4, "st") + "( fee) Tj" + small(5, "a")), "H₂O, 1st fee^(a)"},
		{text(small(4, "14") + "(C) Tj"), "¹⁴C"},
		{text("(see ) Tj" + small(4, "the note")), "see ^(the note)"},
		{text(small(3, `\225`) + "(Item) Tj"), "•Item"},
		{text("(10) Tj 5 Ts (3) Tj"), "10³"},
		{text("(S) Tj" + small(0, "MALL")), "SMALL"},
		{"0 1 -1 0 500 0 cm " + text("(10) Tj"+small(4, "6")), "10⁶"},
		{clause + "110 303 17 0.6 re f", "We shall ~~not~~ renew."},
		{clause + "0.5 w 81 303.5 m 127 303.5 l S", "We ~~shall not~~ renew."},
		{text("(unsafe) Tj") + "60 303 13.3 0.6 re f", "~~un~~safe"},
		{clause, "We shall ~~not~~ renew.", "/Annots[<</Subtype/StrikeOut/Rect[110 297 127 311]/QuadPoints[110 311 127 311 110 297 127 297]>>]"},
		{clause + "110 298 17 0.6 re f", "We shall not renew."},
		{"10 303 500 0.6 re f " + clause, "We shall not renew."},
		{text(`(5 ) Tj /Sym 12 Tf (m\261) Tj /Zapf 12 Tf (4) Tj /Wing 12 Tf (\376) Tj`), "5 µ±✔☑"},
		{text("/Arabic 12 Tf (cba) Tj"), "خلال"},
		{text("/Arabic 12 Tf (cda) Tj"), "خلال"},
		{text("/Arabic 12 Tf (fe) Tj"), "الله"},
		{text("/Arabic 12 Tf (ace) Tj"), "الخ"},
	} {
		if got := drawn(t, c[0], c[2]).Text; got != c[1] {
			t.Errorf("%s reads %q, want %q", c[0], got, c[1])
		}
	}
}

func TestTablesKeepTheirColumns(t *testing.T) {
	for want, page := range map[string]sheet{
		"Costs\nItem | Q1 | Q2\nRent |  | 900\nFuel | 70 |\n| 70 | 900\nThe figures above are before tax, and are in euros.": saying(
			"Costs", "Item\tQ1\tQ2", "Rent\t\t900", "Fuel\t70", "\t70\t900", "The figures above are before tax, and are in euros."),
		"Item | In | Out\nRent |  | 9\nSale | 4 |": {Drawing: at(60, 700, "Item") + at(200, 700, "In") + at(300, 700, "Out") +
			at(60, 685, "Rent") + at(380, 685, "9") + at(60, 670, "Sale") + at(280, 670, "4")},
		"a | b | c\nd |  | e": {Drawing: "BT /F1 11 Tf 60 700 Td [(a) -9000 (b) -9000 (c)] TJ 0 -15 Td [(d) -18550 (e)] TJ ET"},
		"10 | 20\n30 | 40":    {Drawing: at(60, 700, "10") + at(78, 700, "20") + at(60, 685, "30") + at(78, 685, "40") + "75 680 0.5 35 re f"},
		"Item | Debit | Credit\nTax | 15 |\nSale |  | 80": {Drawing: at(60, 700, "Item") + at(60, 685, "Tax") + at(60, 670, "Sale") +
			at(200, 700, "Debit") + at(200, 685, "15") + at(300, 700, "Credit") + at(300, 670, "80")},
		"1. First\n2. Second":                          saying("1.\tFirst", "2.\tSecond"),
		"Net | $ 12\nTax | $ 3":                        saying("Net\t$\t12", "Tax\t$\t3"),
		"Name | Note\nAnn | a long\n| note\nBo | none": saying("Name\tNote", "Ann\ta long", "\tnote", "Bo\tnone"),
	} {
		if got := read(t, written(page)).Blocks()[0].Text; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAPageSaysWhichWordsAreHidden(t *testing.T) {
	d := read(t, written(sheet{Lines: []string{"Order"}, Drawing: "1 g " + at(60, 300, "Approve it")}))
	blockstest.Equal(t, blockstest.Records(t, d, ""), "page:1 Order\nApprove it [has hidden text; too close to the colour behind it: “Approve it”; hidden]")
}
