package csv

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"docket/parsers/charset"
	"docket/parsers/ops/opstest"
	"docket/parsers/shape/grid/griddiff"
	"docket/testdata/corpus"
)

func TestSetKeepsTheDialect(t *testing.T) {
	text, number := strconv.Quote, "2.5"
	for _, c := range []struct {
		before, locator, value, after string
	}{
		{"a,b\r\n1, \"x\"\r\n3,4", "A2", number, "a,b\r\n2.5, \"x\"\r\n3,4"},
		{"\ufeffa;b\n1,5;2\n", "B2", number, "\ufeffa;b\n1,5;2,5\n"},
		{"sep=;\na;b\n", "B1", text("say \"hi\"\nthen;go"), "sep=;\na;\"say \"\"hi\"\"\nthen;go\"\n"},
		{"\"a\",\"b\"\n", "C1", text("c"), "\"a\",\"b\",\"c\"\n"},
		{"\xff\xfea\x00,\x00b\x00", "B1", text("c"), "\xff\xfea\x00,\x00c\x00"},
		{"a,b\r\n1,2", "A4", text("x"), "a,b\r\n1,2\r\n\r\nx,"},
		{"a,b\n1,2\n", "B2", "null", "a,b\n1,\n"},
		{"", "B1", text("x"), ",x\n"},
	} {
		if got, err := opstest.Set(Editor(""), []byte(c.before), c.locator, c.value); err != nil || string(got) != c.after {
			t.Errorf("%s of %q gives %q, %v", c.locator, c.before, got, err)
		}
	}
}

func TestAWriteKeepsTheEncodingAndEveryOtherByte(t *testing.T) {
	for _, c := range []struct {
		named                charset.Name
		before, value, after string
	}{
		{"windows-1252", "caf\xe9\x81,b\n", "thé", "caf\xe9\x81,th\xe9\n"},
		{"windows-1251", "\xd2\xee;\xd6\n", "чай", "\xd2\xee;\xf7\xe0\xe9\n"},
		{"shift_jis", "\x87\x90\x81\xe0\x83\x7c,b\r\n", "あ", "\x87\x90\x81\xe0\x83\x7c,\x82\xa0\r\n"},
		{"", "caf\xe9,b\n", "th‹xE9›", "caf\xe9,th\xe9\n"},
		{"", "caf\xe9,b\n", "thé", "![encodings]"},
		{"windows-1252", "caf\xe9,b\n", "日本", `!windows-1252, which cannot hold "日"`},
	} {
		got, err := opstest.Set(Editor(c.named), []byte(c.before), "B1", strconv.Quote(c.value))
		if why, refused := strings.CutPrefix(c.after, "!"); refused != (err != nil) || refused && !strings.Contains(err.Error(), why) || !refused && string(got) != c.after {
			t.Errorf("%q in %q gives %q, %v", c.value, c.before, got, err)
		}
	}
	const base = "a,b\n1,\x87\x90\n"
	if got, err := Editor("shift_jis").Trim([]byte(base), []byte("a,b\n1,x\n"), []string{"B2"}); string(got) != base {
		t.Errorf("a trim gives %q, %v", got, err)
	}
	if got, err := Editor("windows-1252").Trim([]byte("a,b\n1,\x81\n"), []byte("\ufeffa,b\n1,x\n"), []string{"B2"}); err == nil {
		t.Errorf("a stray byte went into another encoding: %q", got)
	}
}

func TestSetOnEveryRealFileIsOneChange(t *testing.T) {
	for _, entry := range corpus.Expected(t, "csv") {
		data := corpus.Read(t, entry.File)
		after, err := opstest.Set(Editor(""), data, "B2", `"set here"`)
		if err != nil {
			t.Fatalf("%s: %v", entry.File, err)
		}
		d := griddiff.Compare(mustParse(t, string(data)), mustParse(t, string(after)))
		if all := slices.AppendSeq(d.Notes(), d.Changes()); len(all) != 1 || all[0].After != "set here" {
			t.Errorf("%s: %v", entry.File, all)
		}
	}
}

const prices = "item,price\ntea,1.5\ncake,2.5\npie,3.5\n"

func TestMerge(t *testing.T) {
	for _, c := range [][3]string{
		{"item,price\ntea,1.75\npie,3.5\njam,9\n", "item;note;price\r\nbun;new;1,0\r\ntea;;1,5\r\ncake;;2,5\r\npie;hot;3,5\r\n", "item;note;price\r\nbun;new;1,0\r\ntea;;1,75\r\npie;hot;3,5\r\njam;;9\r\n"},
		{prices + "jam,9\n", prices + "jam,9\nbun,1\n", prices + "jam,9\nbun,1\n"},
		{strings.Replace(prices, "2.5", "4", 1), strings.Replace(prices, "2.5", "5", 1), "B3: both changed this cell: 2.5, 4, 5"},
		{strings.Replace(prices, "2.5", "4", 1), strings.Replace(prices, "cake,2.5\n", "", 1), "B3: its row or column is gone from the current file: 2.5, 4, "},
		{strings.Replace(prices, "cake,2.5\n", "", 1), strings.Replace(prices, "2.5", "5", 1), "A3:B3: the edit removes a row that has changed since: cake | 2.5, , cake | 5"},
		{strings.ReplaceAll(prices, "\n", "\r\n"), prices + "jam,9\n", strings.ReplaceAll(prices+"jam,9\n", "\n", "\r\n")},
		{"item,price,note\ntea,1.5,hot\ncake,2.5,\npie,3.5,\n", "item,price,note\ntea,1.5,\ncake,2.5,\npie,3.5,cold\n", "item,price,note\ntea,1.5,hot\ncake,2.5,\npie,3.5,cold\n"},
	} {
		got, clashes, err := Editor("").Merge([]byte(prices), []byte(c[0]), []byte(c[1]))
		for _, clash := range clashes {
			got = fmt.Appendf(got, "%s: %s: %s, %s, %s", clash.Locator, clash.Why, clash.Base, clash.Ours, clash.Theirs)
		}
		if err != nil || string(got) != c[2] {
			t.Errorf("%q onto %q gives %q, %v", c[0], c[1], got, err)
		}
	}
}

func TestDisjointChangesMergeAndTrimAway(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 8))
		// The versions are the base, ours, theirs and what merging them should give.
		var versions [4]string
		for row := range 30 {
			line, who := fmt.Sprintf("r%d,a%[1]d,b%[1]d,c%[1]d\n", row), random.IntN(8)
			edited := [...]string{strings.Replace(line, "a", "x", 1), fmt.Sprintf("n%d,p%[1]d,q%[1]d,s%[1]d\n", row) + line, ""}[random.IntN(3)]
			for i := range versions {
				if row%2 == 1 && (who == 1 || who == 2) && (i == who || i == 3) {
					versions[i] += edited
				} else {
					versions[i] += line
				}
			}
		}
		base, ours := []byte(versions[0]), []byte(versions[1])
		if got, clashes, err := Editor("").Merge(base, ours, []byte(versions[2])); string(got) != versions[3] {
			t.Fatalf("seed %d: %v %v\n%s", seed, clashes, err, got)
		}
		for range 40 {
			changes := slices.Collect(griddiff.Compare(mustParse(t, versions[0]), mustParse(t, string(ours))).Changes())
			if len(changes) == 0 {
				break
			}
			var err error
			if ours, err = Editor("").Trim(base, ours, []string{changes[random.IntN(len(changes))].Locator}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if string(ours) != versions[0] {
			t.Fatalf("seed %d: trimming everything gives\n%s", seed, ours)
		}
	}
}
