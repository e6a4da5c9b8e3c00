package wml

import (
	"strings"
	"testing"
)

const space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"

func written(e *Elem) string { return string(e.appendTo(nil)) }

func TestWhatIsNotChangedIsWrittenBack(t *testing.T) {
	xml := "\ufeff<?xml version='1.0'?>\n<x:document xmlns:x='" + space + "' xmlns:w='" + space + "'>\n <!-- <x:p> --> <x:p a = 'b>c'><x:t><![CDATA[<y>]]>&amp;</x:t></x:p ><o/></x:document>\n"
	part, err := Parse([]byte(xml))
	if err != nil {
		t.Fatal(err)
	}
	p := part.At(strings.Index(xml, "<x:p a"))
	if got, _ := part.Bytes(); string(got) != xml || !p.Is("p") || p.Attr("a") != "b>c" || part.Root.Child(":o") == nil {
		t.Errorf("got %s", got)
	}
	p.Set("a", `"`)
	part.Root.Child(":o").Append(New("<w:r/>"))
	if got, _ := part.Bytes(); string(got) != strings.NewReplacer(`'b>c'`, `"&quot;"`, "<o/>", "<o><w:r/></o>").Replace(xml) {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsNotXMLIsRefused(t *testing.T) {
	for _, xml := range []string{"", "<a>", "</a>", "<a b='>", "<a><!-- </a>", "<\x00a\x00/\x00>\x00"} {
		if _, err := Parse([]byte(xml)); err == nil {
			t.Errorf("%q was read", xml)
		}
	}
}

func TestAPropertyGoesWhereTheSchemaHasIt(t *testing.T) {
	rPr := New(`<w:rPr><w:b/><w:sz/><x:glow/><w:rPrChange/></w:rPr>`)
	for _, name := range []string{"lang", "rStyle", "i", "b"} {
		rPr.Put(New("<w:%s/>", name))
	}
	if got := written(rPr); got != `<w:rPr><w:rStyle/><w:b/><w:i/><w:sz/><w:lang/><x:glow/><w:rPrChange/></w:rPr>` {
		t.Error(got)
	}
}

func TestSettling(t *testing.T) {
	spell := strings.NewReplacer("</", "</w:", "<", "<w:").Replace
	for _, c := range []struct{ tracked, accepted, rejected string }{
		{"<p><del><r><delText>a</delText></r></del><ins><r><t>b</t></r></ins></p>", "<p><r><t>b</t></r></p>", "<p><r><t>a</t></r></p>"},
		{"<p><pPr><rPr><del/></rPr></pPr><r>a</r></p><p><r>b</r></p>", "<p><r>a</r><r>b</r></p>", "<p><r>a</r></p><p><r>b</r></p>"},
		{"<p><r><rPr><b/><rPrChange><rPr><i/></rPr></rPrChange></rPr></r></p>", "<p><r><rPr><b/></rPr></r></p>", "<p><r><rPr><i/></rPr></r></p>"},
		{"<tbl><tr><trPr><ins/></trPr><tc><p/></tc></tr></tbl><p/>", "<tbl><tr><tc><p/></tc></tr></tbl><p/>", "<p/>"},
		{"<p><pPr><rPr><ins/></rPr></pPr><bookmarkStart/></p><p><bookmarkEnd/></p>", "<p><bookmarkStart/></p><p><bookmarkEnd/></p>", "<bookmarkStart/><p><bookmarkEnd/></p>"},
		{"<p><pPr><rPr><del/></rPr></pPr></p>", "<p></p>", "<p></p>"},
	} {
		for accept, want := range map[bool]string{true: c.accepted, false: c.rejected} {
			body := New(spell("<body>" + c.tracked + "</body>"))
			if count := Settle(body, accept); count == 0 || written(body) != spell("<body>"+want+"</body>") {
				t.Errorf("%s, accepted %v: got %d, %s", c.tracked, accept, count, written(body))
			}
		}
	}
}
