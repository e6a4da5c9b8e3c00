package pptx

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/deck"
)

// A template is a master or a layout that is being read.
type template struct {
	*openPart
	result *deck.Template
	// master is nil for a master.
	master       *template
	theme        *sharedPart
	palette      palette
	placeholders []*ooxml.Node
	background   deck.Fill
}

// showOn notes that a slide uses the template.
func (t *template) showOn(slide int) {
	t.result.Slides = append(t.result.Slides, slide)
	if t.master != nil {
		t.master.showOn(slide)
	} else if t.theme != nil {
		t.theme.trace.Slides = append(t.theme.trace.Slides, slide)
	}
}

// openTemplate returns nil if the part is missing or is already accounted for.
func (r *reader) openTemplate(rel ooxml.Rel, master *template) *template {
	if _, known := r.anchors[rel.Target]; known || !r.pkg.Has(rel.Target) {
		return nil
	}
	t := &template{openPart: r.open(rel.Target), master: master, result: &deck.Template{Slide: deck.Slide{Part: rel.Target}}}
	for shape := range t.root.Child("cSld", "spTree").All("sp") {
		if placeholderOf(shape) != nil {
			t.placeholders = append(t.placeholders, shape)
		}
	}
	r.templates = append(r.templates, t)
	return t
}

func (t *template) name(what, name, key string) {
	t.result.What, t.result.Name, t.result.Key = what, name, key
	t.anchors[t.part] = key
}

func (r *reader) master(rel ooxml.Rel, index int) {
	master := r.openTemplate(rel, nil)
	if master == nil {
		return
	}
	key, name := "master "+strconv.Itoa(index), "the slide master"
	if index > 0 {
		name = "slide master " + strconv.Itoa(index+1)
	}
	master.name("master", name, key)
	master.palette.names = master.root.Child("clrMap")
	if rel, ok := master.rels.First("theme"); ok && r.pkg.Has(rel.Target) {
		master.theme = r.share(rel, key+" theme")
		master.palette.theme = r.peek(rel.Target).Child("themeElements")
	}
	master.background = master.backgroundOr(master.palette, deck.Fill{Color: master.palette.named("bg1")})
	names := map[string]int{}
	for _, entry := range master.root.Child("sldLayoutIdLst").TakeEach("sldLayoutId") {
		rel, ok := master.followAs(entry.RelID("id"), "slideLayout")
		if !ok {
			continue
		}
		layout := r.openTemplate(rel, master)
		if layout == nil {
			continue
		}
		name := layout.root.Child("cSld").Attr("name")
		names[name]++
		layout.name("layout", "the layout “"+cmp.Or(name, "unnamed")+"”", fmt.Sprintf("%s layout %q %d", key, name, names[name]))
		layout.palette = master.palette.overridden(layout.root)
		layout.background = layout.backgroundOr(layout.palette, master.background)
		r.layouts[rel.Target] = layout
	}
}

func (p palette) overridden(root *ooxml.Node) palette {
	p.names = cmp.Or(root.Child("clrMapOvr", "overrideClrMapping"), p.names)
	return p
}

func (s *openPart) backgroundOr(p palette, inherited deck.Fill) deck.Fill {
	background := s.root.Child("cSld", "bg")
	if fill, ok := p.fill(background.Child("bgPr"), color.NRGBA{}, s); ok && !fill.Empty() {
		return fill
	}
	return cmp.Or(p.themed(background.Child("bgRef")), inherited)
}

func showsMaster(root *ooxml.Node) bool {
	return root.Attr("showMasterSp") == "" || root.Bool("showMasterSp")
}

// inherit gives a slide what its layout, which may be nil, puts behind it.
func (s *openPart) inherit(slide *deck.Slide, layout *template) palette {
	if layout == nil {
		slide.Background = s.backgroundOr(palette{}, deck.Fill{Color: white})
		return palette{}
	}
	layout.showOn(slide.Number)
	p := layout.palette.overridden(s.root)
	slide.Layout, slide.Background = layout.result, s.backgroundOr(p, layout.background)
	if showsMaster(s.root) && showsMaster(layout.root) {
		slide.ShownTemplates = append(slide.ShownTemplates, layout.master.result)
	}
	if showsMaster(s.root) {
		slide.ShownTemplates = append(slide.ShownTemplates, layout.result)
	}
	return p
}

// takeTemplates reads the templates' own shapes. That empties them, so it comes
// after all that inherits from each.
func (r *reader) takeTemplates() []*deck.Template {
	results := make([]*deck.Template, len(r.templates))
	for i, t := range slices.Backward(r.templates) {
		shapes := shapeReader{openPart: t.openPart, from: t.master, textFrom: t, palette: t.palette, ids: map[string]int{}}
		t.result.Shapes = shapes.takeAll(t.root.Child("cSld", "spTree"), nil)
		t.result.Rest = slices.Concat(
			t.traces("the background", take(t.root.Child("cSld"), "bg"), deck.Look),
			t.traces("text styles", take(t.root, "txStyles"), deck.Look))
		for _, rel := range t.rels {
			if rel.Type == "theme" && t.theme != nil && rel.Target == t.theme.trace.Part || t.master != nil && rel.Target == t.master.part {
				t.followAs(rel.ID, rel.Type)
				t.result.Rest = append(t.result.Rest, deck.Trace{What: "settings", Key: "parent", Sum: doc.SumOf(rel.Type)})
			}
		}
		t.result.Rest = append(t.result.Rest, t.remainder("settings")...)
		results[i] = t.result
	}
	return results
}
