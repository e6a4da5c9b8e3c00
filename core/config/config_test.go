package config

import (
	"strings"
	"testing"
)

func TestAMistakeNamesItsLine(t *testing.T) {
	for settings, want := range map[string]string{
		"[rooms]\nforce_after = -1":         "below 0",
		"[rooms]\nforce_after =\u00a01":     "no-break space",
		"[rooms]\nreview = [“one”]":         "curly quotes",
		"[rooms]\ndraft_ttl = 24":           "length of time",
		"[rooms]\nreview = \"one\"":         "kind of value",
		"[read]\nredact = [\"address\"]":    "email, phone, card",
		"[read]\ndeny = [\"hr/[\"]":         "not a glob",
		"\n# caf\xe9":                       "save the file as UTF-8",
		"[encodings]\n\"*.csv\" = \"ansi\"": `"ansi" is not an encoding`,
		"[encodings]\n\"a[\" = \"gbk\"":     "not a glob",
		"[encodings]\n\"*.csv\" = 1252":     "kind of value",
		"[[check]]\nname = \"totals\"":      "needs a command",
		"\xff\xfe\n\x00x\x00=\x001\x00":     "unknown key",
	} {
		if _, err := Parse([]byte(settings)); err == nil || !strings.Contains(err.Error(), "line 2") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", settings, err)
		}
	}
}
