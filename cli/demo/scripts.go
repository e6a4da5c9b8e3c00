package demo

import (
	"bytes"
	"fmt"
	"strings"
)

func scripts() []script {
	return []script{
		{"analyst", "q3-close", updateBudget},
		{"writer", "travel", tightenPolicy},
		{"writer", "board-pack", refreshBoardPack},
		{"counsel", "hosting-renewal", renewContract},
		{"buyer", "day-rates", raiseDayRate},
	}
}

// updateBudget makes a slip that agents often make: it types a result over its formula.
func updateBudget(a *agent, second bool) string {
	a.cite(pricesPage)
	licence := a.citeNumber(ratesFile + "#C3")
	a.operate(budgetFile,
		`"op":"write","at":"Q3!D9","value":6380`,
		fmt.Sprintf(`"op":"write","at":"Q3!D10","value":%g`, licence),
		`"op":"insert","at":"Q3!11:11","values":[["Support","IT",3,2000,"=C11*D11"]]`,
		`"op":"insert","at":"Months!E:E","values":[["October"],[6380]],"extend":true`)
	if !second {
		a.operate(budgetFile, fmt.Sprintf(`"op":"write","at":"Q3!E10","value":%g`, seats*licence))
	}
	if second {
		return "Update Q3 costs, with today's licence price and its formula kept"
	}
	return "Update Q3 costs from the new quotes"
}

func tightenPolicy(a *agent, second bool) string {
	a.cite(minutesFile + "#L9-11")
	start, summary := "", "Tighten the travel policy"
	if second {
		a.cite(minutesFile + "#L12")
		start, summary = " Trips booked before 1 November keep the old limits.", "Tighten the travel policy, sparing trips already booked"
	}
	a.change(policyFile, []byte(strings.NewReplacer(
		"at least 7 days", "at least 14 days",
		"longer than 6 hours", "longer than 8 hours",
		"up to 220 a night", "up to 180 a night",
		"who travels for Acme.", "who travels for Acme."+start,
		"- Rail is preferred", "- A trip that will cost over 2,500 needs the approval of the budget's owner.\n- Rail is preferred",
	).Replace(travelPolicy)))
	return summary
}

// raiseDayRate changes the price list, which a person then saves too.
func raiseDayRate(a *agent, second bool) string {
	a.cite(minutesFile + "#L14")
	a.change(ratesFile, bytes.Replace(rates(licencePrice), []byte(",640,"), []byte(",655,"), 1))
	if second {
		return "Raise the contractors' day rate, as the minutes have it"
	}
	return "Raise the contractors' day rate"
}

// refreshBoardPack takes one figure from the wrong row, the first time.
func refreshBoardPack(a *agent, second bool) string {
	a.cite(salesFile + "#A3:D4")
	a.cite(minutesFile + "#L5-7")
	closeQuarter(a, second)
	a.change(forecastFile, []byte(strings.Replace(forecast, "Q3,412000,forecast\nQ4,428000", "Q3,431000,actual\nQ4,440000", 1)))
	renewals := "90%"
	if second {
		renewals = "94%"
	}
	a.create("board/cover-note.md", fmt.Appendf(nil, coverNote, renewals))
	if second {
		return "Refresh the board pack with Q3 actuals, and say where growth came from"
	}
	return "Refresh the board pack with Q3 actuals"
}
