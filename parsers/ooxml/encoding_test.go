package ooxml_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
)

func TestXMLIsDecodedByItsStartOrItsDeclaration(t *testing.T) {
	for _, c := range []struct {
		xml       string
		converted bool
	}{
		{"<a>é", false},
		{`<?xml version="1.0"?><a encoding="latin1">é`, false},
		{`<?xml version="1.0" encoding="utf-16"?><a>é`, false},
		{"<?xml version='1.0' encoding = 'ISO-8859-1'?><a>\xe9", true},
		{"\xff\xfe<\x00a\x00>\x00\xe9\x00", true},
		{"\x00<\x00a\x00>\x00\xe9", true},
	} {
		r, converted, err := ooxml.AsUTF8(strings.NewReader(c.xml))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(r); !strings.HasSuffix(string(got), ">é") || converted != c.converted {
			t.Errorf("%q gives %q, converted %v", c.xml, got, converted)
		}
	}
}

func TestAnEncodingThatOfficeDoesNotWriteIsNamed(t *testing.T) {
	_, err := ooxml.ParseXML([]byte(`<?xml version="1.0" encoding="KOI8-R"?><a/>`))
	if !errors.Is(err, doc.ErrDamaged) || !strings.Contains(err.Error(), "KOI8-R") {
		t.Errorf("got %v", err)
	}
}
