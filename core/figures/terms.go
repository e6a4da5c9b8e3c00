package figures

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A term is a word as labels are compared: in lower case, and without its ending.

// A vocabulary has the terms that bear on what a figure means.
type vocabulary struct {
	// filler, rises and falls are whole words, which name nothing.
	filler, rises, falls map[string]bool
	// vague terms fit many labels, and so say less than others.
	vague map[string]bool
	// counts name things that are not money; money, those that are; outgoings, those that accounts show as negative.
	counts, money, outgoings map[string]bool
	// costKinds are costs that no one takes for each other.
	costKinds map[string]bool
	// results may be gains or losses, so their sign matters.
	results map[string]bool
	// scenarios tell versions of one figure apart, as periods do. Others are measured against the bases.
	scenarios, bases map[string]bool
	alike            map[string][]string
	phrases          map[[2]string]string
}

var monthTerms = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")

var vocab = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{
		filler: set(`a an the of in on at to for by with from into as is are was were be been being has have had do does did will would shall should can
			could may might must it its we our us they their them he his she her you your i my this that these those there here which who whose and or but
			no so if then than also just only now still some any both very about around roughly approximately approx circa nearly almost over under
			came come comes stood stand stands reached reach reaches made make makes hit ran runs brought bring brings took take takes went got saw
			totalled totaled totalling totaling amounted posted recorded reported delivered generated achieved ended finished closed landed showed shows
			while whereas against versus vs compared during within across out s k m bn mn thousand thousands million millions billion billions 000 000s
			usd eur gbp chf jpy cad aud inr dollars euros pounds percent pct cent ltd inc plc llc gmbh co respectively
			der die das den dem des und von im mit für auf bei ist war betrug beträgt le la les de du et en au aux est un une el los las y del es fue il di da`),
		rises: set(`up rose rise rises risen rising grew grow grows grown growing growth increase increased increases increasing gain gained climbed
			jumped higher more above ahead exceeded exceeds exceeding beat uplift improved improvement added extra stieg hausse`),
		falls: set(`down fell fall falls fallen falling drop drops dropped decline declined decrease decreased lower less fewer below behind short
			shrank slipped dipped cut reduced reduction sank baisse`),
		vague: stems(`total cost expense amount value number fee price rate income net other year month day week quarter annual sum figure item line
			spend charge average per each all new change share result period end name type count level company business`),
		counts: stems(`unit quantity qty count number headcount fte staff employee people hour day order customer user visit seat volume store member
			patient student ticket share night room`),
		money:     stems("cost price revenue sales value amount fee pay salary spend expense income profit rate budget balance wage"),
		outgoings: stems("cost expense spend spent paid payment tax interest depreciation amortisation charge fee wage salary payroll rent capex dividend purchase overhead repayment"),
		costKinds: stems("marketing advertising rent premises payroll salary wage utilities electricity freight shipping postage tax travel insurance legal training software depreciation interest"),
		results:   stems("profit loss result earnings income ebit ebitda margin net flow change growth variance balance surplus return"),
		scenarios: stems("actual budget plan forecast target prior current estimate"),
		bases:     stems("budget plan forecast target prior old opening before baseline estimate start"),
		alike:     map[string][]string{}, phrases: map[[2]string]string{},
	}
	for group := range strings.SplitSeq(`revenue sales turnover takings billings umsatz, cost expense spend spent expenditure outlay kosten,
		price rate fee tariff charge, profit earnings surplus, profit loss result, payroll salary wage pay earns compensation personnel,
		headcount staff employee people fte heads workforce, customer client account subscriber, budget plan target, forecast outlook expect projection guidance,
		marketing advertising promotion, rent lease premises, unit quantity qty volume, debt borrowing loan, churn attrition cancellation,
		availability available uptime, shipping freight delivery postage, utilities energy electricity power, inventory stock, refund return,
		receivable debtor, payable creditor, donation gift giving, visit visitor footfall traffic, student pupil enrolment enrollment, hire recruit joined,
		total overall altogether combined together, largest highest biggest maximum peak top, smallest lowest minimum cheapest, tax vat, holiday leave vacation,
		growth change variance, average mean avg, due deadline, start begin commence, uk britain, usa america, capex investment, owed owes outstanding balance`, ",") {
		all := termsOf(group, v)
		for _, term := range all {
			v.alike[term] = append(v.alike[term], all...)
		}
	}
	v.alike["spent"] = append(v.alike["spent"], stem("actual"))
	v.alike["growth"] = []string{stem("change"), stem("variance"), "yoy"}
	for i, ordinal := range strings.Fields("first second third fourth") {
		v.phrases[[2]string{ordinal, "quarter"}] = "q" + strconv.Itoa(i+1)
	}
	v.phrases[[2]string{"first", "half"}], v.phrases[[2]string{"second", "half"}] = "h1", "h2"
	return v
})

func stems(all string) map[string]bool {
	found := map[string]bool{}
	for word := range strings.FieldsSeq(all) {
		found[stem(word)] = true
	}
	return found
}

