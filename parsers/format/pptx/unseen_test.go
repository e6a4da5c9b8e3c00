package pptx

import (
	"flag"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/deck/deckdiff"
	"docket/testdata/corpus"
)

func TestUnseen(t *testing.T) {
	const data, drawing = "ppt/diagrams/data1.xml", "ppt/diagrams/drawing1.xml"
	base := rich(t)
	slide := func(match, replacement string) ooxmltest.Parts {
		return base.Replace(t, outlookPart, match, replacement)
	}
	bold := func(text string) string { return `<a:r><a:rPr b="1"/><a:t>` + text + `</a:t></a:r>` }
	revenue := run("Revenue up 8%")
	const eleven = `change shape slide:2/shape:3 "Revenue up 8%\n  led by renewals">"Revenue up 11%\n  led by renewals"`
	renamed := base.Without("ppt/media/image1.png").With("ppt/media/image7.png", "pixels").Replace(t, outlookRels, "image1", "image7").
		Replace(t, outlookRels, `"img"`, `"rId77"`).Replace(t, outlookPart, `"img"`, `"rId77"`)
	for name, c := range map[string]struct {
		after ooxmltest.Parts
		want  []string
	}{
		"split runs":        {slide(revenue, run("Reve")+`<a:r><a:rPr lang="en-GB" err="1" dirty="0"/><a:t>nue up 8%</a:t></a:r><a:endParaRPr sz="900"/>`), []string{resaved}},
		"parts renumbered":  {renamed, []string{resaved}},
		"shape renumbered":  {slide(`id="3" name="Content"`, `id="50" name="Content"`), []string{resaved}},
		"notes renumbered":  {base.Replace(t, "ppt/notesSlides/notesSlide2.xml", `cNvPr id="`, `cNvPr id="5`), []string{resaved}},
		"bold":              {slide(revenue, run("Revenue up ")+bold("8%")), []string{"slide 2: formatting changed (Content)"}},
		"bold and text":     {slide(revenue, bold("Revenue")+run(" up 11%")), []string{eleven, "slide 2: formatting changed (Content)"}},
		"bold in new text":  {slide(revenue, run("Revenue up ")+bold("11%")), []string{eleven, "slide 2: formatting changed (Content)"}},
		"position and text": {slide("up 8%", "up 11%").Replace(t, outlookPart, `y="3429000"`, `y="0"`), []string{`move shape slide:2/shape:3 "29.6 × 7.6 cm at 2.1, 9.5">"29.6 × 7.6 cm at 2.1, 0"`, eleven}},
		"text of a link":    {slide("full report", "short report"), []string{`change shape slide:2/shape:33 "See the full report">"See the short report"`}},
		"link":              {base.Replace(t, outlookRels, "example.com", "example.org"), []string{`change link slide:2/shape:33 "https://example.com/report">"https://example.org/report"`}},
		"picture":           {base.With("ppt/media/image1.png", "others"), []string{`change picture slide:2/shape:30 "PNG, 1 kB">"PNG, 1 kB"`, "slide 2: a picture that cannot be drawn here changed (Logo)"}},
		"chart":             {base.Replace(t, "ppt/charts/chart1.xml", "412", "431"), []string{"slide 2: a chart changed (Sales)"}},
		"alt text":          {slide(`name="Logo"`, `name="Logo" descr="A ship"`), []string{`add alt text slide:2/shape:30 "">"A ship"`}},
		"animation":         {slide("</p:sld>", "<p:timing><p:bldLst/></p:timing></p:sld>"), []string{"slide 2: animation changed"}},
		"unknown element":   {slide("</p:sld>", "<p:novel/></p:sld>"), []string{"slide 2: the slide's settings changed"}},
		"stacking":          {slide(picture, "").Replace(t, outlookPart, "</p:spTree>", picture+"</p:spTree>"), []string{"slide 2: stacking order changed (Logo)"}},
		"other layout":      {base.Replace(t, outlookRels, "slideLayout2", "slideLayout1"), []string{`change layout slide:2 "the layout “Title and Content”">"the layout “Title Slide”"`}},
		"layout": {base.Replace(t, "ppt/slideLayouts/slideLayout1.xml", "accent2", "accent3"),
			[]string{"the layout “Title Slide”, used by slide 1: formatting changed (Rule)"}},
		"master": {base.Replace(t, "ppt/slideMasters/slideMaster1.xml", "accent1", "accent3"),
			[]string{"the slide master, used by slides 1–5: formatting changed (Rule)"}},
		"stray part": {base.With("ppt/vbaProject.bin", "x"), []string{"an unused part (macros) was added"}},
		"comments": {withShape(t, base, "", [3]string{"c", "comments", "../comments/comment1.xml"}).With("ppt/comments/comment1.xml", "<cmLst><cm><text>Check this</text></cm></cmLst>"),
			[]string{`add comment slide:2/comments "">"Someone: Check this"`}},
		"shape hidden": {slide(`name="Logo"`, `name="Logo" hidden="1"`), []string{`change shape slide:2/shape:30 "shown">"hidden" hidden`}},
		"picture removed": {slide(picture, ""), []string{`remove shape slide:2/shape:30 "">""`,
			"slide 2: a picture that is stored but not shown was added"}},
		"SmartArt": {base.Replace(t, data, "Ship", "Launch").Replace(t, drawing, "Ship", "Launch"),
			[]string{`change shape slide:2/shape:32 "Plan\n  Budget\nShip">"Plan\n  Budget\nLaunch"`}},
		"SmartArt's drawing alone": {base.Replace(t, drawing, "Ship", "Sink"), []string{"slide 2: the design of a SmartArt diagram changed (Steps)",
			"slide 2: a mismatch between SmartArt's text and its drawing was added (Steps)"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, compareParts(t, base, c.after), c.want...) })
	}
}

