package pptx

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"docket/parsers/hidden"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/sample/pptxwrite"
	"docket/parsers/shape/deck"
	"docket/parsers/shape/deck/deckdiff"
)

// at gives a position and a size in points, with attributes of the transform and more children.
func at(x, y, width, height int, attrs, more string) string {
	return fmt.Sprintf(`<a:xfrm %s><a:off x="%d" y="%d"/><a:ext cx="%d" cy="%d"/>%s</a:xfrm>`, attrs, x*drawingml.PerPoint, y*drawingml.PerPoint, width*drawingml.PerPoint, height*drawingml.PerPoint, more)
}

func box(id int, properties, runs string) string {
	return strings.Replace(textBox(id, "Aside", "<a:p>"+runs+"</a:p>"), "<p:txBody>", "<p:spPr>"+properties+"</p:spPr><p:txBody>", 1)
}

func solid(hex string) string { return `<a:solidFill><a:srgbClr val="` + hex + `"/></a:solidFill>` }

func plainBoard(t testing.TB) ooxmltest.Parts { return ooxmltest.Unzip(t, board().Bytes()) }

func shapeAt(t testing.TB, d *deck.Deck, locator string) *deck.Shape {
	t.Helper()
	place, err := d.Find(locator)
	if err != nil {
		t.Fatal(err)
	}
	return place.Shape
}

func group(x int, attrs, shapes string) string {
	space := fmt.Sprintf(`<a:chOff x="%[1]d" y="%[1]d"/><a:chExt cx="%[2]d" cy="%[2]d"/>`, 10*drawingml.PerPoint, 100*drawingml.PerPoint)
	return `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="50" name="Pair"/></p:nvGrpSpPr><p:grpSpPr>` + at(x, 100, 200, 100, attrs, space) + `</p:grpSpPr>` + shapes + `</p:grpSp>`
}

func TestFrames(t *testing.T) {
	corner := box(51, at(10, 10, 50, 20, "", ""), run("x"))
	for attrs, want := range map[string]string{"": "100 100 100 20", `flipH="1"`: "200 100 100 20", `rot="5400000"`: "230 50 20 100"} {
		f := shapeAt(t, parse(t, withShape(t, plainBoard(t), group(100, attrs, corner)).Zip(t)), "slide:2/shape:51").Frame.Bounds()
		expect(t, []string{fmt.Sprintf("%.0f %.0f %.0f %.0f", f.X, f.Y, f.Width, f.Height)}, want)
	}
	d := parse(t, board().Bytes())
	if title := shapeAt(t, d, "slide:4/shape:2"); !title.Inherits || title.Frame.Width == 0 {
		t.Errorf("the title is at %v", title.Frame)
	}
}

func TestMoves(t *testing.T) {
	pair := func(x, second int) ooxmltest.Parts {
		return withShape(t, plainBoard(t), group(x, "", box(51, at(10, 10, 50, 20, "", ""), run("x"))+box(52, at(10, 50, second, 20, "", ""), run("y"))))
	}
	expect(t, compareParts(t, pair(72, 36), pair(144, 36)), `move shape slide:2/shape:50 "7.1 × 3.5 cm at 2.5, 3.5">"7.1 × 3.5 cm at 5.1, 3.5"`)
	expect(t, compareParts(t, pair(72, 36), pair(72, 72)), `change shape slide:2/shape:52 "2.5 × 0.7 cm at 2.5, 4.9">"5.1 × 0.7 cm at 2.5, 4.9"`)
}

