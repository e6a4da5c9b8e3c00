package ooxml

import (
	"errors"
	"strings"
	"testing"

	"docket/parsers/doc"
)

func parse(t *testing.T, text string) *Node {
	t.Helper()
	n, err := ParseXML([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestBadXML(t *testing.T) {
	for text, want := range map[string]error{
		"": doc.ErrDamaged, "<a>": doc.ErrDamaged, "<a></b>": doc.ErrDamaged, "<a/><a/>": doc.ErrDamaged, "<a/><": doc.ErrDamaged,
		`<!DOCTYPE a [<!ENTITY e "x">]><a/>`: doc.ErrDamaged,
		strings.Repeat("<a>", 257):           doc.ErrLimit,
	} {
		if _, err := ParseXML([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.30q: got %v, want %v", text, err, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, text := range []string{
		"\ufeff<a>é</a>", "\xff\xfe<\x00a\x00>\x00\xe9\x00<\x00/\x00a\x00>\x00", `<?xml version="1.0" encoding="ISO-8859-1"?><a>` + "\xe9</a>",
	} {
		if got := parse(t, text).Text; got != "é" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAlternateContent(t *testing.T) {
	const text = `<a xmlns:m="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:new="http://schemas.microsoft.com/office/x" xmlns:odd="urn:odd">` +
		`<m:AlternateContent><m:Choice Requires="new"><t>one</t></m:Choice><m:Fallback><t>two</t></m:Fallback></m:AlternateContent></a>`
	n := parse(t, text)
	if len(n.Children) != 1 || n.Child("t").Content() != "one" {
		t.Errorf("got %+v", n.Children)
	}
	if got := parse(t, strings.Replace(text, `"new"`, `"odd"`, 1)).Child("t").Content(); got != "two" {
		t.Errorf("with an unknown requirement, got %q", got)
	}
	if n.Fingerprint() == parse(t, strings.Replace(text, "two", "six", 1)).Fingerprint() {
		t.Error("a change in the unread branch left no trace")
	}
}

func TestStrictAndTransitionalAgree(t *testing.T) {
	a := parse(t, `<p:s xmlns:p="http://purl.oclc.org/ooxml/presentationml/main" xmlns:q="http://purl.oclc.org/ooxml/officeDocument/relationships" id="256" q:id="rId1"/>`)
	b := parse(t, `<s xmlns="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" r:id="rId9" id="256"/>`)
	if a.Attr("id") != "256" || a.RelID("id") != "rId1" || b.RelID("id") != "rId9" {
		t.Errorf("got %+v and %+v", a, b)
	}
	differed := a.Fingerprint() != b.Fingerprint()
	if b.Attrs[0].Value = "rId1"; !differed || a.Fingerprint() != b.Fingerprint() {
		t.Error("the two must differ in the relationship's id alone")
	}
}

func TestUnescape(t *testing.T) {
	for text, want := range map[string]string{
		"a_x000D_b": "a\rb", "_x005F_x000D_": "_x000D_", "_xD83D__xDE00_": "😀", "_xZZZZ_ é_x00": "_xZZZZ_ é_x00",
	} {
		if got := Unescape(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParseXML(f *testing.F) {
	f.Add(`<a xmlns:b="c" b:d="e"><f>g</f></a>`)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseXML([]byte(text))
		if err == nil && n == nil || err != nil && !errors.Is(err, doc.ErrDamaged) && !errors.Is(err, doc.ErrLimit) {
			t.Errorf("got %v, %v", n, err)
		}
	})
}

func TestAnEscapedTextIsReadAsItWas(t *testing.T) {
	for _, text := range []string{`<a href="x">&`, "a\r\n\tb", "_x0041_", "_x0041\x01", "\uffff_x"} {
		root, err := ParseXML([]byte(`<a b="` + Escape(text) + `">` + Escape(text) + `</a>`))
		if err != nil || Unescape(root.Text) != text || Unescape(root.Attr("b")) != text {
			t.Errorf("%q is written as %q: %v", text, Escape(text), err)
		}
	}
}
