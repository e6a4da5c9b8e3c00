package docx

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ooxml/scrub"
	"docket/parsers/shape/blocks"
)

// A binding is the XPath, in the document's custom XML, of what a content control shows.
type binding string

func bindingsOf(d *blocks.Document) (found []binding) {
	var walk func(props []blocks.Prop, children []*blocks.Block)
	walk = func(props []blocks.Prop, children []*blocks.Block) {
		for _, p := range props {
			if p.Name == propBinding && !slices.Contains(found, binding(p.Value)) {
				found = append(found, binding(p.Value))
			}
		}
		for _, b := range children {
			walk(b.Props, b.Children)
		}
	}
	walk(d.Source().Props, d.Source().Blocks)
	return found
}

// find follows the plain steps that Word writes, such as /ns0:order[1]/ns0:buyer[1] or /order/@buyer.
func (b binding) find(root *ooxml.Node) (n *ooxml.Node, attr string) {
	n = &ooxml.Node{Children: []*ooxml.Node{root}}
	for step := range strings.SplitSeq(strings.TrimPrefix(string(b), "/"), "/") {
		name, position, _ := strings.Cut(strings.TrimSuffix(step, "]"), "[")
		local := name[strings.LastIndexAny(name, "@:")+1:]
		if strings.HasPrefix(name, "@") {
			return n, local
		}
		nth, err := strconv.Atoi(position)
		if position == "" {
			nth, err = 1, nil
		}
		matches := slices.Collect(n.All(local))
		if err != nil || nth < 1 || nth > len(matches) {
			return nil, ""
		}
		n = matches[nth-1]
	}
	return n, ""
}

// rewrite gives the bound value to change, and stores what that returns.
func (b binding) rewrite(f *scrub.File, change func(value string) string) {
	rels, _ := f.Rels(f.Main()) // They were read when the file was.
	for _, rel := range rels {
		if rel.Type != "customXml" || rel.External {
			continue
		}
		f.Edit(rel.Target, func(s *ooxml.Splicer, root *ooxml.Node) {
			n, attr := b.find(root)
			if n == nil || attr == "" && len(n.Children) > 0 {
				return
			}
			raw := s.Raw(n)
			if attr != "" {
				at := regexp.MustCompile(`[\s:]` + regexp.QuoteMeta(attr) + `\s*=\s*("[^"]*"|'[^']*')`).FindStringSubmatchIndex(raw)
				if value := change(n.Attr(attr)); at != nil && value != n.Attr(attr) {
					s.Replace(n.Start+at[2], n.Start+at[3], `"`+html.EscapeString(value)+`"`)
				}
			} else if value := change(n.Text); value != n.Text {
				startTag := strings.TrimSuffix(raw[:strings.IndexByte(raw, '>')], "/")
				s.ReplaceNode(n, startTag+">"+html.EscapeString(value)+"</"+s.Name(n)+">")
			}
		})
	}
}

// restore copies the bound value from one file to another. Word would show the control empty otherwise.
func (b binding) restore(from, to *scrub.File) {
	b.rewrite(from, func(value string) string {
		b.rewrite(to, func(string) string { return value })
		return value
	})
}
