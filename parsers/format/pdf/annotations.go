package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"docket/parsers/shape/blocks"
)

// annotations adds the page's form fields, comments and links. Marks with no
// words, such as ink, are part of its picture.
func (s *scene) annotations(b *blocks.Block, f *form) {
	p := s.page
	var comments []*blocks.Block
	for i := range must(p.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: p.ref})).Count {
		got, err := p.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: p.ref, Index: i})
		if err != nil {
			continue // The list may have empty places.
		}
		a := got.Annotation
		switch kind := must(p.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a})).Subtype; kind {
		case enums.FPDF_ANNOT_SUBTYPE_WIDGET:
			if field := f.field(a); field != nil {
				b.Children = append(b.Children, field)
			}
		case enums.FPDF_ANNOT_SUBTYPE_POPUP:
		case enums.FPDF_ANNOT_SUBTYPE_LINK:
			if target := p.link(a); target != "" {
				b.Props = append(b.Props, blocks.Prop{Name: "link", Value: target})
			}
		default:
			s.addAnnotation(a, kind)
			if words := p.entry(a, "Contents"); words != "" {
				lead := "Comment"
				if author := p.entry(a, "T"); author != "" {
					lead += " by " + author
				}
				comments = append(comments, labelled("comment", lead, words))
			}
			if kind == enums.FPDF_ANNOT_SUBTYPE_FILEATTACHMENT {
				b.Props = append(b.Props, blocks.Prop{Class: blocks.Opaque, Name: "a file attached to a page, or something beside it,", Value: digest(string(p.data))})
			}
		}
		must(p.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: a}))
	}
	b.Children = append(b.Children, comments...)
}

func (s *session) entry(a references.FPDF_ANNOTATION, key string) string {
	return optional(s.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: a, Key: key})).Value
}

// link returns where a link leads, if that is out of the file.
func (p page) link(a references.FPDF_ANNOTATION) string {
	link, err := p.FPDFAnnot_GetLink(&requests.FPDFAnnot_GetLink{Annotation: a})
	if err != nil {
		return ""
	}
	action := must(p.FPDFLink_GetAction(&requests.FPDFLink_GetAction{Link: link.Link})).Action
	if action == nil {
		return ""
	}
	if uri := must(p.FPDFAction_GetURIPath(&requests.FPDFAction_GetURIPath{Document: p.document, Action: *action})).URIPath; uri != nil {
		return *uri
	}
	if path := must(p.FPDFAction_GetFilePath(&requests.FPDFAction_GetFilePath{Action: *action})).FilePath; path != nil {
		return "the file " + *path
	}
	return ""
}

func labelled(what, label, value string) *blocks.Block {
	text := strings.TrimRight(label+": "+strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(value), " ")
	b := &blocks.Block{Kind: blocks.Paragraph, What: what, Text: text, Runs: []blocks.Run{{End: len(label) + 1, Bold: true}}}
	if len(text) > len(label)+1 {
		b.Runs = append(b.Runs, blocks.Run{End: len(text)})
	}
	return b
}
