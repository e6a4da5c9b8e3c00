package ooxml_test

import (
	"maps"
	"testing"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
)

func TestRewriteChangesAddsAndRemovesParts(t *testing.T) {
	data := pptxwrite.Deck{Slides: []pptxwrite.Slide{{Title: "One"}, {Title: "Two"}}}.Bytes()
	pkg, err := ooxml.Open(data, ooxml.Deck)
	if err != nil {
		t.Fatal(err)
	}
	got, err := pkg.Rewrite(map[string][]byte{"PPT/slides/slide1.xml": []byte("<a/>"), "ppt/slides/slide2.xml": nil, "new.xml": []byte("<b/>")})
	want := ooxmltest.Unzip(t, data).With("ppt/slides/slide1.xml", "<a/>").Without("ppt/slides/slide2.xml").With("new.xml", "<b/>")
	if err != nil || !maps.Equal(ooxmltest.Unzip(t, got), want) {
		t.Errorf("the parts differ (%v)", err)
	}
}
