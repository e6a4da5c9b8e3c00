package place

import "testing"

func nothing(string, bool) bool { return false }

func TestParse(t *testing.T) {
	const hash = "9f2c41d07a1e"
	exists := func(path string, _ bool) bool { return path == "Q3 #1.txt" || path == "100%41.txt" }
	for typed, want := range map[string]Place{
		"a.txt":                     {Path: "a.txt"},
		"a.xlsx@9F2C41D07A1E#Q3!B4": {Path: "a.xlsx", Hash: hash, Locator: "Q3!B4"},
		"a%23b%40c%3Dd%25.txt#L1":   {Path: "a#b@c=d%.txt", Locator: "L1"},
		"Q3 #1.txt":                 {Path: "Q3 #1.txt"},
		"Q3 #1.txt@" + hash + "#L2": {Path: "Q3 #1.txt", Hash: hash, Locator: "L2"},
		"100%41.txt":                {Path: "100%41.txt"},
		"logo@2x.png":               {Path: "logo@2x.png"},
	} {
		if got, err := Parse(typed, exists); got != want || err != nil {
			t.Errorf("%q gave %+v, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "#L1", "a.txt#", "a.txt@9f2c", "a.txt@not-a-hash"} {
		if got, err := Parse(typed, nothing); err == nil {
			t.Errorf("%q gave %+v", typed, got)
		}
	}
}

func FuzzAPrintedPlaceReadsBack(f *testing.F) {
	f.Add("Q3 #1 @home=é.xlsx", "'50% = half'!B4")
	f.Add("a\x1b\u202e%41\xff", "L1#2")
	f.Fuzz(func(t *testing.T, path, locator string) {
		_, _, _ = SplitValue(path, nothing)
		want := Place{Path: path, Hash: "9f2c41d07a1e", Locator: locator}
		where, value, _ := SplitValue(want.String()+"=x=y", nothing)
		if got, err := Parse(where, nothing); path != "" && (got != want || err != nil || value != "x=y") {
			t.Fatalf("%+v came back as %+v, %q, %v", want, got, value, err)
		}
	})
}
