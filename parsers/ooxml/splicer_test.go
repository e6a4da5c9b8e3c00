package ooxml_test

import (
	"errors"
	"testing"

	"docket/parsers/ooxml"
)

func splicing(t *testing.T, xml string) (*ooxml.Splicer, *ooxml.Node) {
	t.Helper()
	root, err := ooxml.ParseXML([]byte(xml))
	if err != nil {
		t.Fatal(err)
	}
	return ooxml.NewSplicer([]byte(xml)), root
}

func gives(t *testing.T, s *ooxml.Splicer, want string) {
	t.Helper()
	if got, err := s.Bytes(); err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestWhatIsNotEditedKeepsItsBytes(t *testing.T) {
	s, root := splicing(t, "<a  x='1'><!-- note -->\r\n<b>&#65;</b><c/></a >")
	s.ReplaceNode(root.Child("c"), "<d/>")
	gives(t, s, "<a  x='1'><!-- note -->\r\n<b>&#65;</b><d/></a >")
}

func TestInsertionsAtOnePlaceKeepTheirOrderAndComeBeforeAReplacement(t *testing.T) {
	s, root := splicing(t, "<a><b/></a>")
	b := root.Child("b")
	s.Insert(b.End, "4")
	s.ReplaceNode(b, "3")
	s.Insert(b.Start, "1")
	s.Insert(b.Start, "2")
	gives(t, s, "<a>1234</a>")
}

func TestAChildGoesBeforeANamedOneOrLast(t *testing.T) {
	s, root := splicing(t, `<w:a xmlns:w="w"><w:b/><w:c x="1"/></w:a>`)
	s.AddChild(root, "<last/>", "absent")
	s.AddChild(root, "<before/>", "c")
	s.AddChild(root.Child("c"), "<one/>")
	s.AddChild(root.Child("c"), "<two/>")
	gives(t, s, `<w:a xmlns:w="w"><w:b/><before/><w:c x="1"><one/><two/></w:c><last/></w:a>`)
}

func TestEditsThatOverlapAreAnError(t *testing.T) {
	for name, ranges := range map[string][2][2]int{
		"the same bytes": {{3, 10}, {3, 10}}, "one within another": {{3, 10}, {5, 6}}, "within, at its start": {{3, 10}, {3, 6}},
		"across an end": {{3, 7}, {6, 10}}, "an insertion within": {{3, 10}, {6, 6}},
	} {
		for first := range 2 {
			s, root := splicing(t, "<a>0123456789</a>")
			s.Replace(ranges[first][0], ranges[first][1], "x")
			s.Replace(ranges[1-first][0], ranges[1-first][1], "y")
			_, whole := s.Bytes()
			if _, part := s.Edited(root); !errors.Is(whole, ooxml.ErrOverlap) || !errors.Is(part, ooxml.ErrOverlap) {
				t.Errorf("%s: got %v and %v", name, whole, part)
			}
		}
	}
}

func TestRevertTakesBackWhatIsInAnElementAndNotWhatIsBesideIt(t *testing.T) {
	s, root := splicing(t, "<a><b><c/></b></a>")
	b := root.Child("b")
	s.Insert(b.Start, "[")
	s.Insert(b.End, "]")
	s.AddChild(b.Child("c"), "first")
	if edited, _ := s.Edited(b); edited != "<b><c>first</c></b>" {
		t.Errorf("the element reads %s", edited)
	}
	s.Revert(b)
	s.AddChild(b.Child("c"), "second")
	gives(t, s, "<a>[<b><c>second</c></b>]</a>")
}

func TestNewTextSurvivesALegacyDeclaration(t *testing.T) {
	const start = `<?xml version='1.0' encoding='ASCII'?><a>`
	s := ooxml.NewSplicer([]byte(start + "</a>"))
	s.Insert(len(start), "Zoë €")
	written, _ := s.Bytes()
	if root, err := ooxml.ParseXML(written); err != nil || root.Text != "Zoë €" {
		t.Errorf("%s reads as %q, %v", written, root.Content(), err)
	}
}
