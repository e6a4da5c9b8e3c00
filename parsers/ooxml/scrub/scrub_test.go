package scrub

import (
	"testing"

	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
)

func TestLossIsWhatNoPlaceShowsAnyMore(t *testing.T) {
	l := LossOf([]string{"Plan  to\nclose", "Costs", "Costs"}, []string{"Costs and more"})
	for text, want := range map[string]bool{"Plan to close": true, " Plan to": true, "Costs": false, "Theme": false, "": false} {
		if l.Has(text) != want {
			t.Errorf("Has(%q) is not %t", text, want)
		}
	}
}

func TestAPartGoesWithItsLastRelationship(t *testing.T) {
	const list = "xl/worksheets/_rels/sheet1.xml.rels"
	data := xlsxtest.Book("S", "1").With("xl/a.xml", "<a/>").With("xl/b.png", "b").Relate("xl/_rels/a.xml.rels", "b", "image", "b.png").
		Relate(list, "one", "chart", "../a.xml").Relate(list, "two", "chart", "../a.xml").With("wide.xml", "\xff\xfe<\x00a\x00>\x00x\x00<\x00/\x00a\x00>\x00").Zip(t)
	pkg, err := ooxml.Open(data, ooxml.Workbook)
	if err != nil {
		t.Fatal(err)
	}
	f := New(pkg)
	f.Edit("wide.xml", func(s *ooxml.Splicer, root *ooxml.Node) { s.AddChild(root, "<b/>") })
	rels, _ := pkg.Rels(xlsxtest.Sheet1)
	for i, rel := range rels {
		f.Unlink(xlsxtest.Sheet1, rel)
		result, err := f.Bytes(data)
		if err != nil {
			t.Fatal(err)
		}
		if parts := ooxmltest.Unzip(t, result); (parts["xl/a.xml"]+parts["xl/b.png"] == "") != (i == 1) || parts["wide.xml"] != "<a>x<b/></a>" {
			t.Errorf("after %d: %v", i+1, parts)
		}
	}
}
