package figures

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"docket/parsers"
)

// said traces the last figure of some text to one source, and gives its status, its label, and why or how.
func said(t *testing.T, format, source, editFormat, text string) string {
	all := Trace(added(t, editFormat, text), []Source{{File: fileOf(t, format, source)}}).Figures
	if len(all) == 0 {
		return "not counted"
	}
	f := all[len(all)-1]
	words := []string{string(f.Status), "", f.Why, f.How}
	if f.Match != nil {
		words[1] = "[" + f.Match.Label + "]"
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestLabelsAreReadInEveryFormat(t *testing.T) {
	const table = "Port|Ships|Tonnes // Hull|412|91,375 // Leith|268|47,118"
	for format, source := range map[string]string{
		"xlsx": table, "docx": table, "pptx": "Ports // " + table, "md": table, "ipynb": "code: show() // out: Hull 91,375 tonnes; Leith 47,118 tonnes",
		"tsv": strings.ReplaceAll(table, "|", "\t"), "pdf": strings.ReplaceAll(table, "|", "\t"), "txt": strings.ReplaceAll(table, "|", "    "),
	} {
		for editFormat, text := range map[string]string{
			"txt": "%s landed 47,118 tonnes.", "pptx": "%s // 47,118 tonnes", "docx": "Port|Tonnes // %s|47,118", "xlsx": "Port|Tonnes // %s|47118",
		} {
			for port, want := range map[string]string{"Leith": "traced [Leith", "Hull": "doubtful [Leith"} {
				if got := said(t, format, source, editFormat, fmt.Sprintf(text, port)); !strings.HasPrefix(got, want) {
					t.Errorf("%s in %s, from %s: %s", port, editFormat, format, got)
				}
			}
		}
	}
}

func TestWhatIsSaidOfAFigure(t *testing.T) {
	const shops = "Shop,2025,2026 // Bath,80000,92000 // York,50000,47500 // Ely,20400,31250"
	const accounts = "$ thousands|Amount // Sales|7,416 // Wages|(2,950) // Net result|(318)"
	for _, c := range [][4]string{
		{"csv", shops, "In 2026 York took 31,250.", "doubtful [Ely · 2026] the words name “York”, which has 47500"},
		{"csv", shops, "Ely's 2025 takings were 31,250.", "doubtful [Ely · 2026] the words name “2025”, which has 20400"},
		{"csv", shops, "In 2027 Ely will take 31,250.", "doubtful [Ely · 2026] the words name “2027”"},
		{"csv", shops, "In 2026 the shops took 170,750.", "computed 92,000 + 47,500 + 31,250 = 170,750"},
		{"csv", shops, "Bath grew by 15%.", "computed (92,000 - 80,000) / 80,000 = 15%"},
		{"csv", shops, "York fell by 2,500.", "computed 47,500 - 50,000 = -2,500"},
		{"csv", shops, "In 2026 Bath's share was 53.9%.", "computed 92,000 / (92,000 + 47,500 + 31,250) = 53.88%"},
		{"csv", "Line,Amount // Sales,9140 // Materials,3320 // Gross profit,5820 // Wages,2105 // Operating profit,3715", "Operating profit was 5,820.",
			"doubtful [Gross profit · Amount] the words name “Operating profit”, which has 3715"},
		{"md", accounts, "The loss that we carried into the new year was $318k.", "traced [Net result · Amount] the source is in thousands"},
		{"csv", shops, "York grew by 15%.", "unsourced"},
		{"csv", shops, "Bath fell by 15%.", "unsourced"},
		{"md", accounts, "Sales were $7.4m.", "traced [Sales · Amount] rounded, the source is in thousands"},
		{"md", accounts, "Sales were $7,416.", "near [Sales · Amount] the source is in thousands"},
		{"md", accounts, "Wages were $2.95m.", "traced [Wages · Amount] the source is in thousands"},
		{"md", accounts, "We made a net loss of $318k.", "traced [Net result · Amount] the source is in thousands"},
		{"md", accounts, "The net result was $318k.", "near [Net result · Amount] the sign differs"},
		{"pdf", "Operating result (86,300)", "The operating result was 86,300.", "near [Operating result (86,300)] the sign differs"},
		{"md", "The rent is £750³ a week.", "The rent is £750.", "traced [The rent is £750 a week]"},
		{"md", "The rent is £750³ a week.", "The rent is £7503.", "unsourced"},
		{"md", "The rent is due weekly^(12, 14).", "The rent is 12.", "unsourced"},
		{"md", "The rent is ~~£750~~ £820.", "The rent is £750.", "unsourced"},
		{"md", "Nothing.", "The rent is due weekly¹².", "not counted"},
	} {
		if got := said(t, c[0], c[1], "md", c[2]); got != c[3] {
			t.Errorf("%s\n got %s\nwant %s", c[2], got, c[3])
		}
	}
}

func TestHeadingsGiveTheScale(t *testing.T) {
	for scale, headings := range map[float64]string{
		1e3:  "GBP k|$ thousands|£'000|£000|Revenue (€k)|kEUR|in thousands of dollars|2026 (TEUR)|cost_k|USD 000s|k€",
		1e6:  "EUR m|$m|£ million|(in millions)|GBPm|2026 $mm",
		1e-2: "Margin %|2026 %|price_cents",
		0:    "Length (m)|Plan K|up 5%|a fee of 4 million|10,000 units|Thousands of customers|Vitamin K",
	} {
		for heading := range strings.SplitSeq(headings, "|") {
			if got := unitOf(heading).scale; got != scale {
				t.Errorf("%q has the scale %v", heading, got)
			}
		}
	}
}

func TestMadeUpFiguresSeldomPassWhateverTheSizeOfTheSource(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	var note strings.Builder
	for range 60 {
		who := []string{"Alder", "Birch", "Cedar"}[random.IntN(3)]
		fmt.Fprintf(&note, "%s paid %d00 in total. // %[1]s's sales rose %[3]d%%. // The gap was %d. // %[1]s has a share of %[5]d%%. // ",
			who, 11+random.IntN(89), 1+random.IntN(60), 100+random.IntN(9000), 1+random.IntN(99))
	}
	for _, rows := range []int{3, 10, 30, 300, 3000} {
		source := fileOf(t, "csv", filled(fmt.Sprintf("Customer,Budget,Sales // ~%d <Alder/Birch/Cedar>,<100..9999>,<100..9999>", rows)))
		if r := Trace(added(t, "md", note.String()), []Source{{File: source}}); r.Total() != 240 || r.Supported() > r.Total()/12 {
			t.Errorf("%d rows: %s", rows, r.Summary())
		} else {
			t.Logf("%d rows: %s", rows, r.Summary())
		}
	}
}

func TestALongTotalNamesItsRange(t *testing.T) {
	source := fileOf(t, "xlsx", "Day|Litres"+strings.Repeat(" // Weekday|125", 30)+" // Sunday|7")
	f := Trace(added(t, "md", "We used 3,757 litres in total."), []Source{{File: source}}).Figures[0]
	if f.How != "125 + 125 + … (31 figures) = 3,757" || len(f.Inputs) != 1 || f.Inputs[0].Locator != "Sheet!B2:B32" {
		t.Errorf("%+v", f)
	}
}

func TestWhatIsNotCitedGivesLabelsAndNoFigures(t *testing.T) {
	source := fileOf(t, "csv", "Port,Tonnes // Hull,91375 // Leith,47118")
	report := Trace([]*parsers.Diff{added(t, "md", "Hull landed 47,118. // In total 138,493.")[0]}, []Source{{source, "B3"}})
	if got := told(report); got != "L1 47,118 doubtful 0#B3 47118 the words name “Hull”\nL2 138,493 unsourced" {
		t.Error(got)
	}
}
