package demo

import "fmt"

// The workspace's files. The company and its figures are made up.
const (
	budgetFile   = "budget.xlsx"
	ratesFile    = "rates.csv"
	salesFile    = "sales.csv"
	policyFile   = "travel-policy.md"
	minutesFile  = "minutes.md"
	deckFile     = "board/q3-update.pptx"
	forecastFile = "board/forecast.csv"
)

func startingFiles() (map[string][]byte, error) {
	book, err := budget(startingCosts())
	return map[string][]byte{
		budgetFile: book, deckFile: boardDeck(), ratesFile: rates(licencePrice),
		salesFile: []byte(sales), forecastFile: []byte(forecast),
		policyFile: []byte(travelPolicy), minutesFile: []byte(minutes),
		quoteFile: quote(), contractFile: contract(),
	}, err
}

const licencePrice, newLicencePrice = 1205, 1240

func rates(licence int) []byte {
	return fmt.Appendf(nil, `Item,Unit,Price,Valid until
Laptops,device,1450,2027-03-31
Licences,seat,%d,2027-06-30
Contractors,day,640,2027-03-31
Training,course,850,2027-09-30
`, licence)
}

const sales = `Quarter,Revenue,Growth,Renewals
Q1,371000,4%,88%
Q2,388000,5%,90%
Q3,431000,11%,94%
`

const forecast = `Quarter,Revenue,Basis
Q1,371000,actual
Q2,388000,actual
Q3,412000,forecast
Q4,428000,forecast
`

const minutes = `# Finance committee, October

## Third quarter

Revenue closed at 431,000, which is 11% up on Q2.
The two largest enterprise renewals were signed a quarter early.
The forecast for Q4 rises to 440,000.

Travel: flights are to be booked 14 days ahead, and business class starts at 8 hours.
The hotel limit falls to 180 a night.
Any trip over 2,500 goes to the budget's owner first.
Trips booked before 1 November keep the old limits.

The day rate for contractors rises to 655.
`

const travelPolicy = `# Travel policy

This policy is for everyone who travels for Acme.

## Before you go

- Ask whether a call would do.
- Book at least 7 days ahead, through the company's account.
- Rail is preferred for journeys of under four hours.

## Flights

Fly economy. Business class is allowed on flights longer than 6 hours, if your manager agrees before you book.

Air miles are yours to keep, but must not decide which flight you take.

## On the ground

- Use public transport where it is safe and practical.
- Taxis are for late arrivals and heavy luggage.
- Hire a car only when it costs less than the alternatives.
- Driving your own car is paid at the statutory rate.

## Hotels and meals

Hotels may cost up to 220 a night, breakfast included.
Meals are paid at cost, with a receipt.

## Claims

Claim within 30 days of your return.
Finance pays approved claims with the next salary.
`

// coverNote has a place for the rate of renewals.
const coverNote = `# Cover note: Q3 board pack

Q3 closed at 431,000, which is 43,000 more than in Q2.
Renewals in Q3 stood at %s.
We now expect 440,000 in Q4.

Slide 2 has the figures, and slide 3 the risks.
`
