package calc

import (
	"math"
	"slices"
	"strings"

	"docket/parsers/sheet/formula"
)

// numbers gathers those of some arguments. In a range, only numbers count.
func (a *arguments) numbers(from, to int) (all []float64) {
	for i := from; i < to; i++ {
		o := a.table(i)
		if o.plain() {
			v := a.toNumber(o.value)
			a.fail(v)
			all = append(all, v.Num)
			continue
		}
		for v := range a.elements(o) {
			a.fail(v)
			if v.Kind == formula.Number {
				all = append(all, v.Num)
			}
		}
	}
	return all
}

func sum(all []float64) formula.Value {
	total := 0.0
	for _, x := range all {
		total += x
	}
	if len(all) == 0 {
		return number(0)
	}
	return zeroIfNoise(number(total), all[len(all)-1])
}

func variance(all []float64) formula.Value {
	if len(all) < 2 {
		return errDiv()
	}
	mean, squares := sum(all).Num/float64(len(all)), 0.0
	for _, x := range all {
		squares += (x - mean) * (x - mean)
	}
	return number(squares / float64(len(all)-1))
}

// reducer is nil for a name that does not sum up a list of numbers.
func reducer(name string) func([]float64) formula.Value {
	orZero := func(f func([]float64) float64) func([]float64) formula.Value {
		return func(all []float64) formula.Value {
			if len(all) == 0 {
				return number(0)
			}
			return number(f(all))
		}
	}
	fold := func(start float64, f func(total, x float64) float64) func([]float64) formula.Value {
		return orZero(func(all []float64) float64 {
			total := start
			for _, x := range all {
				total = f(total, x)
			}
			return total
		})
	}
	switch name {
	case "SUM":
		return sum
	case "AVERAGE":
		return func(all []float64) formula.Value {
			if total := sum(all); total.Kind == formula.Number {
				return quotient(total.Num, float64(len(all)))
			}
			return errNum()
		}
	case "MIN":
		return orZero(slices.Min[[]float64])
	case "MAX":
		return orZero(slices.Max[[]float64])
	case "PRODUCT":
		return fold(1, func(total, x float64) float64 { return total * x })
	case "SUMSQ":
		return fold(0, func(total, x float64) float64 { return total + x*x })
	case "VAR", "VAR.S":
		return variance
	case "STDEV", "STDEV.S":
		return func(all []float64) formula.Value {
			v := variance(all)
			v.Num = math.Sqrt(v.Num)
			return v
		}
	case "MEDIAN":
		return func(all []float64) formula.Value {
			slices.Sort(all)
			if len(all) == 0 {
				return errNum()
			}
			return number((all[len(all)/2] + all[(len(all)-1)/2]) / 2)
		}
	}
	return nil
}

func aggregate(name string) function {
	if reduce := reducer(name); reduce != nil {
		return whole(1, many, func(a *arguments) formula.Value { return reduce(a.numbers(0, a.len())) })
	}
	switch name {
	case "COUNT", "COUNTA":
		return whole(1, many, func(a *arguments) formula.Value { return count(a, name == "COUNTA") })
	case "COUNTBLANK":
		return whole(1, 1, func(a *arguments) formula.Value {
			o := a.cells(0)
			blank := o.size()
			for v := range a.elements(o) {
				if v != text("") {
					blank--
				}
			}
			return number(float64(blank))
		})
	case "LARGE", "SMALL":
		return whole(2, 2, func(a *arguments) formula.Value {
			all, k := a.numbers(0, 1), a.number(1)
			slices.Sort(all)
			if name == "LARGE" {
				slices.Reverse(all)
			}
			if k != math.Trunc(k) || a.failed.Kind == formula.Error {
				return a.decline()
			} else if k < 1 || k > float64(len(all)) {
				return errNum()
			}
			return number(all[int(k)-1])
		})
	case "SUMPRODUCT":
		return whole(1, many, sumProduct)
	case "SUBTOTAL":
		return whole(2, many, subtotal)
	case "COUNTIF":
		return whole(2, 2, func(a *arguments) formula.Value { return conditional(a, "COUNT", -1, 0, 2) })
	case "COUNTIFS":
		return whole(2, many, func(a *arguments) formula.Value { return conditional(a, "COUNT", -1, 0, a.len()) })
	case "SUMIF", "AVERAGEIF":
		return whole(2, 3, func(a *arguments) formula.Value {
			return conditional(a, strings.TrimSuffix(name, "IF"), (a.len()-2)*2, 0, 2)
		})
	case "SUMIFS", "AVERAGEIFS", "MINIFS", "MAXIFS": //nolint:misspell // Excel's own name.
		return whole(3, many, func(a *arguments) formula.Value {
			return conditional(a, strings.TrimSuffix(name, "IFS"), 0, 1, a.len())
		})
	}
	return function{}
}

func count(a *arguments, anything bool) formula.Value {
	n := 0.0
	for i := range a.len() {
		o := a.table(i)
		if o.plain() {
			n += truth(anything || a.toNumber(o.value).Kind == formula.Number).Num
			continue
		}
		for v := range a.elements(o) {
			n += truth(anything || v.Kind == formula.Number).Num
		}
	}
	return number(n)
}

func sumProduct(a *arguments) formula.Value {
	outer := a.mode
	a.mode = spreading
	arrays := a.all(a.nodes)
	a.mode = outer
	var rows, cols int
	for _, o := range arrays {
		if !o.sameShape(arrays[0]) || o.size() == 1 && a.at(o, 0, 0).Kind != formula.Number {
			return a.decline()
		}
		r, c := a.used(o)
		rows, cols = max(rows, r), max(cols, c)
	}
	total := 0.0
	for k := 0; k < rows*cols && !a.declined; k++ {
		product := 1.0
		for _, o := range arrays {
			v := a.at(o, k/cols, k%cols)
			a.fail(v)
			product *= v.Num * truth(v.Kind == formula.Number).Num
		}
		total += product
	}
	return number(total)
}

func subtotal(a *arguments) formula.Value {
	names := [...]string{1: "AVERAGE", 2: "COUNT", 3: "COUNTA", 4: "MAX", 5: "MIN", 6: "PRODUCT", 7: "STDEV", 9: "SUM", 10: "VAR"}
	code := a.whole(0, 0)
	if code < 0 || code > 200 || code%100 >= len(names) || names[code%100] == "" {
		return a.decline()
	}
	name := names[code%100]
	var all []float64
	for i := 1; i < a.len(); i++ {
		o := a.cells(i)
		rows, cols := a.used(o)
		for k := 0; k < rows*cols && o.isRange && !a.declined; k++ {
			switch nested, hidden := a.book.Subtotalled(o.Sheet, o.Top+k/cols, o.Left+k%cols); {
			case hidden && code < 100:
				return a.decline() // It skips rows that a filter hid, and a file does not say which those are.
			case nested || hidden:
				continue
			}
			v := a.at(o, k/cols, k%cols)
			if !strings.HasPrefix(name, "COUNT") {
				a.fail(v)
			}
			if v.Kind == formula.Number || name == "COUNTA" && v.Kind != formula.Empty {
				all = append(all, v.Num)
			}
		}
	}
	if strings.HasPrefix(name, "COUNT") {
		return number(float64(len(all)))
	}
	return reducer(name)(all)
}
