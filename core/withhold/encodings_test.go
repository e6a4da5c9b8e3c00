package withhold

import (
	"slices"
	"strings"
	"testing"

	"docket/core/config"
	"docket/parsers"
	"docket/parsers/charset"
)

func TestTheWrongEncodingHidesNothingFromAPattern(t *testing.T) {
	policy := Policy{Read: config.Read{Redact: []string{config.Email, config.Phone, config.Card}}}
	for _, c := range []struct {
		data       string
		named      charset.Name
		want, kind string
	}{
		{"to jos\xe9@caf\xe9.fr now", "", "to [email] now", config.Email},
		{"to jos\xe9@caf\xe9.fr now", "windows-1252", "to [email] now", config.Email},
		{"to josé@café.fr now", "windows-1252", "to [email] now", config.Email},
		{"to josé@café.fr now", "windows-1251", "to [email] now", config.Email},
		{"\xe8\xe2\xe0\xed@\xef\xee\xf7\xf2\xe0.\xf0\xf4", "", "[email]", config.Email},
		{"\x98\x62090-1234-5678", "", "‹x98›b[phone]", config.Phone},
		{"\x98\x624111 1111 1111 1111", "", "‹x98›b[card]", config.Card},
		{"\xa04111111111111111", "", "‹xA0›[card]", config.Card},
		{"\xff\xfea\x00n\x00@\x00b\x00.\x00d\x00e\x00", "", "[email]", config.Email},
		{strings.Repeat("\n", 9000) + "a\x00n\x00@\x00b\x00.\x00d\x00e\x00", "", "[email]", config.Email},
	} {
		file := parsers.Parse("a.txt", []byte(c.data), parsers.Options{Encoding: c.named})
		all, err := policy.File(file).Select("")
		if err != nil {
			t.Fatal(err)
		}
		records := slices.Collect(all.Records)
		if got, kinds := records[len(records)-1].Text, policy.Inspect(file, []byte(c.data)); got != c.want || !slices.Equal(kinds, []string{c.kind}) {
			t.Errorf("%.40q as %s gives %q, and holds %v", c.data, c.named, got, kinds)
		}
	}
}
