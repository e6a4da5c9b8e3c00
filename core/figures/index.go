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
	// all is in the order of the evidence, and numbers in order of size.
	all     []*placed
	numbers []entry
	// dates has each date under itself, and under all that is left of it without its year, its day or both.
	dates map[date][]dated
	// labels has those with each term, and uses how many cited figures stand under them.
	labels map[string][]*label
	uses   map[string]int
	// cited counts the figures of each citation.
	cited map[int]int
	// columns are those with cited figures.
	columns []*label
	totals  map[[2]*label]*total
	work    int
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
	x := &index{cited: map[int]int{}, dates: map[date][]dated{}, labels: map[string][]*label{}, uses: map[string]int{}, totals: map[[2]*label]*total{}}
	var files []*parsers.File
	for _, source := range evidence {
		if source.File != nil && !slices.Contains(files, source.File) {
			files = append(files, source.File)
		}
	}
	labels, left := &catalogue{}, evidenceAllowance
	for i, file := range files {
		// One large source leaves room for those after it.
		share := min(len(files)-i, 2)
		room := allowance{left.records / share, left.bytes / share, left.numbers / share}
		left = allowance{left.records - room.records, left.bytes - room.bytes, left.numbers - room.numbers}
		if stopped := x.read(file, evidence, labels, &room); stopped != "" {
			report.leaveOut("The evidence from %s was searched only as far as %s: cite a smaller part.", file.Name, stopped)
		}
		if file.Doc == nil || file.Format == "picture" {
			report.leaveOut("The evidence from %s has no text to search.", file.Name)
		}
		left = allowance{left.records + max(room.records, 0), left.bytes + max(room.bytes, 0), left.numbers + max(room.numbers, 0)}
	}
	for _, l := range labels.all {
		for _, term := range l.terms {
			x.labels[term] = append(x.labels[term], l)
			x.uses[term] += len(l.members)
		}
	}
	slices.SortFunc(x.numbers, func(a, b entry) int { return cmp.Or(cmp.Compare(a.size, b.size), a.source.order-b.source.order) })
	return x
}

// read adds the cited figures of one file. What stands near them gives only labels.
func (x *index) read(file *parsers.File, evidence []Source, labels *catalogue, room *allowance) (stopped string) {
	r, cited, whole := newReader(file), map[string]int{}, -1
	for i, source := range evidence {
		if source.File == file && source.Locator == "" && whole < 0 {
			whole = i
		} else if source.File == file {
			for record := range r.records(source.Locator) {
				if _, met := cited[record.Locator]; !met {
					cited[record.Locator] = i
				}
				if len(cited) > room.records {
					break
				}
			}
		}
	}
	wanted := cited
	if whole >= 0 {
		wanted = nil
	}
	return r.walk(wanted, labels, room, func(f *placed) {
		var ok bool
		if f.file, ok = cited[f.locator]; !ok {
			f.file = whole
		}
		if f.file >= 0 {
			x.add(f)
		}
	})
}

func (x *index) add(source *placed) {
	source.order, x.all = len(x.all), append(x.all, source)
	x.cited[source.file]++
	if source.column != nil && len(source.column.members) == 0 {
		x.columns = append(x.columns, source.column)
	}
	for l := range source.labels {
		l.members = append(l.members, source)
	}
	for i, r := range source.readings {
		x.numbers = append(x.numbers, entry{math.Abs(r.value), &source.readings[i], source})
	}
	for _, d := range source.dates {
		for _, under := range []date{d, {0, d.month, d.day}, {d.year, d.month, 0}, {year: d.year}} {
			if list := x.dates[under]; len(list) == 0 || list[len(list)-1] != (dated{d, source}) {
				x.dates[under] = append(list, dated{d, source})
			}
		}
	}
}

// from returns the place of the first number of at least some size.
func (x *index) from(size float64) int {
	return sort.Search(len(x.numbers), func(i int) bool { return x.numbers[i].size >= size })
}

func (x *index) between(least, most float64) []entry {
	return x.numbers[x.from(least):x.from(math.Nextafter(most, math.Inf(1)))]
}

// around returns the numbers nearest to a size, of those within a distance of it.
func (x *index) around(size, distance float64) []entry {
	distance += size * 1e-13
	middle := x.from(size * (1 - 1e-13))
	return x.numbers[max(x.from(size-distance), middle-mostTried):min(x.from(math.Nextafter(size+distance, math.Inf(1))), middle+mostTried)]
}

// tidy takes off the error that binary arithmetic leaves in a value's last digits.
func tidy(x float64) float64 {
	if x == math.Trunc(x) {
		return x
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 13, 64), 64)
	return x
}