// stem takes off the endings of English, so that "licences" is "licence" and "northern" is "north".
func stem(word string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if rest, ok := strings.CutSuffix(word, ending[0]); ok && len(rest+ending[1]) >= 3 {
			word = rest + ending[1]
			break
		}
	}
	for _, ending := range []string{"ing", "ed", "ern", "er", "ly", "al", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 4 {
			word = rest
			break
		}
	}
	if n := len(word); n > 4 && word[n-1] == word[n-2] && !isDigit(word[n-1]) {
		return word[:n-1]
	}
	return word
}

// nextWord returns the first run of letters and digits at or after a place, and where it starts. "camelCase" is two.
func nextWord(text string, at int) (word string, start int) {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
	skip := strings.IndexFunc(text[at:], inWord)
	if skip < 0 {
		return "", len(text)
	}
	start = at + skip
	var last rune
	for i, r := range text[start:] {
		if !inWord(r) || i > 2 && unicode.IsUpper(r) && unicode.IsLower(last) || i > 0 && unspaced(r) != unspaced(last) {
			return text[start : start+i], start
		}
		last = r
	}
	return text[start:], start
}

// unspaced reports a letter of a script that puts no spaces between words.
func unspaced(r rune) bool { return r >= 0xe00 && unicode.IsLetter(r) && !isLetter(r) }

func termsOf(text string, v *vocabulary) (terms []string) {
	previous := ""
	for word, at := nextWord(text, 0); word != "" && len(terms) < mostTerms; word, at = nextWord(text, at+len(word)) {
		terms = v.appendTerm(terms, previous, word)
		previous = word
	}
	return terms
}

// mostTerms is how much of a label or a clause is compared.
const mostTerms = 24

// appendTerm adds what a word names, given the word before it.
func (v *vocabulary) appendTerm(terms []string, previous, word string) []string {
	lower := strings.ToLower(word)
	first, _ := utf8.DecodeRuneInString(word)
	if phrase := v.phrases[[2]string{strings.ToLower(previous), lower}]; phrase != "" && len(terms) > 0 {
		return with(terms[:len(terms)-1], phrase)
	}
	switch month := int(words().months[lower]); {
	case unspaced(first):
		runes := []rune(word)
		for i := range min(max(1, len(runes)-1), mostTerms) {
			terms = with(terms, string(runes[i:min(i+2, len(runes))]))
		}
		return terms
	case month > 0 && word != "may":
		return with(terms, monthTerms[month-1])
	case len(word) == 1 && unicode.IsUpper(first) && previous != "" && word != "I": // As in "Plan A".
		return with(terms, word)
	case oneOf(lower, "growth increase"):
		return with(terms, "growth")
	case v.filler[lower] || v.rises[lower] || v.falls[lower]:
		return terms
	case oneOf(lower, "last previous earlier ago py"):
		return with(terms, "prior")
	case strings.HasPrefix(lower, "fy") && len(lower) > 3 && digits(lower[2:]) == len(lower)-2:
		return with(terms, "20"+lower[len(lower)-2:])
	case len(lower) == 5 && digits(lower) == 4: // As in "2026A" and "2027F".
		return with(terms, lower[:4])
	}
	return with(terms, stem(lower))
}

func with(terms []string, more ...string) []string {
	for _, term := range more {
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// terms of a date are its year, its month and its day of that month.
func (d date) terms() (terms []string) {
	if d.year > 0 {
		terms = append(terms, strconv.Itoa(d.year))
	}
	if d.month > 0 {
		terms = append(terms, monthTerms[d.month-1])
	}
	if d.month > 0 && d.day > 0 {
		terms = append(terms, monthTerms[d.month-1]+" "+strconv.Itoa(d.day))
	}
	return terms
}

// period places a term in time, later ones higher. It is 0 for a term that is no period.
func period(term string) int {
	switch {
	case len(term) == 4 && digits(term) == 4 && (term[:2] == "19" || term[:2] == "20"):
		year, _ := strconv.Atoi(term)
		return year * 1000
	case len(term) == 2 && term[0] == 'q' && isDigit(term[1]):
		return int(term[1]-'0') * 3 * 40
	case term == "h1" || term == "h2":
		return int(term[1]-'0') * 6 * 40
	}
	month, day, hasDay := strings.Cut(term, " ")
	if hasDay {
		n, _ := strconv.Atoi(day)
		return n
	}
	return (slices.Index(monthTerms, month) + 1) * 40
}

// shorterPeriods returns the quarters and months in a half-year or a quarter.
func shorterPeriods(term string) []string {
	switch term {
	case "h1":
		return append([]string{"q1", "q2"}, monthTerms[:6]...)
	case "h2":
		return append([]string{"q3", "q4"}, monthTerms[6:]...)
	case "q1", "q2", "q3", "q4":
		end := int(term[1]-'0') * 3
		return monthTerms[end-3 : end]
	}
	return nil
}

func anyIn(terms []string, all map[string]bool) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return all[term] })
}
