// Package numeral writes a list's number in the formats that Word has (ST_NumberFormat in ECMA-376).
package numeral

import (
	"fmt"
	"strconv"
	"strings"
)

// largest bounds the formats whose length grows with the number.
const largest = 9999

// Spell writes a number in a format, such as "upperRoman", or in a custom one, such as "001, 002, 003, ...".
// It writes in figures a number that the format lacks, and reports whether it knows the format.
func Spell(n int, format string) (text string, known bool) {
	spell := spellerOf(format)
	switch {
	case format == "none" || format == "bullet":
		return "", true
	case spell == nil || n < 0 || n > largest:
		return strconv.Itoa(n), spell != nil
	}
	if text = spell(n); text == "" {
		text = strconv.Itoa(n)
	}
	return text, true
}

// A speller returns "" for a number that it lacks.
type speller func(n int) string

func spellerOf(format string) speller {
	if first, _, _ := strings.Cut(format, ","); strings.TrimLeft(first, "0") == "1" {
		return func(n int) string { return fmt.Sprintf("%0*d", min(len(first), 9), n) }
	}
	switch format {
	case "decimal", "decimalHalfWidth":
		return strconv.Itoa
	case "decimalZero":
		return spellerOf("01")
	case "hex":
		return func(n int) string { return fmt.Sprintf("%X", n) }
	case "numberInDash":
		return func(n int) string { return fmt.Sprintf("- %d -", n) }
	case "upperRoman":
		return added("M CM D CD C XC L XL X IX V IV I", 1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
	case "lowerRoman":
		return added("m cm d cd c xc l xl x ix v iv i", 1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
	case "hebrew1":
		return hebrew
	case "ordinal":
		return func(n int) string { return strconv.Itoa(n) + ending(n) }
	case "cardinalText":
		return func(n int) string { return capital(cardinal(n)) }
	case "ordinalText":
		return func(n int) string { return capital(ordinal(n)) }
	case "decimalEnclosedCircle", "decimalEnclosedCircleChinese":
		return from('①', 20)
	case "decimalEnclosedParen":
		return from('⑴', 20)
	case "decimalEnclosedFullstop":
		return from('⒈', 20)
	case "ideographEnclosedCircle":
		return from('㈠', 10)
	}
	if letters := alphabet(format); letters != "" {
		return repeated(letters)
	}
	return eastAsian(format)
}

func alphabet(format string) string {
	switch format {
	case "lowerLetter":
		return "abcdefghijklmnopqrstuvwxyz"
	case "russianLower":
		return "абвгдежзиклмнопрстуфхцчшщыэюя"
	case "α, β, γ, ...":
		return "αβγδεζηθικλμνξοπρστυφχψω"
	case "upperLetter", "russianUpper", "Α, Β, Γ, ...":
		return strings.ToUpper(alphabet(strings.NewReplacer("upper", "lower", "Upper", "Lower", "Α, Β, Γ", "α, β, γ").Replace(format)))
	case "chicago":
		return "*†‡§"
	case "hebrew2":
		return "אבגדהוזחטיכלמנסעפצקרשת"
	case "arabicAlpha":
		return "أبتثجحخدذرزسشصضطظعغفقكلمنهوي"
	case "arabicAbjad":
		return "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"
	case "thaiLetters":
		return "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"
	}
	return ""
}

// repeated goes a, b … z, aa, bb.
func repeated(letters string) speller {
	return func(n int) string {
		signs := []rune(letters)
		if n == 0 {
			return ""
		}
		return strings.Repeat(string(signs[(n-1)%len(signs)]), (n-1)/len(signs)+1)
	}
}

// cycled starts again after its last sign.
func cycled(letters string) speller {
	return func(n int) string {
		signs := []rune(letters)
		if n == 0 {
			return ""
		}
		return string(signs[(n-1)%len(signs)])
	}
}

// from has some signs that follow each other in Unicode.
func from(first rune, count int) speller {
	return func(n int) string {
		if n == 0 || n > count {
			return ""
		}
		return string(first + rune(n-1))
	}
}

// added writes the signs whose worths add up to the number.
func added(signs string, worths ...int) speller {
	return func(n int) string {
		var b strings.Builder
		for i, sign := range strings.Fields(signs) {
			b.WriteString(strings.Repeat(sign, n/worths[i]))
			n %= worths[i]
		}
		return b.String()
	}
}

func hebrew(n int) string {
	text := added("ת ש ר ק צ פ ע ס נ מ ל כ י ט ח ז ו ה ד ג ב א", 400, 300, 200, 100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)(n)
	return strings.NewReplacer("יה", "טו", "יו", "טז").Replace(text)
}

func ending(n int) string {
	if n%10 >= 1 && n%10 <= 3 && n%100/10 != 1 {
		return [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return "th"
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func cardinal(n int) string {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	head, rest, joint := "", 0, " "
	switch {
	case n < len(small):
		return small[n]
	case n < 100:
		head, rest, joint = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")[n/10-2], n%10, "-"
	case n < 1000:
		head, rest = small[n/100]+" hundred", n%100
	default:
		head, rest = small[n/1000]+" thousand", n%1000
	}
	if rest == 0 {
		return head
	}
	return head + joint + cardinal(rest)
}

func ordinal(n int) string {
	text := cardinal(n)
	for _, pair := range [][2]string{{"one", "first"}, {"two", "second"}, {"three", "third"}, {"ve", "fth"}, {"eight", "eighth"}, {"nine", "ninth"}, {"y", "ieth"}} {
		if head, ok := strings.CutSuffix(text, pair[0]); ok {
			return head + pair[1]
		}
	}
	return text + "th"
}
