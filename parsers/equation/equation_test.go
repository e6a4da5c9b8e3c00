package equation

import (
	"regexp"
	"testing"

	"docket/parsers/ooxml"
)

func TestAnEquationKeepsItsStructure(t *testing.T) {
	run := regexp.MustCompile(`\{(.*?)\}`)
	for source, want := range map[string]string{
		`<f><num>{a+b}</num><den>{2}</den></f>`:                                                  "(a+b)/(2)",
		`<d><e><f><fPr><type val="noBar"/></fPr><num>{n}</num><den>{k}</den></f></e></d>`:        "((n)¦(k))",
		`<sSubSup><e>{x}</e><sub>{i}</sub><sup>{2}</sup></sSubSup>`:                              "x_(i)^(2)",
		`<sPre><sub>{6}</sub><sup>{14}</sup><e>{C}</e></sPre>`:                                   "_(6)^(14)C",
		`<rad><deg>{3}</deg><e>{x}</e></rad><rad><deg/><e>{y}</e></rad>`:                         "√[3](x)√(y)",
		`<rad><radPr><degHide/></radPr><deg>{3}</deg><e>{x}</e></rad>`:                           "√(x)",
		`<nary><naryPr><chr val="∑"/></naryPr><sub>{i=1}</sub><sup>{n}</sup><e>{i}</e></nary>`:   "∑_(i=1)^(n)(i)",
		`<nary><naryPr><supHide val="1"/></naryPr><sub>{C}</sub><sup>{9}</sup><e>{f}</e></nary>`: "∫_(C)(f)",
		`<m><mr><e>{1}</e><e/></mr><mr><e>{0}</e><e>{1}</e></mr></m>`:                            "[1, ; 0, 1]",
		`<d><dPr><begChr val="["/><endChr val=""/></dPr><e>{a}</e><e>{b}</e></d>`:                "[a|b",
		`<acc><e>{p}</e></acc><acc><accPr><chr val="&#x20D7;"/></accPr><e>{AB}</e></acc>`:        "p\u0302(AB)\u20d7",
		`<bar><barPr><pos val="top"/></barPr><e>{z}</e></bar><bar><e>{z}</e></bar>`:              "z\u0305z\u0332",
		`<func><fName><limLow><e>{lim}</e><lim>{n→∞}</lim></limLow></fName><e>{a}</e></func>`:    "lim_(n→∞) a",
		`<limUpp><e>{=}</e><lim>{def}</lim></limUpp>`:                                            "=^(def)",
		`<borderBox><borderBoxPr><strikeBLTR/></borderBoxPr><e>{2}</e></borderBox>`:              "~~2~~",
		`{1}<phant><phantPr><show val="0"/></phantPr><e>{00}</e></phant>`:                        "1invisible(00)",
		`<m><oMathPara><oMath>{a}</oMath><oMath><ins>{b}</ins></oMath></oMathPara></m>`:          "a\nb",
		`<f/><rad/><acc/>`: "()/()√()()\u0302",
	} {
		root, err := ooxml.ParseXML([]byte("<oMath>" + run.ReplaceAllString(source, "<r><t>$1</t></r>") + "</oMath>"))
		if err != nil {
			t.Fatal(err)
		}
		if got := Text(root); got != want {
			t.Errorf("%s reads %q, want %q", source, got, want)
		}
	}
}
