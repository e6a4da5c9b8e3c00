package demo

import (
	"docket/parsers/sample/docxwrite"
	"docket/parsers/sample/pdfwrite"
)

const (
	quoteFile    = "hosting-quote.pdf"
	contractFile = "hosting-agreement.docx"
	// The quote's pages.
	pricesPage, termsPage = quoteFile + "#page:2", quoteFile + "#page:3"
)

func quote() []byte {
	return pdfwrite.Document{Title: "Quotation 2291", Pages: []pdfwrite.Page{
		{Lines: []string{"# Quotation 2291", "", "From: Example Hosting Ltd", "To: Acme, finance", "Valid for 30 days"}},
		{Lines: []string{"Managed hosting:\t3 months at 6,380\t= 19,140", "Support:\t3 months at 2,000\t= 6,000", "", "Prices exclude tax."}},
		{Lines: []string{"Payment is due in 45 days. Availability is 99.9%.", "Either side may leave with 60 days' notice."}},
	}}.Bytes()
}

// renewContract tracks its changes but, the first time, one that it should have.
func renewContract(a *agent, second bool) string {
	a.cite(pricesPage)
	a.cite(termsPage)
	a.change(contractFile, contract(true, !second))
	if second {
		return "Renew the hosting agreement, with the cap on liability as it was"
	}
	return "Renew the hosting agreement on the quoted terms"
}

// contract is the agreement as signed or as renewed. A slip lowers the supplier's liability.
func contract(renewed, slip bool) []byte {
	type run = docxwrite.Run
	term := func(old, now string) []run {
		if !renewed {
			return []run{{Text: old}}
		}
		return []run{{Text: old, DeletedBy: "counsel"}, {Text: now, InsertedBy: "counsel"}}
	}
	clause := func(start string, middle []run, end string) docxwrite.Block {
		return docxwrite.Block{Clause: 1, Text: start, Runs: append(middle, run{Text: end})}
	}
	liability := "twelve"
	if slip {
		liability = "three"
	}
	return docxwrite.Document{Header: "Acme and Example Hosting Ltd", Footer: "Confidential", Blocks: []docxwrite.Block{
		{Heading: 1, Text: "Hosting agreement"},
		{Text: "This agreement is between Acme (the customer) and Example Hosting Ltd (the supplier)."},
		{Heading: 2, Text: "The service"},
		{Clause: 1, Text: "The supplier hosts the customer's systems, and backs them up every night."},
		clause("The service is available for ", term("99.5%", "99.9%"), " of each month."),
		{Clause: 1, Text: "The customer's data remains its own, and is returned on request."},
		{Heading: 2, Text: "Fees"},
		clause("Managed hosting costs ", term("6,130", "6,380"), " a month, before tax."),
		clause("Invoices are due in ", term("30", "45"), " days."),
		{Heading: 2, Text: "Liability"},
		{Clause: 1, Text: "Neither side is liable for a delay that it could not have prevented."},
		{Clause: 1, Text: "The supplier's liability is limited to " + liability + " months of fees.", Footnote: "The limit does not apply to a loss of data."},
		{Heading: 2, Text: "Ending the agreement"},
		{Clause: 1, Text: "Either side may leave with 60 days' notice."},
		{Table: [][]string{{"For", "Signed by"}, {"Acme", "Head of finance"}, {"Example Hosting Ltd", "Account manager"}}},
	}}.Bytes()
}
