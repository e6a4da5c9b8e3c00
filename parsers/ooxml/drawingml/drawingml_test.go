package drawingml

import (
	"testing"

	"docket/parsers/ooxml"
)

func parse(t *testing.T, name, markup string) *ooxml.Node {
	t.Helper()
	n, err := ooxml.ParseXML([]byte(`<x xmlns="http://schemas.openxmlformats.org/drawingml/2006/main">` + markup + `</x>`))
	if err != nil {
		t.Fatal(err)
	}
	if name == "" {
		return n
	}
	return n.Child(name)
}

func palette(t *testing.T) Palette {
	return Palette{Theme: parse(t, "", `<clrScheme><accent1><srgbClr val="4472C4"/></accent1><dk2><srgbClr val="00B050"/></dk2></clrScheme>`+
		`<fontScheme><minorFont><latin typeface="Aptos"/></minorFont></fontScheme>`+
		`<fmtScheme><lnStyleLst><ln w="6350"><solidFill><schemeClr val="phClr"><alpha val="50000"/></schemeClr></solidFill></ln></lnStyleLst></fmtScheme>`)}
}

func TestColoursComeToWhatIsShown(t *testing.T) {
	for markup, want := range map[string]string{
		`<schemeClr val="tx2"/>`: "green (#00B050)",
		`<schemeClr val="accent1"><lumMod val="60000"/><lumOff val="40%"/></schemeClr>`: "blue (#8FAADC)",
		`<prstClr val="dkRed"/>`:                           "dark red (#8B0000)",
		`<sysClr val="window" lastClr="000000"/>`:          "white (#FFFFFF)",
		`<srgbClr val="FFFF00"><alpha val="0"/></srgbClr>`: "none",
		`<schemeClr val="accent9"/>`:                       "a picture or an unknown colour",
	} {
		n := parse(t, "", "<solidFill>"+markup+"</solidFill>")
		palette(t).Resolve(n)
		if got, _ := (Palette{}).Paint(n); got.String() != want {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestAColourThatIsNotUnderstoodStaysAsWritten(t *testing.T) {
	n := parse(t, "", `<srgbClr val="FF0000"><inv/></srgbClr>`)
	if (Palette{}).Resolve(n); n.Child("srgbClr", "inv") == nil {
		t.Error("the step was lost")
	}
}

func TestTheNearestPropertyTakesEffect(t *testing.T) {
	p := palette(t)
	line := p.Styled(parse(t, "lnRef", `<lnRef idx="1"><schemeClr val="accent1"/></lnRef>`))
	n := Inherit("rPr", parse(t, "rPr", `<rPr b="0" novel="1"><noFill/><ln cap="rnd"/></rPr>`), nil,
		parse(t, "defRPr", `<defRPr b="1" sz="900"><solidFill/><latin typeface="+mn-lt"/></defRPr>`).With(line))
	p.Resolve(n)
	outline, _ := p.Paint(n.Child("ln"))
	got := n.Attr("b") + n.Attr("novel") + n.Attr("sz") + " " + FillIn(n).Name + " " + n.Child("latin").Attr("typeface") + " " + n.Child("ln").Attr("w") + n.Child("ln").Attr("cap") + " " + outline.String()
	if want := "01900 noFill Aptos 6350rnd blue (#4472C4), 50% transparent"; got != want || n.Child("solidFill") != nil {
		t.Errorf("got %q, want %q", got, want)
	}
}