func TestTextThatAnAudienceWouldMiss(t *testing.T) {
	here := at(700, 5, 100, 20, "", "")
	styled := func(attrs, children string) string {
		return `<a:r><a:rPr ` + attrs + `>` + children + `</a:rPr><a:t>secret</a:t></a:r>`
	}
	line := func(width string) string {
		return box(61, at(690, 15, 120, 0, "", "")+`<a:prstGeom prst="line"/><a:ln w="`+width+`">`+solid("FFFFFF")+"</a:ln>", "")
	}
	for name, c := range map[string]struct {
		shapes string
		veil   hidden.Reason
		flag   string
	}{
		"plain":               {box(60, here, run("secret")), "", ""},
		"white on black":      {box(60, here+solid("000000"), styled("", solid("FFFFFF"))), "", ""},
		"white on a band":     {box(61, here+solid("003366"), "") + box(60, here, styled("", solid("FFFFFF"))), "", ""},
		"over the edge":       {box(60, at(-20, 5, 100, 20, "", ""), run("secret")), "", ""},
		"beyond the edge":     {box(60, at(1000, 5, 100, 20, "", ""), run("secret")), hidden.OffPage, " hidden off-slide"},
		"one point":           {box(60, here, styled(`sz="100"`, "")), hidden.Small, " hidden"},
		"white on white":      {box(60, here, styled("", solid("FEFEFE"))), hidden.Faint, " hidden"},
		"no fill":             {box(60, here, styled("", "<a:noFill/>")), hidden.Invisible, " hidden"},
		"behind a shape":      {box(60, here, run("secret")) + box(61, here+solid("003366"), ""), hidden.Covered, " hidden"},
		"behind a thick line": {box(60, here, run("secret")) + line("500000"), hidden.Covered, " hidden"},
		"behind a thin line":  {box(60, here, run("secret")) + line("60000"), "", ""},
		"behind thin air":     {box(60, here, run("secret")) + box(61, here, ""), "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			after := withShape(t, plainBoard(t), c.shapes)
			d := parse(t, after.Zip(t))
			expect(t, []string{string(shapeAt(t, d, "slide:2/shape:60").Obscured)}, string(c.veil))
			expect(t, records(t, d, "slide:2/shape:60"), "slide:2/shape:60"+c.flag+" secret")
			if got := strings.Join(compareParts(t, plainBoard(t), after), "\n") + "\n"; !strings.Contains(got, `add shape slide:2/shape:60 "">"secret"`+c.flag+"\n") {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestCoveringTextChangesIt(t *testing.T) {
	here := at(700, 5, 100, 20, "", "")
	before := withShape(t, plainBoard(t), box(60, here, run("terms apply")))
	expect(t, compareParts(t, before, withShape(t, before, box(61, here+solid("FFFFFF"), ""))),
		`change shape slide:2/shape:60 "shown">"covered by something else" hidden`, `add shape slide:2/shape:61 "">""`)
}

func TestAReplacedPicture(t *testing.T) {
	with := func(width int) ooxmltest.Parts {
		var b bytes.Buffer
		if err := png.Encode(&b, image.NewGray(image.Rect(0, 0, width, 3))); err != nil {
			t.Fatal(err)
		}
		return rich(t).With("ppt/media/image1.png", b.String())
	}
	expect(t, compareParts(t, with(4), with(5)), `change picture slide:2/shape:30 "PNG, 4 × 3, 1 kB">"PNG, 5 × 3, 1 kB"`)
}

func TestTemplatesNameTheSlidesThatTheyReach(t *testing.T) {
	stamped := func(part, text string) ooxmltest.Parts {
		return plainBoard(t).Replace(t, part, "</p:spTree>", box(60, at(700, 5, 100, 20, "", ""), run(text))+"</p:spTree>")
	}
	for part, want := range map[string][]string{
		"ppt/slideMasters/slideMaster1.xml": {"On the slide master, used by slides 2–5: “Draft” is now “Final”.", "2345"},
		"ppt/slideLayouts/slideLayout1.xml": {"On the layout “Title Slide”, used by slide 1: “Draft” is now “Final”.", "1"},
	} {
		diff := deckdiff.Compare(parse(t, stamped(part, "Draft").Zip(t)), parse(t, stamped(part, "Final").Zip(t)))
		reached := ""
		for _, s := range diff.Slides {
			if len(s.ChangedTemplateNames) > 0 {
				reached += fmt.Sprint(s.After.Number)
			}
		}
		expect(t, append(told(t, diff), reached), "note: "+want[0], want[1])
	}
}

func TestIdleLayoutsAreOneEntry(t *testing.T) {
	before := ooxmltest.Unzip(t, pptxwrite.Deck{}.Bytes())
	after := before.Replace(t, "ppt/slideLayouts/slideLayout1.xml", `name="Title Slide"`, `name="A"`).
		Replace(t, "ppt/slideLayouts/slideLayout2.xml", `name="Title and Content"`, `name="B"`)
	expect(t, compareParts(t, before, after), "the masters and layouts that new slides start from changed (“A”, “B”, “Title Slide” and 1 more)")
}

func TestASlideNumberIsKnownByItsRole(t *testing.T) {
	before := plainBoard(t)
	after := before.Replace(t, outlookPart, `id="6" name="Slide number"`, `id="60" name="PlaceHolder 4"`).Replace(t, outlookPart, `type="sldNum"`, `type="sldNum" orient="horz"`)
	expect(t, compareParts(t, before, after), "settings changed: the name of a shape (slide 2) and which placeholder a shape fills (slide 2)")
}
