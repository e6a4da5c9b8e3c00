package figures

import (
	"strings"
	"sync"
)

// A lexicon has the words that bear on figures, in lower case.
type lexicon struct {
	months, numbers, scales map[string]float64
	currencies              map[string]string
	// pointers go before a number that names a part of a document or a thing.
	pointers, hedges, falls, units, serials map[string]bool
	// knobs are the settings of a program that say nothing of its subject.
	knobs map[string]bool
}

var words = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		months: numbered(1, 1, `january jan januar janvier janv enero ene gennaio janeiro januari,
			february feb februar février févr febrero febbraio fevereiro februari, march mar märz mars marzo março maart,
			april apr avril avr abril abr aprile, may mai mayo maggio maio mei, june jun juni juin junio giugno junho,
			july jul juli juillet juil julio luglio julho, august aug août agosto augustus,
			september sep sept septembre septiembre settembre setembro, october oct oktober okt octobre octubre ottobre outubro,
			november nov novembre noviembre novembro, december dec dezember dez décembre déc diciembre dic dicembre dezembro`),
		numbers: numbered(1, 1, "one,two,three,four,five,six,seven,eight,nine,ten,eleven,twelve,thirteen,fourteen,fifteen,sixteen,seventeen,eighteen,nineteen"),
		scales:  map[string]float64{}, currencies: map[string]string{},
		pointers: set(`slide slides page pages pp section sections clause clauses chapter chapters part article articles paragraph para figure fig
			table step steps item line row column appendix annex schedule exhibit note footnote version ver rev revision no nr phase option tier
			room floor suite ext issue ticket iso rfc seite abschnitt kapitel página chapitre`),
		hedges: set("about around roughly approximately approx circa ca nearly almost some etwa rund environ unos"),
		falls: set(`down fell fall falls fallen drop drops dropped decline declined decrease decreased loss lost lower less below under
			deficit shortfall cut reduced reduction shrank refund refunded credit overdrawn minus burn outflow`),
		units:   set("second minute hour day night week month quarter year business working calendar time"),
		serials: set("# no no. nr nr. n° № id s/n row index step zip postcode phone fax sku code ref"),
		knobs:   set("seed state figsize dpi fontsize axis"),
	}
	for word, value := range numbered(20, 10, "twenty,thirty,forty,fifty,sixty,seventy,eighty,ninety") {
		l.numbers[word] = value
	}
	for scale, all := range map[float64]string{
		1e-4: "bp bps", 1e-3: "‰", 1e-2: "% ％ ٪ percent pct pp prozent", 1e2: "hundred", 1e3: "k thousand tsd mil 千", 1e4: "万 萬 만",
		1e5: "lakh lakhs", 1e6: "m mm mn million millions mio millionen millones millón milioni milhões 百万", 1e7: "crore crores 千万",
		1e8: "億 亿 억", 1e9: "b bn billion mrd md milliarde milliarden milliard milliards", 1e12: "tn trillion 兆",
	} {
		for word := range strings.FieldsSeq(all) {
			l.scales[word] = scale
		}
	}
	for _, all := range []string{"$ usd dollar dollars cad aud", "€ eur euro euros", "£ gbp", "¥ ￥ jpy yen 円 cny rmb 元", "₹ inr rs rupees", "chf"} {
		names := strings.Fields(all)
		for _, name := range names {
			l.currencies[name] = names[0]
		}
	}
	return l
})

// oneOf reports whether a word is among some with single spaces between them.
func oneOf(word, all string) bool {
	for one := range strings.SplitSeq(all, " ") {
		if one == word {
			return true
		}
	}
	return false
}

func set(all string) map[string]bool {
	found := map[string]bool{}
	for word := range strings.FieldsSeq(all) {
		found[word] = true
	}
	return found
}

// numbered gives the words between one comma and the next a value, counting up in steps.
func numbered(first, step float64, all string) map[string]float64 {
	found := map[string]float64{}
	for i, names := range strings.Split(all, ",") {
		for name := range strings.FieldsSeq(names) {
			found[name] = first + step*float64(i)
		}
	}
	return found
}
