package demo

import (
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// A cost is a row of the budget.
type cost struct {
	item, owner  string
	units, price float64
}

// seats is the number of licences.
const seats = 40

func startingCosts() []cost {
	return []cost{
		{item: "Salaries", owner: "People", units: 3, price: 58000},
		{item: "Contractors", owner: "People", units: 30, price: 640},
		{item: "Training", owner: "People", units: 8, price: 850},
		{item: "Rent", owner: "Office", units: 3, price: 7500},
		{item: "Insurance", owner: "Office", units: 1, price: 4100},
		{item: "Travel", owner: "Sales", units: 14, price: 900},
		{item: "Events", owner: "Sales", units: 2, price: 5200},
		{item: "Hosting", owner: "IT", units: 3, price: 6130},
		{item: "Licences", owner: "IT", units: seats, price: 1170},
		{item: "Laptops", owner: "IT", units: 5, price: 1450},
	}
}

// budget writes the workbook, with each formula's result stored as Excel would store it.
func budget(costs []cost) ([]byte, error) {
	const thousands, percent, revenue = 3, 9, 412000.0 // The first two are built-in number formats.
	book := excelize.NewFile()
	defer book.Close()
	var errs []error
	style := func(format int, bold bool) int {
		id, err := book.NewStyle(&excelize.Style{NumFmt: format, Font: &excelize.Font{Bold: bold, Family: "Calibri", Size: 11}})
		errs = append(errs, err)
		return id
	}
	heading, amount, sum, share := style(0, true), style(thousands, false), style(thousands, true), style(percent, false)
	cell := func(style int, value any, formula string) excelize.Cell {
		return excelize.Cell{StyleID: style, Value: value, Formula: formula}
	}

	q3 := [][]any{{cell(heading, "Item", ""), cell(heading, "Owner", ""), cell(heading, "Units", ""), cell(heading, "Price", ""), cell(heading, "Cost", "")}}
	total := 0.0
	for i, c := range costs {
		formula := fmt.Sprintf("C%d*D%[1]d", i+2)
		q3 = append(q3, []any{c.item, c.owner, c.units, cell(amount, c.price, ""), cell(amount, c.units*c.price, formula)})
		total += c.units * c.price
	}
	q3 = append(q3, []any{cell(heading, "Total", ""), nil, nil, nil, cell(sum, total, fmt.Sprintf("SUM(E2:E%d)", len(q3)))})
	summary := [][]any{
		{cell(heading, "Measure", ""), cell(heading, "Q3", "")},
		{"Planned revenue", cell(amount, revenue, "")},
		{"Costs", cell(amount, total, fmt.Sprintf("'Q3'!E%d", len(q3)))},
		{"Margin", cell(sum, revenue-total, "B2-B3")},
		{"Margin rate", cell(share, (revenue-total)/revenue, "B4/B2")},
	}
	const hosting = 6130
	months := [][]any{
		{cell(heading, "Item", ""), cell(heading, "July", ""), cell(heading, "August", ""), cell(heading, "September", ""), cell(heading, "Total", "")},
		{"Hosting", cell(amount, hosting, ""), cell(amount, hosting, ""), cell(amount, hosting, ""), cell(sum, 3*hosting, "SUM(B2:D2)")},
	}

	for _, name := range []string{"Summary", "Months"} {
		_, err := book.NewSheet(name)
		errs = append(errs, err)
	}
	errs = append(errs, book.SetSheetName("Sheet1", "Q3"), writeSheet(book, "Q3", q3), writeSheet(book, "Summary", summary), writeSheet(book, "Months", months))
	saved, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		return nil, fmt.Errorf("write the demo's workbook: %w", err)
	}
	return saved.Bytes(), nil
}

func writeSheet(book *excelize.File, name string, rows [][]any) error {
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	errs := []error{sheet.SetColWidth(1, 1, 18), sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})}
	for i, row := range rows {
		errs = append(errs, sheet.SetRow(fmt.Sprintf("A%d", i+1), row))
	}
	return errors.Join(append(errs, sheet.Flush())...)
}
