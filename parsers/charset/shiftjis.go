package charset

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
)

// decodeShiftJIS decodes data that is plainly Japanese, and valid throughout.
func decodeShiftJIS(data []byte) (string, bool) {
	if !plainlyShiftJIS(data) {
		return "", false
	}
	text, err := japanese.ShiftJIS.NewDecoder().Bytes(data)
	return share(text), err == nil && !bytes.ContainsRune(text, utf8.RuneError)
}

// plainlyShiftJIS tells Japanese from Western text, where an accent or a curly
// quote and the letter after it also make a valid pair. Japanese has its common
// characters in runs, and has kana or second bytes outside ASCII.
func plainlyShiftJIS(data []byte) bool {
	const hiragana, katakana, lastCommonKanji = 0x82, 0x83, 0x98
	pairs, inRuns, previousEnd, telling := 0, 0, -1, false
	for i := 0; i+1 < len(data); i++ {
		lead := data[i]
		if lead <= 0x80 || lead >= 0xa0 && lead < 0xe0 {
			continue
		}
		pairs++
		if lead <= lastCommonKanji {
			if i == previousEnd {
				inRuns++
			}
			telling = telling || lead == hiragana || lead == katakana || data[i+1] >= 0x80
			previousEnd = i + 2
		}
		i++
	}
	return telling && inRuns > 0 && inRuns*4 >= pairs
}
