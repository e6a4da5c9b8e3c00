package pairing_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"docket/parsers/align/pairing"
)

func TestLabelsLead(t *testing.T) {
	const pay = "name pay bonus/Ann 710 55/Bo 380 45/Cy 900 15/Di 450 20"
	const months = "item Jan Feb Mar/rent 11 17 13/fuel 25 21 29/food 38 32 35"
	const straight = "0 1 2 3 4"
	for name, c := range map[string]struct {
		before, after, rows, columns string
		displaced                    int
	}{
		"figures sorted":         {pay, "name pay bonus/Ann 380 45/Bo 450 20/Cy 710 55/Di 900 15", straight, "0 1 2", 8},
		"one column sorted":      {pay, "name pay bonus/Ann 380 55/Bo 450 45/Cy 710 15/Di 900 20", straight, "0 1 2", 4},
		"with no headings":       {"Ann 71/Bo 38/Cy 90/Di 45", "Ann 38/Bo 45/Cy 71/Di 90", "0 1 2 3", "0 1", 4},
		"two figures swapped":    {pay, "name pay bonus/Ann 900 55/Bo 381 45/Cy 710 15/Di 450 20", straight, "0 1 2", 2},
		"two names swapped":      {pay, "name pay bonus/Bo 710 55/Ann 380 45/Cy 900 15/Di 450 20", "0 2m 1 3 4", "0 1 2", 4},
		"figures slip up":        {pay, "name pay bonus/Ann 380 45/Bo 900 15/Cy 450 20/Di", straight, "0 1 2", 6},
		"columns swapped":        {months, "item Jan Feb Mar/rent 17 11 13/fuel 21 25 29/food 32 38 35", "0 1 2 3", "0 1 2 3", 6},
		"months slip":            {months, "item Jan Feb Mar/rent 17 13 70/fuel 21 29 80/food 32 35 90", "0 1 2 3", "0 1 2 3", 6},
		"one row's months swap":  {months, "item Jan Feb Mar/rent 11 17 13/fuel 29 21 25/food 38 32 35", "0 1 2 3", "0 1 2 3", 2},
		"years as labels":        {"y a b/2021 71 55/2022 38 45/2023 90 15", "y a b/2021 38 45/2022 90 15/2023 71 55", "0 1 2 3", "0 1 2", 6},
		"codes as labels":        {"id a b/407 71 55/112 38 45/930 90 15", "id a b/407 38 45/112 71 55/930 90 15", "0 1 2 3", "0 1 2", 4},
		"labels in two columns":  {"r p a b/N tea 71 55/N jam 38 45/S tea 90 15/S jam 12 13", "r p a b/N tea 90 15/N jam 38 45/S tea 71 55/S jam 12 13", straight, "0 1 2 3", 4},
		"a label twice":          {pay + "/Bo 120 33", "name pay bonus/Ann 120 33/Bo 710 55/Cy 380 45/Di 900 15/Bo 450 20", straight + " 5", "0 1 2", 10},
		"round figures sorted":   {"who n/Ann 300/Bo 100/Cy 400/Di 200", "who n/Ann 100/Bo 200/Cy 300/Di 400", straight, "0 1", 4},
		"labels after figures":   {"a b who/7.1 55 Ann/3.8 45 Bo/9.5 15 Cy", "a b who/3.8 45 Ann/7.1 55 Bo/9.5 15 Cy", "0 1 2 3", "0 1 2", 4},
		"whole rows sorted":      {pay, "name pay bonus/Bo 380 45/Di 450 20/Ann 710 55/Cy 900 15", "0 2m 4m 1 3", "0 1 2", 0},
		"sorted and all new":     {pay, "name pay bonus/Bo 381 46/Cy 901 16/Di 451 21/Ann 711 56", "0 2 3 4 1m", "0 1 2", 0},
		"a renaming":             {pay, "name pay bonus/Ann 710 55/Bob 380 45/Cy 900 15/Di 450 20", straight, "0 1 2", 0},
		"a name is used again":   {pay, "name pay bonus/Ann 710 55/Bo 380 45/Cy 900 15/Dee 450 20/Di 1 2", straight + " +", "0 1 2", 0},
		"the window rolls":       {months, "item Feb Mar Apr/rent 17 13 70/fuel 21 29 80/food 32 35 90", "0 1 2 3", "0 1- 2 3 +", 0},
		"rows numbered anew":     {"n a b/1 71 55/2 38 45/3 90 15/4 12 13", "n a b/1 71 55/2 7 8/3 38 45/4 90 15/5 12 13", "0 1 + 2 3 4", "0 1 2", 0},
		"ranks follow scores":    {"n who s/1 Ann 90/2 Bo 80/3 Cy 70", "n who s/1 Bo 95/2 Ann 90/3 Cy 70", "0 2m 1 3", "0 1 2", 0},
		"a scale is raised":      {"g pay/A 100/B 200/C 300/D 400", "g pay/A 200/B 300/C 400/D 500", straight, "0 1", 0},
		"common values trade":    {"who n/Ann 20/Bo 30/Cy 20/Di 30", "who n/Ann 30/Bo 20/Cy 20/Di 30", straight, "0 1", 0},
		"a table with no labels": {"7.1 55 3/3.8 45 9/9.5 15 4", "3.8 55 3/7.1 45 9/9.5 15 4", "0 1 2", "0 1 2", 0},
	} {
		m := pairing.Strings(table(c.before), table(c.after))
		if spell(m.Rows) != c.rows || spell(m.Columns) != c.columns || len(m.Displaced) != c.displaced {
			t.Errorf("%s: the rows are %s, the columns %s, and %d values are displaced", name, spell(m.Rows), spell(m.Columns), len(m.Displaced))
		}
	}
}

