package charset

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func read(t *testing.T, data string, named Name) Reading {
	t.Helper()
	r, err := Read([]byte(data), named)
	if err != nil {
		t.Fatalf("%q as %s: %v", data, named, err)
	}
	return r
}

func TestAMarkThenTheNameThenUTF8(t *testing.T) {
	for _, c := range []struct {
		data           string
		named          Name
		text, encoding string
	}{
		{"café", "", "café", "UTF-8"},
		{"", "", "", "UTF-8"},
		{"caf\xe9 \x80", "windows-1252", "café €", "windows-1252"},
		{"café", "windows-1252", "cafÃ©", "windows-1252"},
		{"\x93\xfa\x96\x7b", "shift_jis", "日本", "shift_jis"},
		{"a\x00\xe9\x00", UTF16LE, "aé", "UTF-16LE"},
		{"\ufeffcafé", "windows-1252", "café", "UTF-8 with BOM"},
		{"\xff\xfe\xe9\x00\x3d\xd8\x00\xde", "shift_jis", "é😀", "UTF-16LE with BOM"},
		{"\xfe\xff\x00\xe9", UTF16LE, "é", "UTF-16BE with BOM"},
		{"\xff\xfe\xfd\xff", "", "\ufffd", "UTF-16LE with BOM"},
		{"\ufeff\ufeffa", "", "\ufeffa", "UTF-8 with BOM"},
	} {
		if r := read(t, c.data, c.named); r.Text != c.text || r.Encoding.String() != c.encoding || r.Invalid {
			t.Errorf("%q as %s: %+v", c.data, c.named, r)
		}
	}
}

func TestBytesThatAreNotValidAreEscaped(t *testing.T) {
	for _, c := range []struct {
		data    string
		named   Name
		text    string
		invalid bool
	}{
		{"caf\xe9", "", "caf‹xE9›", true},
		{"é\xe8\ufffd", "", "é‹xE8›\ufffd", true},
		{"\x81\xe9\x8d", "windows-1252", "‹x81›é‹x8D›", true},
		{"\xd2\xaa", "windows-1253", "‹xD2›‹xAA›", true},
		{"\x93\n\x93\xfa", "shift_jis", "‹x93›\n日", true},
		{"\xff\xfe\x00\xd8a\x00b", "", "‹x00›‹xD8›a‹x62›", true},
		{"caf‹xE9›", "", "caf‹U+2039›xE9›", false},
		{"\x8bxE9\x9b", "windows-1252", "‹U+2039›xE9›", false},
		{"‹U+2039›xE9›", "", "‹U+2039›U+2039›xE9›", false},
		{"‹xE9›\xe9", "", "‹U+2039›xE9›‹xE9›", true},
		{"‹x› ‹oui› ‹xe9›", "", "‹x› ‹oui› ‹xe9›", false},
	} {
		if r := read(t, c.data, c.named); r.Text != c.text || r.Invalid != c.invalid {
			t.Errorf("%q as %s: %q, invalid %v", c.data, c.named, r.Text, r.Invalid)
		}
	}
	if escape, line := read(t, "‹xAA›\r\nb\r\n\xe9\xe8", "").FirstInvalid(); escape != "‹xE9›" || line != 3 {
		t.Errorf("the first is %s, on line %d", escape, line)
	}
}

func TestOtherDataIsNotText(t *testing.T) {
	for _, data := range []string{"\x89PNG\r\n\x1a\n\x00\x00", "a\x00b\x00", "\xff\xfe\x00\x00a\x00\x00\x00", "\xe9\x01\x02"} {
		if _, err := Read([]byte(data), ""); !errors.Is(err, ErrBinary) {
			t.Errorf("%q gives %v", data, err)
		}
	}
	if _, err := Read([]byte("ann@example.com\n"), UTF16LE); !errors.Is(err, ErrBinary) {
		t.Errorf("ASCII that is named as UTF-16 gives %v", err)
	}
	read(t, "a\x00", "")
	read(t, strings.Repeat("a", 200)+"\x00\x00", "")
}

func TestLookup(t *testing.T) {
	for label, want := range map[string]Name{"CP1252": "windows-1252", "latin1": "windows-1252", "Shift-JIS": "shift_jis", "utf8": UTF8, "utf-16": UTF16LE, "UTF-16BE": UTF16BE} {
		if got, err := Lookup(label); got != want || err != nil {
			t.Errorf("%s is %s (%v)", label, got, err)
		}
	}
	for _, label := range []string{"", "ansi", "utf-32", "iso-2022-jp", "iso-2022-kr"} {
		if _, err := Lookup(label); err == nil || !strings.Contains(err.Error(), label) {
			t.Errorf("%q gives %v", label, err)
		}
	}
}

