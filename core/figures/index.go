package figures

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"docket/parsers"
)

// An index has the figures of the evidence, ready to be looked up.
type index struct {
	// numbers is in order of size.
	numbers []entry
	times   map[float64]int
	// dates has each date under itself, and under all that is left of it without its year, its day or both.
	dates map[date][]dated
}

// An entry is one reading of a figure in the evidence.
type entry struct {
	size float64
	*reading
	source *placed
}

type dated struct {
	date
	source *placed
}

// mostTried is how many figures of one value are looked at to pick the best.
const mostTried = 64

func indexOf(evidence []Source, report *Report) *index {
	x := &index{times: map[float64]int{}, dates: map[date][]dated{}}
	readers, left := map[*parsers.File]*reader{}, fullAllowance()
	for i, source := range evidence {
		if source.File == nil {
			continue
		}
		if readers[source.File] == nil {
			readers[source.File] = newReader(source.File)
		}
		// One large source leaves room for those after it.
		share := min(len(evidence)-i, 2)
		room := allowance{left.records / share, left.bytes / share, left.numbers / share}
		left = allowance{left.records - room.records, left.bytes - room.bytes, left.numbers - room.numbers}
		r := readers[source.File]
		for record := range r.records(source.Locator) {
			found := r.inRecord(record, &room)
			if record.Formula != "" {
				found = append(found, constantsOf(room.take(record.Formula))...)
			}
			for _, f := range found {
				x.add(&placed{f, i, record.Locator})
			}
			if room.spent() {
				report.leaveOut("The evidence from %s was searched only as far as %s: cite a smaller part.", source.File.Name, record.Locator)
				break
			}
		}
		if source.File.Doc == nil || source.File.Format == "picture" {
			report.leaveOut("The evidence from %s has no text to search.", source.File.Name)
		}
		left = allowance{left.records + max(room.records, 0), left.bytes + max(room.bytes, 0), left.numbers + max(room.numbers, 0)}
	}
	slices.SortStableFunc(x.numbers, func(a, b entry) int { return cmp.Compare(a.size, b.size) })
	return x
}

func (x *index) add(source *placed) {
	for i, r := range source.readings {
		// So few of one value are kept that a look-up also reaches those of the other sign.
		if x.times[r.value]++; x.times[r.value] <= mostTried/2 {
			x.numbers = append(x.numbers, entry{math.Abs(r.value), &source.readings[i], source})
		}
	}
	for _, d := range source.dates {
		for _, under := range []date{d, {0, d.month, d.day}, {d.year, d.month, 0}, {year: d.year}} {
			if list := x.dates[under]; len(list) < mostTried && !slices.Contains(list, dated{d, source}) {
				x.dates[under] = append(list, dated{d, source})
			}
		}
	}
}

// around returns the numbers nearest to a size, of those within a distance of it.
func (x *index) around(size, distance float64) []entry {
	distance += size * 1e-13
	from := func(size float64) int {
		return sort.Search(len(x.numbers), func(i int) bool { return x.numbers[i].size >= size })
	}
	middle := from(size * (1 - 1e-13))
	return x.numbers[max(from(size-distance), middle-mostTried):min(from(math.Nextafter(size+distance, math.Inf(1))), middle+mostTried)]
}

// tidy takes off the error that binary arithmetic leaves in a value's last digits.
func tidy(x float64) float64 {
	if x == math.Trunc(x) {
		return x
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 13, 64), 64)
	return x
}
