package outline

import (
	"fmt"
	"strings"
	"testing"

	"docket/core/config"
	"docket/core/withhold"
	"docket/parsers"
	"docket/parsers/format/xlsx/xlsxtest"
	"docket/parsers/sample/pptxwrite"
)

func listed(name, content string, policy withhold.Policy) string {
	about, parts := Of(parsers.Parse(name, []byte(content), parsers.Options{}), policy)
	for _, p := range parts {
		about += fmt.Sprintf("\n%s|%s|%s|%s", p.What, p.Name, p.Locator, p.About)
	}
	return about
}

func TestEachShapeListsItsParts(t *testing.T) {
	for _, c := range [][3]string{
		{"a.md", "# One\n```\n# not\n```\n## Two\ntext\n# Three\n", "7 lines\nheading|One|L1|level 1; with its text, L1-6\nheading|Two|L5|level 2; with its text, L5-6\nheading|Three|L7|level 1"},
		{"a.py", "# comment\n", "1 line"},
		{"a.csv", "Item,Cost\nInk,1\n", "2 rows and 2 columns\ntable||A1:B2|cells A1:B2; headings in row 1: A Item, B Cost"},
		{"a.xlsx", string(xlsxtest.Book("P L", "Item|Cost\nInk|1").Zip(t)), "1 sheet\nsheet|P L|'P L'|cells A1:B2; headings in row 1: A Item, B Cost"},
		{"a.ipynb", `{"nbformat":4,"cells":[{"cell_type":"markdown","source":"# Title\nmore"}]}`, "1 cell\ncell|# Title|cell:1|markdown"},
		{"a.pptx", string(pptxwrite.Deck{Slides: []pptxwrite.Slide{{Title: "One"}}}.Bytes()), "1 slide of 33.9 × 19.1 cm\nslide|One|slide:1|layout "},
		{"a.bin", "\x00\x00\x00", "it has no parts: Docket does not read this kind of file"},
	} {
		if got := listed(c[0], c[1], withhold.Policy{}); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s:\n%s", c[0], got)
		}
	}
}

func TestAnOutlineHasNothingThatIsWithheld(t *testing.T) {
	policy := withhold.Policy{Read: config.Read{Withhold: []string{config.Hidden}, Redact: []string{config.Email}}}
	long := strings.Repeat("word ", 14) + "canary@example.com"
	for name, content := range map[string]string{
		"a.md": "# " + long + "\n", "a.csv": "Item," + long[40:] + "\nInk,1\n",
		"a.ipynb": `{"nbformat":4,"cells":[{"cell_type":"code","metadata":{"hide_input":true},"source":"canary"}]}`,
		"a.pptx":  string(pptxwrite.Deck{Slides: []pptxwrite.Slide{{Title: "canary", Hidden: true}}}.Bytes()),
	} {
		if open, kept := listed(name, content, withhold.Policy{}), listed(name, content, policy); !strings.Contains(open, "canary") || strings.Contains(kept, "canary") {
			t.Errorf("%s:\n%s\n%s", name, open, kept)
		}
	}
}
