package config

import (
	"fmt"
	"testing"

	"docket/parsers/charset"
)

func TestTheLastLineThatMatchesNamesTheEncoding(t *testing.T) {
	settings, err := Parse([]byte("[encodings]\n\"tokyo/*\" = \"sjis\"\n\"*.csv\" = \"cp1252\"\n\"new/\" = \"utf-8\"\n"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]charset.Name{
		"tokyo/a.txt": "shift_jis", "tokyo/a.csv": "windows-1252", "deep/er/A.CSV": "windows-1252", "new/a.csv": charset.UTF8, "a.txt": "",
	} {
		if got := settings.Encodings.Of(path); got != want {
			t.Errorf("%s is in %q", path, got)
		}
	}
}

func TestTheLineThatIsAdvisedPicksItsFile(t *testing.T) {
	for _, path := range []string{"a.csv", "exports/Q3 [final] {2}.csv", `say "é" *.txt`, "a\x1b\u200b.txt"} {
		settings, err := Parse(fmt.Appendf(nil, "[encodings]\n%q = \"gbk\"", GlobFor(path)))
		if err != nil || settings.Encodings.Of(path) != "gbk" || settings.Encodings.Of("other/"+path) != "" {
			t.Errorf("%q gives %v, %v", path, settings.Encodings, err)
		}
	}
}