// randomTable has a heading, and labels of one kind in no order but that of dates.
func randomTable(random *rand.Rand) [][]string {
	label := []func(int) string{
		func(n int) string { return "person " + string(rune('A'+n*7%26)) + string(rune('a'+n/26)) },
		func(n int) string { return fmt.Sprintf("2024-%02d-%02d", 1+n/28, 1+n%28) },
		func(n int) string { return fmt.Sprint(1990 + n) },
		func(n int) string { return fmt.Sprint(40000 + n*37%101) },
	}[random.IntN(4)]
	rows := [][]string{[]string{"who", "Jan", "Feb", "Mar", "Apr", "May", "Jun"}[:2+random.IntN(6)]}
	for n := range 6 + random.IntN(50) {
		row := []string{label(n)}
		for range rows[0][1:] {
			row = append(row, fmt.Sprint(random.IntN(1e7)))
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEveryRowKeepsItsLabelAndOnlyPartedFiguresAreFlagged(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 14))
		before := randomTable(random)
		after, n, width := make([][]string, len(before)), len(before)-1, len(before[0])
		for i := range before {
			after[i] = slices.Clone(before[i])
		}
		// Some columns take the values of other rows: all shuffled, two swapped, or slipped by one.
		order := random.Perm(n)
		for i := range order {
			switch seed % 3 {
			case 1:
				order[i] = []int{3, 1, 2, 0, i}[min(i, 4)]
			case 2:
				order[i] = (i + 1) % n
			}
		}
		left, right, parted := 1, 2+random.IntN(width-1), true
		switch seed / 3 % 4 {
		case 0:
			left, right, parted = 0, width, false
		case 1:
			left, right = 0, 1
		}
		for i, from := range order {
			copy(after[1+i][left:right], before[1+from][left:right])
		}
		for k := 0; !parted && k < 10; k++ {
			after[1+random.IntN(n)][1+random.IntN(width-1)] = fmt.Sprint(random.IntN(1e7))
		}
		m, changed := pairing.Strings(before, after), 0
		for j, row := range after {
			i := m.Rows.Other(pairing.New, j)
			if i == pairing.None || before[i][0] != row[0] || m.Columns.Reordered() {
				t.Fatalf("seed %d: row %d of\n%v\nis taken for row %d of\n%v", seed, j, after, i, before)
			}
			for col := range row {
				if parted && row[col] != before[i][col] {
					changed++
				}
			}
		}
		for to, d := range m.Displaced {
			if after[to[0]][to[1]] != before[d.From[0]][d.From[1]] {
				t.Fatalf("seed %d: %v is not from %v", seed, to, d.From)
			}
		}
		if len(m.Displaced) != changed {
			t.Fatalf("seed %d: %d values are displaced, and not %d, from\n%v\nto\n%v", seed, len(m.Displaced), changed, before, after)
		}
	}
}

func TestFiguresThatAreAllNewAreNotTakenToHaveMoved(t *testing.T) {
	alarms := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 15))
		before, limit := randomTable(random), []int{2, 5, 100, 1000}[seed%4]
		after := make([][]string, len(before))
		for i, row := range before {
			after[i] = slices.Clone(row)
			for col := 1; col < len(row) && i > 0; col++ {
				row[col], after[i][col] = fmt.Sprint(10+random.IntN(limit)), fmt.Sprint(10+random.IntN(limit))
			}
		}
		if len(pairing.Strings(before, after).Displaced) > 0 {
			alarms++
			t.Log(seed, limit, len(before), len(before[0]))
		}
	}
	if alarms > 3 {
		t.Errorf("%d of 300 tables raise an alarm", alarms)
	}
}
