package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/shape/grid"
	"docket/parsers/shape/grid/griddiff"
)

func addRows(f *testing.F) {
	for _, rows := range []string{
		`<row r="1"><c r="A1" s="1"><v>1.5</v></c><c r="B1" t="str"><f>A1&amp;"x"</f><v>a&#10;b</v></c><c r="C1"/></row>`,
		`<row r="1"><c r="A1"><v>2</v></c><c r="B1"><f>SUM(A1:A2)*2</f><v>4</v></c></row><row r="2"><c r="A2" t="inlineStr"><is><t>x</t></is></c></row>`,
		"<x:row a = 'b>'><!-- c --><x:c t='inlineStr'><is><r><t><![CDATA[<\r\n]]></t></r></is></x:c></x:row><?pi ?>",
		`<row><c><f t="shared" si="0" ref="A1:A2">IF(B1>0,VLOOKUP(B1,C:D,2),"")</f></c></row><row><c><f t="shared" si="0"/></c><c><f t="array" ref="B2:B3">A1:A2*{1;2}</f></c></row>`,
	} {
		f.Add(rows)
	}
}

// FuzzScanner holds the scanner to encoding/xml, on whatever both accept.
func FuzzScanner(f *testing.F) {
	addRows(f)
	f.Fuzz(func(t *testing.T, inner string) {
		document := "<a>" + inner + "</a>"
		var want, got strings.Builder
		decoder, depth := xml.NewDecoder(strings.NewReader(document)), 0
		for n := 0; ; n++ {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if _, directive := token.(xml.Directive); err != nil || directive || n > 0 && depth == 0 || depth > 200 {
				return
			}
			switch token := token.(type) {
			case xml.StartElement:
				depth++
				if strings.Contains(token.Name.Local, ":") {
					return
				}
				fmt.Fprintf(&want, "<%s", token.Name.Local)
				for _, a := range token.Attr {
					fmt.Fprintf(&want, " %q", strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(a.Value))
				}
			case xml.EndElement:
				depth--
				want.WriteString("/>")
			case xml.CharData:
				want.Write(token)
			}
		}
		s := newScanner(iotest.OneByteReader(strings.NewReader(document)), 0)
		for token := s.next(); token.kind != tokenEOF; token = s.next() {
			switch token.kind {
			case tokenStart:
				fmt.Fprintf(&got, "<%s", token.name)
				for _, value := range s.attributes(token) {
					fmt.Fprintf(&got, " %q", strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(value)))
				}
			case tokenEnd:
				got.WriteString("/>")
			case tokenText:
				got.Write(s.decode(nil, token.raw, true))
			default:
				got.Write(s.decode(nil, token.raw[len("<![CDATA["):len(token.raw)-len("]]>")], false))
			}
		}
		if s.err != nil || got.String() != want.String() {
			t.Errorf("the scanner gives %q (%v), and encoding/xml %q", got.String(), s.err, want.String())
		}
	})
}

// FuzzPlainCells holds the short cut for common cells to the general path, which a space in each tag forces.
func FuzzPlainCells(f *testing.F) {
	addRows(f)
	f.Fuzz(func(t *testing.T, rows string) {
		read := func(rows string) (string, error) {
			found, err := scanSheet(strings.NewReader("<worksheet><sheetData>"+rows+"</sheetData></worksheet>"), 0, false, new(atomic.Int64))
			if err != nil || found.texts > 0 {
				return "", err
			}
			sheet, all := &grid.Sheet{Cells: &found.cells, Book: &grid.Book{}}, new(bytes.Buffer)
			for row := range sheet.Height() {
				for _, c := range sheet.Row(row) {
					fmt.Fprintln(all, row, c.Col, c.Style, sheet.Value(c), sheet.Typed(row, c))
				}
			}
			return all.String(), nil
		}
		slow, err := read(strings.ReplaceAll(rows, "<c r=", "<c  r="))
		if quick, other := read(rows); err == nil && !strings.Contains(rows, "CDATA") && (other != nil || quick != slow) {
			t.Errorf("the short cut gives\n%s(%v), and the general path\n%s", quick, other, slow)
		}
	})
}

// FuzzCompare reads any sheet, compares it with a plain one both ways, and puts every change in words.
func FuzzCompare(f *testing.F) {
	addRows(f)
	plain, err := Parse(xlsxtest.Book("S", "2|=SUM(A1:A2)*2→4\nx|=A1").Zip(f))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, rows string) {
		book, err := Parse(withRows(rows).Zip(t))
		if err != nil {
			return
		}
		for _, d := range []*griddiff.Diff{griddiff.Compare(plain, book), griddiff.Compare(book, plain), griddiff.Compare(nil, book)} {
			n := 0
			for range d.Changes() {
				n++
			}
			d.Follow("S!A1:B2")
			if n != d.Stat().Total() {
				t.Errorf("%d changes are counted as %d", n, d.Stat().Total())
			}
		}
	})
}
