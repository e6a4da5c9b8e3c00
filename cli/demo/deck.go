package demo

import "docket/parsers/sample/pptxwrite"

// boardDeck is the deck with Q3 as forecast.
func boardDeck() []byte {
	outlook := pptxwrite.Slide{
		ID: 257, Title: "Q3 outlook",
		Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}, {Value: "90%", Label: "Renewals"}},
		Bullets: []string{"Revenue up 6% on Q2", "Costs are within budget", "Q4 forecast: 428k"},
		Chart: &pptxwrite.Chart{Title: "Revenue, thousands", Categories: []string{"Q1", "Q2", "Q3", "Q4"},
			Series: []pptxwrite.Series{{Name: "Revenue", Values: []float64{305, 388, 412, 428}}}},
	}
	hiring := pptxwrite.Slide{ID: 258, Title: "Hiring", Table: [][]string{{"Team", "Planned", "Hired"}, {"Sales", "4", "3"}, {"Support", "2", "2"}}}
	risks := pptxwrite.Slide{ID: 259, Title: "Risks", Bullets: []string{"Hosting prices are rising", "Two customers make a third of revenue"}}
	title := pptxwrite.Slide{ID: 256, Title: "Acme board update", Subtitle: "Third quarter"}
	return pptxwrite.Deck{Footer: "Acme · Finance", Slides: []pptxwrite.Slide{title, outlook, hiring, risks}}.Bytes()
}

// closeQuarter gives the deck Q3 as it came out.
func closeQuarter(a *agent, explained bool) {
	growth := "Revenue up 11% on Q2"
	if explained {
		growth += ", as two renewals came a quarter early"
	}
	a.operate(deckFile,
		`"op":"write","at":"slide:2/shape:2","text":"Q3 results"`,
		`"op":"replace","find":"412k","with":"431k"`,
		`"op":"replace","find":"90%","with":"94%"`,
		`"op":"write","at":"slide:2/shape:3","text":["`+growth+`","Costs are within budget","Q4 forecast: 440k"]`,
		`"op":"chart","at":"slide:2/shape:100","categories":["Q1","Q2","Q3","Q4"],"series":[{"name":"Revenue","values":[305,388,431,440]}]`,
		`"op":"write","at":"slide:2/notes","text":"Mention the two early renewals."`,
		`"op":"move","at":"slide:4","to":"slide:3"`)
}