func TestWhatCannotBeWrittenIsRefused(t *testing.T) {
	for _, c := range []struct {
		name      Name
		text, why string
	}{
		{"windows-1252", "é日", `stored as windows-1252, which cannot hold "日"`},
		{"shift_jis", "日é", `cannot hold "é"`},
		{"windows-1252", "ÿþab", "taken for UTF-16LE"},
		{UTF8, "\ufeffa", "byte order mark"},
		{UTF8, "a\x00\x00", "no longer be a text file"},
		{UTF8, "‹xC3›‹xA9›", "other characters"},
		{"shift_jis", "‹x93›a", "other characters"},
	} {
		if _, err := (Encoding{Name: c.name}).Encode(c.text); err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%q as %s: %v", c.text, c.name, err)
		}
	}
}

func TestATypedEscapeIsAByteOnlyIfTheFileHasIt(t *testing.T) {
	for _, c := range []struct {
		data        string
		named       Name
		typed, want string
	}{
		{"caf\xe9", UTF8, "th‹xE9› ‹x0A›", "th\xe9 ‹x0A›"},
		{"plain", "", "‹xE9› ‹U+2039› é", "‹xE9› ‹U+2039› é"},
		{"‹xE9›", "", "‹U+2039›xE9›!", "‹xE9›!"},
		{"ü\xe9", "", "üü", "üü"},
		{"caf\xe9", UTF8, "ü", "ü"},
	} {
		r := read(t, c.data, c.named)
		text, err := r.Typed()(c.typed)
		data, failure := r.Encoding.Encode(text)
		if string(data) != c.want || err != nil || failure != nil {
			t.Errorf("%q in %q: %q (%v, %v)", c.typed, c.data, data, err, failure)
		}
	}
	if _, err := read(t, "caf\xe9", "").Typed()("thé"); err == nil || !strings.Contains(err.Error(), "[encodings]") {
		t.Errorf("a new letter in a file of unknown encoding gives %v", err)
	}
}

func TestTheOtherCodeOfACharacter(t *testing.T) {
	const usual, other = "\x81\xe0", "\x87\x90" // Both are ≒.
	if r := read(t, usual+other, "shift_jis"); r.Text != "≒≒" || r.Exact() != "≒‹x87›‹x90›" || r.Invalid {
		t.Errorf("%q, exactly %q", r.Text, r.Exact())
	}
	for pair, want := range map[[2]string]bool{
		{usual + "1", other + "2"}: true, {usual + other, other + usual}: true,
		{other + "1", other + "2"}: false, {usual + other, usual}: false, {usual, "a"}: false,
	} {
		if Recoded(read(t, pair[0], "shift_jis"), read(t, pair[1], "shift_jis")) != want {
			t.Errorf("%q: recoded is not %v", pair, want)
		}
	}
}

var everyKind = []Name{"", UTF16LE, UTF16BE, "windows-1252", "windows-1253", "windows-874", "shift_jis", "euc-jp", "euc-kr", "gbk", "gb18030", "big5"}

// checkRoundTrip also shows that no two files have the same Exact text and Encoding.
func checkRoundTrip(t *testing.T, data []byte, named Name) {
	r, err := Read(data, named)
	if err != nil {
		return
	}
	exact := r.Exact()
	if again, err := r.Encoding.Encode(exact); err != nil || !bytes.Equal(again, data) {
		t.Fatalf("%q as %s reads as %q, which is written as %q (%v)", data, named, exact, again, err)
	}
	layout := func(text string) string {
		return strings.Map(func(c rune) rune { return map[bool]rune{true: c, false: -1}[strings.ContainsRune("\r\n\t,;|\"", c)] }, text)
	}
	if !utf8.ValidString(r.Text) || layout(r.Text) != layout(exact) {
		t.Fatalf("%q as %s reads as %q, and exactly as %q", data, named, r.Text, exact)
	}
}

func TestEveryFileIsWrittenBackByteForByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"‹", "x", "E9", "›", "‹xE9›", "‹U+2039›", "\x8bxE9\x9b", "\n", "\r\n", ",", "|", "a", "0", "\ufeff", "\xff\xfe", "\xfe\xff", "\ufffd", "\xfd\xff", "\x88\x62", "\x84\x31\xa4\x37"}
	for range 4000 {
		var data []byte
		for range random.IntN(10) {
			if random.IntN(2) == 0 {
				data = append(data, parts[random.IntN(len(parts))]...)
			} else {
				data = append(data, byte(0x80+random.IntN(0x80)))
			}
		}
		for _, named := range everyKind {
			checkRoundTrip(t, data, named)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("caf\xe9 ‹xE9›\n"), uint8(0))
	f.Add([]byte("\x87\x90\x93"), uint8(6))
	f.Fuzz(func(t *testing.T, data []byte, kind uint8) {
		checkRoundTrip(t, data, everyKind[int(kind)%len(everyKind)])
	})
}
