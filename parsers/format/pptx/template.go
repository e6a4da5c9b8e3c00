package pptx

import (
	"cmp"
	"fmt"
	"strconv"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/deck"
)

// A template is a master or a layout that is being read.
type template struct {
	*openPart
	result *deck.Template
	// master is nil for a master.
	master       *template
	palette      drawingml.Palette
	placeholders []*ooxml.Node
}

type theme struct {
	elements *ooxml.Node
	rest     *account.Rest
}

func (r *reader) theme(part string) *theme {
	if r.themes[part] == nil {
		s := r.open(part)
		r.file.Call(part, "a theme")
		rest := s.Rest(kindTheme)
		if s.Err == nil {
			rest = account.As(kindTheme, rest)
		}
		r.themes[part] = &theme{s.Root.Child("themeElements"), rest}
	}
	return r.themes[part]
}

// openTemplates opens the masters with their layouts and themes, before any slide is read.
func (r *reader) openTemplates(main *openPart) {
	index := 0
	for entry := range main.Root.Child("sldMasterIdLst").Claim().All("sldMasterId") {
		if master := main.openTemplate(entry, "slideMaster", nil); master != nil {
			master.openLayouts(index)
			index++
		}
	}
}

// openTemplate returns nil if the entry leads to no part, or to one that is already open.
func (s *openPart) openTemplate(entry *ooxml.Node, relType string, master *template) *template {
	if rel, _ := s.Rel(entry.RelID("id")); s.file.Claimed(rel.Target) {
		return nil
	}
	rel, ok := s.FollowAs(entry.RelID("id"), relType)
	if !ok {
		return nil
	}
	s.names = append(s.names, entry.UseRelID("id"), entry.Use("id"))
	t := &template{openPart: s.open(rel.Target), master: master, result: &deck.Template{Slide: deck.Slide{Part: rel.Target}}}
	for _, shape := range t.Root.Child("cSld", "spTree").Elements() {
		if placeholderOf(shape) != nil {
			t.placeholders = append(t.placeholders, shape)
		}
	}
	s.templates, s.byPart[rel.Target] = append(s.templates, t), t
	return t
}

func (t *template) name(what, name, key string) {
	t.result.What, t.result.Name, t.result.Key = what, name, key
	t.file.Call(t.Name, key)
}

func (t *template) openLayouts(index int) {
	key, name := "master "+strconv.Itoa(index), "the slide master"
	if index > 0 {
		name = "slide master " + strconv.Itoa(index+1)
	}
	t.name("master", name, key)
	t.palette.Names = t.Root.Child("clrMap")
	if rel, ok := t.FollowType("theme"); ok {
		theme := t.theme(rel.Target)
		t.palette.Theme, t.result.Design = theme.elements, theme.rest
	}
	names := map[string]int{}
	for entry := range t.Root.Child("sldLayoutIdLst").Claim().All("sldLayoutId") {
		layout := t.openTemplate(entry, "slideLayout", t)
		if layout == nil {
			continue
		}
		name := layout.Root.Child("cSld").Attr("name")
		names[name]++
		layout.name("layout", "the layout “"+cmp.Or(name, "unnamed")+"”", fmt.Sprintf("%s layout %q %d", key, name, names[name]))
		layout.palette = t.palette.Overridden(layout.Root)
		if rel, ok := layout.Rels.First("slideMaster"); ok && rel.Target == t.Name {
			layout.Follow(rel.ID)
			layout.result.Design = account.Value(deck.UnseenTemplates, "master", "")
		}
	}
}

// roots are a slide's, then those of its layout, which may be nil, and its master.
func (t *template) roots(slide *ooxml.Node) inheritance {
	if t == nil {
		return inheritance{slide}
	}
	return inheritance{slide, t.Root, t.master.Root}
}

// showOn gives a slide the shapes that its layout and master put behind it.
func (t *template) showOn(slide *deck.Slide, root *ooxml.Node) {
	slide.Layout = t.result
	if !root.UseBool("showMasterSp", true) {
		return
	}
	if shows, ok := ooxml.ParseBool(t.Root.Attr("showMasterSp")); shows || !ok {
		slide.ShownTemplates = append(slide.ShownTemplates, t.master.result)
	}
	slide.ShownTemplates = append(slide.ShownTemplates, t.result)
	for _, shown := range slide.ShownTemplates {
		shown.Slides = append(shown.Slides, slide.Number)
	}
}

// readTemplates reads the templates' own shapes, and accounts for what slides inherit.
func (r *reader) readTemplates() []*deck.Template {
	results := make([]*deck.Template, len(r.templates))
	for i, t := range r.templates {
		shapes := shapeReader{openPart: t.openPart, palette: t.palette, ids: map[string]int{}, inTemplate: true}
		t.result.Shapes = shapes.readAll(t.Root.Child("cSld", "spTree"), nil)
		timing := account.Join(t.timing(&t.result.Slide), storedResults(t.placeholders))
		t.result.Design = account.Join(t.result.Design, account.As(deck.UnseenTemplates, t.Take(t.Root, nil)))
		t.Root = new(ooxml.Node).Claim()
		t.result.Rest, results[i] = account.Join(timing, t.Rest(nil)), t.result
	}
	return results
}
