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
	a.operate(contractFile,
		`"op":"replace","find":"99.5%","with":"99.9%","tracked":true`,
		`"op":"replace","find":"6,130","with":"6,380","tracked":true`,
		`"op":"replace","find":"30 days","with":"45 days","tracked":true`)
	if second {
		return "Renew the hosting agreement, with the cap on liability as it was"
	}
	a.operate(contractFile, `"op":"replace","find":"twelve months","with":"three months"`)
	return "Renew the hosting agreement on the quoted terms"
}

// contract is the agreement as signed.
func contract() []byte {
	return docxwrite.Document{Header: "Acme and Example Hosting Ltd", Footer: "Confidential", Blocks: []docxwrite.Block{
		{Heading: 1, Text: "Hosting agreement"},
		{Text: "This agreement is between Acme (the customer) and Example Hosting Ltd (the supplier)."},
		{Heading: 2, Text: "The service"},
		{Clause: 1, Text: "The supplier hosts the customer's systems, and backs them up every night."},
		{Clause: 1, Text: "The service is available for 99.5% of each month."},
		{Clause: 1, Text: "The customer's data remains its own, and is returned on request."},
		{Heading: 2, Text: "Fees"},
		{Clause: 1, Text: "Managed hosting costs 6,130 a month, before tax."},
		{Clause: 1, Text: "Invoices are due in 30 days."},
		{Heading: 2, Text: "Liability"},
		{Clause: 1, Text: "Neither side is liable for a delay that it could not have prevented."},
		{Clause: 1, Text: "The supplier's liability is limited to twelve months of fees.", Footnote: "The limit does not apply to a loss of data."},
		{Heading: 2, Text: "Ending the agreement"},
		{Clause: 1, Text: "Either side may leave with 60 days' notice."},
		{Table: [][]string{{"For", "Signed by"}, {"Acme", "Head of finance"}, {"Example Hosting Ltd", "Account manager"}}},
	}}.Bytes()
}
