package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// A legacy encoding is one from before Unicode. Nothing in a file names it, and its first 128 codes are ASCII.
type legacy struct {
	encoding.Encoding
	// everyday is the first and last code of the characters that its standard sets apart as common.
	// It is zero where every character is one byte.
	everyday [2]int
}

// legacyOf is zero for an encoding of Unicode.
func legacyOf(name string) legacy {
	switch name {
	case Windows1252:
		return legacy{Encoding: charmap.Windows1252}
	case "Windows-1250":
		return legacy{Encoding: charmap.Windows1250}
	case "Windows-1251":
		return legacy{Encoding: charmap.Windows1251}
	case "Windows-1253":
		return legacy{Encoding: charmap.Windows1253}
	case "Windows-1254":
		return legacy{Encoding: charmap.Windows1254}
	case "Windows-1255":
		return legacy{Encoding: charmap.Windows1255}
	case "Windows-1256":
		return legacy{Encoding: charmap.Windows1256}
	case "Windows-874":
		return legacy{Encoding: charmap.Windows874}
	case "KOI8-R":
		return legacy{Encoding: charmap.KOI8R}
	case "GBK":
		return legacy{simplifiedchinese.GBK, [2]int{0xb0a1, 0xd7f9}}
	case "Big5":
		return legacy{traditionalchinese.Big5, [2]int{0xa440, 0xc67e}}
	case ShiftJIS:
		return legacy{japanese.ShiftJIS, [2]int{0x889f, 0x9872}}
	case "EUC-JP":
		return legacy{japanese.EUCJP, [2]int{0xb0a1, 0xcfd3}}
	case "EUC-KR":
		return legacy{korean.EUCKR, [2]int{0xb0a1, 0xc8fe}}
	}
	return legacy{}
}

// isLegacy reports whether the encoding is not one of Unicode, and so was told from the text.
func (e Encoding) isLegacy() bool { return legacyOf(e.Name).Encoding != nil }

// HasTwins reports whether the encoding may have two codes for one character.
func (e Encoding) HasTwins() bool { return legacyOf(e.Name).everyday != [2]int{} }

// unassigned are the five bytes that Windows-1252 has no character for. They
// are read as the control characters of the same number, and so stay apart.
const unassigned = "\u0081\u008d\u008f\u0090\u009d"

// decode reports false for data that has a code which the encoding lacks. Windows-1252 takes any.
func (l legacy) decode(data []byte) (string, bool) {
	if l.Encoding != charmap.Windows1252 {
		text, err := l.NewDecoder().Bytes(data)
		return share(text), err == nil && !bytes.ContainsRune(text, utf8.RuneError)
	}
	out := make([]byte, 0, len(data)+len(data)/8)
	for _, c := range data {
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError {
			r = rune(c)
		}
		out = utf8.AppendRune(out, r)
	}
	return share(out), true
}

// isEveryday reports whether an ideograph or a syllable is among the few thousand that most text is written in.
func (l legacy) isEveryday(r rune) bool {
	code, err := l.NewEncoder().String(string(r))
	if err != nil || len(code) != 2 {
		return false
	}
	// GBK and EUC-KR put rare characters in the gaps that their standards left.
	n, inGap := int(code[0])<<8|int(code[1]), l.everyday[0] == 0xb0a1 && code[1] < 0xa1
	return l.everyday[0] <= n && n <= l.everyday[1] && !inGap
}
