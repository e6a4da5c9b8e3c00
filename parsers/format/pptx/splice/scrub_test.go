package splice

import (
	"slices"
	"testing"

	"docket/parsers/ooxml/ooxmltest"
	"docket/parsers/shape/deck/deckdiff"
)

func TestClearedTextLeavesTheDeck(t *testing.T) {
	const linked = `<p:txBody><a:p><a:r><a:t>See </a:t></a:r><a:r><a:rPr><a:hlinkClick r:id="link"><a:snd r:embed="sound"/></a:hlinkClick></a:rPr><a:t>this</a:t></a:r></a:p></p:txBody>`
	const rels = "ppt/slides/_rels/slide1.xml.rels"
	base := ooxmltest.Unzip(t, withAside(t, linked)).Relate(rels, "link", "hyperlink", "https://example.com/secret").
		Relate(rels, "sound", "audio", "../media/secret.wav").With("ppt/media/secret.wav", "secret sound").
		With("docProps/app.xml", `<Properties><TitlesOfParts><vector><lpstr>Theme</lpstr><lpstr>Board update</lpstr></vector></TitlesOfParts>`+
			`<HLinks><vector><variant><lpwstr>https://example.com/secret</lpwstr></variant></vector></HLinks></Properties>`).With("docProps/thumbnail.jpeg", "pixels").
		Relate("_rels/.rels", "app", "extended-properties", "docProps/app.xml").Relate("_rels/.rels", "picture", "thumbnail", "docProps/thumbnail.jpeg").Zip(t)
	ours := set(t, set(t, base, "slide:1/shape:2", "Results"), aside, "See")
	merged, clashes, err := editor.Merge(base, ours, set(t, base, "slide:1/shape:3", "October 2026"))
	if err != nil || clashes != nil {
		t.Fatal(clashes, err)
	}
	for _, result := range [][]byte{ours, merged} {
		parts := ooxmltest.Unzip(t, result)
		if left := slices.Concat(parts.Holding("secret"), parts.Holding("Board update"), parts.Holding("pixels"), parts.Holding("thumbnail")); len(left) > 0 || len(parts.Holding(">Theme<")) != 1 {
			t.Errorf("copies are left in %v", left)
		}
	}
	if unseen := deckdiff.Compare(parse(t, base), parse(t, ours)).Unseen(); len(unseen) > 0 {
		t.Error(unseen)
	}
	if len(ooxmltest.Unzip(t, set(t, base, "slide:1/shape:3", "October 2026")).Holding("pixels")) != 1 {
		t.Error("the preview is gone, though no text is")
	}
}
