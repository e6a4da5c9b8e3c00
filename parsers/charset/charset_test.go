package charset

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"docket/testdata/corpus"
)

var samples = []struct{ name, data, text, encoding string }{
	{"empty", "", "", "UTF-8"},
	{"accents", "café\n", "café\n", "UTF-8"},
	{"mark", "\xef\xbb\xbfa", "a", "UTF-8 with BOM"},
	{"escapes", "\x1b[2J\x1b]0;x\a", "\x1b[2J\x1b]0;x\a", "UTF-8"},
	{"stray byte", "naïve café \xff", "naïve café \xff", "UTF-8"},
	{"one NUL", strings.Repeat("word ", 40) + "\x00", strings.Repeat("word ", 40) + "\x00", "UTF-8"},
	{"UTF-16LE", "\xff\xfea\x00\x3d\xd8\x00\xde", "a😀", "UTF-16LE with BOM"},
	{"UTF-16BE", "\xfe\xff\x4e\x2d", "中", "UTF-16BE with BOM"},
	{"half a pair", "\xff\xfe\x3d\xd8a\x00", "\xed\xa0\xbda", "UTF-16LE with BOM"},
	{"UTF-16LE unmarked", "h\x00\xe9\x00\n\x00", "hé\n", "UTF-16LE"},
	{"UTF-16BE unmarked", "\x00h\x00i\x4e\x2d", "hi中", "UTF-16BE"},
	{"UTF-32LE", "\xff\xfe\x00\x00a\x00\x00\x00", "a", "UTF-32LE with BOM"},
	{"UTF-32BE", "\x00\x00\xfe\xff\x00\x01\xf6\x00", "😀", "UTF-32BE with BOM"},
	{"kana", "\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd", "こんにちは", "Shift-JIS"},
	{"kanji", "\x94\x84\x8f\xe3,100", "売上,100", "Shift-JIS"},
	{"French", "\xe9t\xe9s \xe9l\xe8ves", "étés élèves", "Windows-1252"},
	{"curly quotes", "\x93I\x92m\x94 \x805", "“I’m” €5", "Windows-1252"},
	{"unassigned bytes", "d\xe9j\xe0 a\x81 \x8d d\xe9\xe7u", "déjà a\u0081 \u008d déçu", "Windows-1252"},
}

func TestDecode(t *testing.T) {
	for _, c := range samples {
		text, enc, err := Decode([]byte(c.data))
		if text != c.text || enc.String() != c.encoding || err != nil {
			t.Errorf("%s: got %q, %v, %v; want %q, %s", c.name, text, enc, err, c.text, c.encoding)
		}
	}
}

func TestOtherDataIsRefused(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, data := range map[string]string{
		"image":            "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"archive":          "PK\x03\x04\x14\x00\x00\x00",
		"zeros":            "\x00\x00\x00\x00",
		"small numbers":    "\x01\x00\x02\x00\x03\x00",
		"noise":            string(noise),
		"noise but no NUL": strings.ReplaceAll(string(noise), "\x00", ""),
		"cut UTF-16":       "\xff\xfea\x00b",
		"not UTF-32":       "\xff\xfe\x00\x00abcd",
	} {
		if _, enc, err := Decode([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%s: read as %v, %v", name, enc, err)
		}
	}
}

func TestRealFiles(t *testing.T) {
	for name, want := range map[string]string{
		"shift-jis.csv": ShiftJIS, "latin1.csv": Windows1252, "utf16le-bom.csv": UTF16LE, "arabic.csv": UTF8,
	} {
		text, enc, err := Decode(corpus.Read(t, "csv", name))
		if enc.Name != want || err != nil || !utf8.ValidString(text) {
			t.Errorf("%s: got %v, %v; want %s", name, enc, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range samples {
		f.Add([]byte(c.data), uint(len(c.data)/2), byte(1))
	}
	f.Fuzz(func(t *testing.T, data []byte, at uint, flip byte) {
		text, enc, err := Decode(data)
		if err != nil || len(data) == 0 || flip == 0 || enc.HasTwins() {
			return
		}
		if again, err := enc.Append(enc.Mark(), text); err != nil || !bytes.Equal(again, data) {
			t.Errorf("%q is written again as %q, %v", data, again, err)
		}
		other := bytes.Clone(data)
		other[at%uint(len(data))] ^= flip
		if otherText, otherEnc, err := Decode(other); err == nil && otherText == text && otherEnc == enc {
			t.Errorf("%q and %q both read as %q in %v", data, other, text, enc)
		}
	})
}