func TestAnimationFollowsShapeIDs(t *testing.T) {
	before := rich(t).Replace(t, outlookPart, "</p:sld>", `<p:timing><p:spTgt spid="30"/></p:timing></p:sld>`)
	after := before.Replace(t, outlookPart, `id="30" name="Logo"`, `id="31" name="Logo"`).Replace(t, outlookPart, `id="31" name="Sales"`, `id="30" name="Sales"`)
	expect(t, compareParts(t, before, after), "slide 2: animation changed")
}

// mutate changes one value in one part at a time. Only bookkeeping may pass with no
// more than the note that the deck was saved again.
func mutate(t *testing.T, parts ooxmltest.Parts, seed uint64, rounds int) {
	value := regexp.MustCompile(`\s[\w:]+="[^"]*"|>[^<>]*[^<>\s][^<>]*<`)
	bookkeeping := regexp.MustCompile(`^<\?xml|xmlns[:\w]*="[^"]*$| (id|Id|lang|altLang|dirty|err|noProof|smtClean|mc:Ignorable)="[^"]*$|` +
		`^<\w+:(creationId|modId|rowId|colId|ext uri)|^<a:t>(‹#›|[\d/.-]+|\w+ \d+, \d+)$`)
	paragraphEnd := regexp.MustCompile(`^.{0,2}</a:(r|br|fld)><a:endParaRPr([^<]|<[^/]|</a:[^e])*$`)
	random := rand.New(rand.NewPCG(seed, 1))
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(parts)), func(name string) bool { return !strings.HasPrefix(parts[name], "<") || name[0] == '[' })
	before := parse(t, parts.Zip(t))
	for range rounds {
		name := names[random.IntN(len(names))]
		content := parts[name]
		places := value.FindAllStringIndex(content, -1)
		if places == nil {
			continue
		}
		at := places[random.IntN(len(places))][1] - 1
		after, err := Parse(parts.With(name, content[:at]+"7"+content[at:]).Zip(t))
		if err != nil {
			continue // Refusing the file is not silence.
		}
		context := content[strings.LastIndexByte(content[:at], '<'):at]
		atParagraphEnd := paragraphEnd.MatchString(content[max(0, strings.LastIndex(content[:at], "<a:endParaRPr")-len("</a:fld>")):at])
		if said := account(t, deckdiff.Compare(before, after)); len(said) == 0 || said[0] == resaved && !atParagraphEnd && !bookkeeping.MatchString(context) {
			t.Errorf("%s, after %s: got %q", name, context, said)
		}
	}
}

var rounds = flag.Int("rounds", 6, "how many edits to try on each real deck")

func TestNoEditIsSilent(t *testing.T) { mutate(t, rich(t), 1, 300) }

func TestNoEditOfARealDeckIsSilent(t *testing.T) {
	for i, e := range corpusDecks(t) {
		if e.Opens {
			t.Run(e.File, func(t *testing.T) { mutate(t, ooxmltest.Unzip(t, corpus.Read(t, e.File)), uint64(i), *rounds) })
		}
	}
}
