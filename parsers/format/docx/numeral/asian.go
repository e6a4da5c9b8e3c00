package numeral

import (
	"strconv"
	"strings"
)

const ideographs = "〇一二三四五六七八九"

func eastAsian(format string) speller {
	switch format {
	case "decimalFullWidth", "decimalFullWidth2":
		return digits("０１２３４５６７８９")
	case "hindiNumbers":
		return digits("०१२३४५६७८९")
	case "thaiNumbers":
		return digits("๐๑๒๓๔๕๖๗๘๙")
	case "ideographDigital", "japaneseDigitalTenThousand", "taiwaneseDigital", "koreanDigital2":
		return digits(ideographs)
	case "koreanDigital":
		return digits("영일이삼사오육칠팔구")
	case "chineseCounting", "taiwaneseCounting":
		return func(n int) string {
			if n >= 100 {
				return digits(ideographs)(n)
			}
			return counting{ideographs, "十百千", true, false}.spell(n)
		}
	case "chineseCountingThousand", "taiwaneseCountingThousand":
		return func(n int) string { return counting{ideographs, "十百千", n < 20, true}.spell(n) }
	case "japaneseCounting":
		return counting{ideographs, "十百千", true, false}.spell
	case "koreanCounting":
		return counting{"영일이삼사오육칠팔구", "십백천", true, false}.spell
	case "chineseLegalSimplified":
		return counting{"零壹贰叁肆伍陆柒捌玖", "拾佰仟", false, true}.spell
	case "ideographLegalTraditional":
		return counting{"零壹貳參肆伍陸柒捌玖", "拾佰仟", false, true}.spell
	case "japaneseLegal":
		return counting{"〇壱弐参四伍六七八九", "拾百阡", false, false}.spell
	case "ideographTraditional":
		return only("甲乙丙丁戊己庚辛壬癸")
	case "ideographZodiac":
		return only("子丑寅卯辰巳午未申酉戌亥")
	case "ganada":
		return cycled("가나다라마바사아자차카타파하")
	case "chosung":
		return cycled("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ")
	case "aiueoFullWidth":
		return cycled("アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン")
	case "aiueo":
		return cycled("ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ")
	case "irohaFullWidth":
		return cycled("イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン")
	case "iroha":
		return cycled("ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ")
	}
	return nil
}

// digits writes each figure with the sign for it, given from 0 to 9.
func digits(signs string) speller {
	return func(n int) string {
		return strings.Map(func(r rune) rune { return []rune(signs)[r-'0'] }, strconv.Itoa(n))
	}
}

// only has a sign for each of the first numbers, and no more.
func only(signs string) speller {
	return func(n int) string {
		if n > len([]rune(signs)) {
			return ""
		}
		return cycled(signs)(n)
	}
}

// A counting writes each figure with its power of ten, as in 二十三.
type counting struct {
	digits, powers string
	// bareOnes leaves out a 1 before a power, and zeros marks where powers are skipped.
	bareOnes, zeros bool
}

func (c counting) spell(n int) string {
	signs, powers, figures := []rune(c.digits), []rune(c.powers), strconv.Itoa(n)
	if n == 0 {
		return string(signs[0])
	}
	var text []rune
	for i, figure := range figures {
		power := len(figures) - 1 - i
		if figure == '0' {
			continue
		}
		if c.zeros && i > 0 && figures[i-1] == '0' {
			text = append(text, signs[0])
		}
		if figure != '1' || power == 0 || !c.bareOnes {
			text = append(text, signs[figure-'0'])
		}
		if power > 0 {
			text = append(text, powers[power-1])
		}
	}
	return string(text)
}
