package account

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/prose"
)

// properties are what people have said of a file in its properties, by their plain names.
type properties map[string]string

const created = "date of creation"

var traceProperties = &Trace{
	Name: "how its properties are written",
	Reason: "An empty property is the same as none, and a moment is the same in any time zone. A program dates a file that has no date of creation. " +
		"Where a file has no author, libraries write “Unknown” or “openpyxl”, which name nobody.",
}

// namesNobody reports whether an author is what a library writes for none.
func namesNobody(author string) bool { return author == "Unknown" || author == "openpyxl" }

func propertyName(element string) string {
	switch element {
	case "title", "subject", "keywords", "category", "identifier", "version", "Company", "Manager":
		return strings.ToLower(element)
	case "creator":
		return "author"
	case "created":
		return created
	case "description":
		return "comment"
	case "contentStatus":
		return "status"
	case "HyperlinkBase":
		return "base address for links"
	}
	return ""
}

func (ps properties) claim(root *ooxml.Node) *Rest {
	var written []string
	for _, n := range root.Children {
		name := propertyName(n.Name)
		if name == "" || len(n.Children) > 0 {
			continue
		}
		value := n.UseText()
		if name == created {
			written = append(written, value, n.Use("type"))
			for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
				if at, err := time.Parse(layout, strings.TrimSpace(value)); err == nil {
					value = at.UTC().Format("2006-01-02 15:04")
				}
			}
		} else if value == "" || name == "author" && namesNobody(value) {
			written, value = append(written, name+value), ""
		}
		ps[name] += value
	}
	if written == nil {
		return nil
	}
	return Written(traceProperties, written...)
}

// note tells of all the properties that differ in a later version.
func (ps properties) note(after properties) (doc.Change, bool) {
	all := maps.Clone(ps)
	maps.Copy(all, after)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		return ps[name] == after[name] || name == created && ps[name] == ""
	})
	c := doc.Change{Op: doc.OpChange, What: "property", Flags: []string{}}
	var given, dropped []string
	for _, name := range names {
		switch was, is := ps[name], after[name]; {
		case is == "":
			dropped = append(dropped, fmt.Sprintf("its %s, “%s”", name, was))
		case was == "":
			given = append(given, fmt.Sprintf("its %s as “%s”", name, is))
		default:
			given = append(given, fmt.Sprintf("its %s as “%s”, not “%s”", name, is, was))
		}
	}
	if len(names) == 1 {
		c.Before, c.After = ps[names[0]], after[names[0]]
		if c.Before == "" {
			c.Op = doc.OpAdd
		}
	}
	var clauses []string
	if given != nil {
		clauses = append(clauses, "now give "+prose.Series(given, len(given)))
	} else {
		c.Op = doc.OpRemove
	}
	if dropped != nil {
		clauses = append(clauses, "no longer give "+prose.Series(dropped, len(dropped)))
	}
	c.Detail = "The file's properties " + strings.Join(clauses, "; they ") + "."
	return c, len(names) > 0
}

var traceCounts = &Trace{
	Name:   "its statistics",
	Reason: "LibreOffice copies some of them, such as the count of slides and the program's version, into the custom properties. They are numbered only to tell them apart.",
	Paths:  "Properties/property/@pid",
}

// takeStatistics takes the custom properties that only repeat the file's statistics.
func takeStatistics(custom *ooxml.Node) *Rest {
	names := strings.Fields("Slides Notes HiddenSlides MMClips PresentationFormat AppVersion DocSecurity HyperlinksChanged LinksUpToDate ScaleCrop ShareDoc")
	var taken []*ooxml.Node
	for n := range custom.All("property") {
		if len(n.Children) == 1 && slices.Contains(names, n.Attr("name")) {
			taken = append(taken, n.HandOver())
		}
	}
	return WrittenAs(traceCounts, taken...)
}
