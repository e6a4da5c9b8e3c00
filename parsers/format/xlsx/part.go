package xlsx

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/shape/grid"
	"docket/parsers/sheet/formula"
)

// An openPart is a part being read. What a comparer will answer for is claimed, and all else ends in a Rest.
type openPart struct {
	*reader
	*account.Part
	// own gathers what belongs to the part as a whole, and to none of its features.
	own facts
}

func (r *reader) open(part string) *openPart { return &openPart{reader: r, Part: r.file.Open(part)} }

// openAll opens the parts that relationships of a type lead to. Each is opened once.
func (p *openPart) openAll(relType string) (opened []*openPart) {
	for _, rel := range p.Rels {
		if rel.Type == relType {
			if part := p.openByID(rel.ID, relType); part != nil {
				opened = append(opened, part)
			}
		}
	}
	return opened
}

// openByID returns nil unless a relationship leads to a part of a type that is there, and was not opened before.
func (p *openPart) openByID(id, relType string) *openPart {
	if rel, _ := p.Rel(id); p.file.Claimed(rel.Target) {
		return nil
	}
	if rel, ok := p.FollowAs(id, relType); ok {
		return p.open(rel.Target)
	}
	return nil
}

// openLinked is openByID for the r:id of an element, which it then claims.
func (p *openPart) openLinked(n *ooxml.Node, relType string) *openPart {
	part := p.openByID(n.RelID("id"), relType)
	if part != nil {
		n.UseRelID("id")
	}
	return part
}

// finish returns all of the part that no feature accounts for.
func (p *openPart) finish(kind *account.Kind) *account.Rest {
	return account.Join(p.own.rest(), p.Rest(kind))
}

// adopt makes what is left of another part this one's.
func (p *openPart) adopt(key string, other *openPart, kind *account.Kind) {
	p.own.keep(account.Under(key, other.finish(kind)))
}

// members yields the children of a name in each of the root's lists of a name, and claims both.
func (p *openPart) members(list, name string) iter.Seq[*ooxml.Node] {
	return p.own.members(slices.Collect(p.Root.Claim().All(list)), name)
}

// extended is members for a list that newer programs keep in an extension.
func (p *openPart) extended(list, name string) iter.Seq[*ooxml.Node] {
	var lists []*ooxml.Node
	for ext := range p.Root.Child("extLst").All("ext") {
		if strings.EqualFold(ext.Attr("uri"), extensionOf(list)) {
			lists = slices.AppendSeq(lists, ext.Claim("uri").All(list))
			p.Root.Child("extLst").Claim()
			p.own.spelled = append(p.own.spelled, ext.Attr("uri"))
		}
	}
	return p.own.members(lists, name)
}

// extensionOf is the key under which Excel reads a list.
func extensionOf(list string) string {
	return map[string]string{
		"conditionalFormattings": "{78C0D931-6437-407d-A8EE-F0AAD7539E65}",
		"dataValidations":        "{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}",
		"sparklineGroups":        "{05C60535-1F16-4fd2-B633-F4F36F0B64E0}",
	}[list]
}

func nth[T any](list []T, index string) (found T) {
	if i := parseInt([]byte(cmp.Or(index, "0"))); i >= 0 && i < len(list) {
		return list[i]
	}
	return found
}

func isOff(value string) bool { return value == "0" || value == "false" || value == "none" }

func areasOf(list string) (areas []formula.Area) {
	for text := range strings.FieldsSeq(list) {
		if area, ok := formula.ParseArea(text); ok {
			areas = append(areas, area)
		}
	}
	return areas
}

// withFormula adds a formula to what a feature says.
func withFormula(f *grid.Feature, before, code string) {
	var at formula.Area
	if len(f.Areas) > 0 {
		at = f.Areas[0]
	}
	parsed := formula.Parse(strings.TrimPrefix(ooxml.Unescape(code), "="), at.Top, at.Left)
	f.Text, f.Formulas = f.Text+before+"\x00", append(f.Formulas, parsed)
	f.Outside = f.Outside || parsed.Traits&formula.External != 0
}

// absoluteRange puts $ signs in a range.
func absoluteRange(ref string) string {
	var b strings.Builder
	ref = strings.ReplaceAll(ref, "$", "")
	for i := range len(ref) {
		if c := ref[i]; c != ':' && (i == 0 || ref[i-1] == ':' || ref[i-1] >= 'A' && c <= '9') {
			b.WriteByte('$')
		}
		b.WriteByte(ref[i])
	}
	return b.String()
}

// spaced turns a name such as greaterThan into words.
func spaced(name string) string {
	var b strings.Builder
	for _, c := range name {
		if c >= 'A' && c <= 'Z' {
			b.WriteByte(' ')
			c += 'a' - 'A'
		}
		b.WriteRune(c)
	}
	return b.String()
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return "“" + text + "”"
}
