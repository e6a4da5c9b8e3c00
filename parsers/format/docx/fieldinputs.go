package docx

import (
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

// inputsOf accounts for what a field will show when it is updated, where that would otherwise be a trace of saving.
func (r *reader) inputsOf(f *field, words []string) (rest []*account.Rest) {
	if f.locked || len(words) == 0 {
		return nil
	}
	spelled := slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{`\@`, "cardtext", "ordtext", "ordinal", "dollartext"}, strings.ToLower(word))
	})
	if own := r.styles.run.Child("lang").Attr("val"); (spelled || strings.HasSuffix(f.keyword, "DATE") || f.keyword == "TIME") && f.language != "" && f.language != own {
		rest = append(rest, account.Value(kindFieldLanguage, "language", f.language))
	}
	name := f.keyword
	if (name == "DOCPROPERTY" || name == "INFO") && len(words) > 1 {
		name = strings.ToUpper(strings.Trim(words[1], `"`))
	}
	if element := map[string]string{"LASTSAVEDBY": "lastModifiedBy", "TEMPLATE": "Template", "NAMEOFAPPLICATION": "Application"}[name]; element != "" {
		for _, root := range r.dataRoots() {
			if value := root.Child(element).Content(); value != "" {
				rest = append(rest, account.Value(kindShownProperty, element, value))
			}
		}
	}
	return rest
}

// dataRoots has the file's properties and its custom XML. A part that cannot be read is accounted for elsewhere.
func (r *reader) dataRoots() []*ooxml.Node {
	if r.data != nil {
		return r.data
	}
	r.data = []*ooxml.Node{}
	rels, _ := r.pkg.Rels("")
	for _, rel := range slices.Concat(rels, r.main.Rels) {
		if rel.External || !slices.Contains([]string{"customXml", "core-properties", "extended-properties"}, rel.Type) {
			continue
		}
		if root, err := r.pkg.Tree(rel.Target); err == nil {
			r.data = append(r.data, root)
		}
	}
	return r.data
}

// outOfStep stands for a bound content control whose text is not that of its data. It is nil if
// they agree, and for a control that does not show its data as it is, such as a date.
func (r *reader) outOfStep(control, content *ooxml.Node) *blocks.Field {
	for _, name := range []string{"showingPlcHdr", "date", "dropDownList", "comboBox", "checkbox", "picture", "repeatingSection"} {
		if control.Child(name) != nil {
			return nil
		}
	}
	var text strings.Builder
	for t := range content.Find("t") {
		text.WriteString(t.Text)
	}
	bare := func(s string) string { return strings.Join(strings.Fields(s), "") }
	var field *blocks.Field
	for _, root := range r.dataRoots() {
		n, attr := binding(control.Child("dataBinding").Attr("xpath")).find(root)
		if n == nil || attr == "" && len(n.Children) > 0 {
			continue
		}
		value := n.Text
		if attr != "" {
			value = n.Attr(attr)
		}
		if bare(value) == bare(text.String()) || strings.HasPrefix(value, "<?xml") { // Rich text is stored as a document.
			return nil
		}
		field = &blocks.Field{Name: "link to the document's data", Stale: true, Effect: "Word will empty it when the file is opened"}
		if value != "" {
			field.Effect = "Word will put " + prose.Quote(value) + " in its place when the file is opened"
		}
	}
	return field
}
