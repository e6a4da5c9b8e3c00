package demo

import "docket/parsers/sample/pptxwrite"

// boardDeck is the deck with Q3 as forecast or, once closed, as it came out.
func boardDeck(closed, explained bool) []byte {
	outlook := pptxwrite.Slide{
		ID: 257, Title: "Q3 outlook",
		Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}, {Value: "90%", Label: "Renewals"}},
		Bullets: []string{"Revenue up 6% on Q2", "Costs are within budget", "Q4 forecast: 428k"},
		Chart:   revenueChart(412, 428),
	}
	hiring := pptxwrite.Slide{ID: 258, Title: "Hiring", Table: [][]string{{"Team", "Planned", "Hired"}, {"Sales", "4", "3"}, {"Support", "2", "2"}}}
	risks := pptxwrite.Slide{ID: 259, Title: "Risks", Bullets: []string{"Hosting prices are rising", "Two customers make a third of revenue"}}
	slides := []pptxwrite.Slide{outlook, hiring, risks}
	if closed {
		outlook.Title, outlook.Notes = "Q3 results", "Mention the two early renewals."
		outlook.Figures = []pptxwrite.Figure{{Value: "431k", Label: "Revenue"}, {Value: "94%", Label: "Renewals"}}
		outlook.Bullets = []string{"Revenue up 11% on Q2", "Costs are within budget", "Q4 forecast: 440k"}
		outlook.Chart = revenueChart(431, 440)
		if explained {
			outlook.Bullets[0] += ", as two renewals came a quarter early"
		}
		slides = []pptxwrite.Slide{outlook, risks, hiring}
	}
	title := pptxwrite.Slide{ID: 256, Title: "Acme board update", Subtitle: "Third quarter"}
	return pptxwrite.Deck{Footer: "Acme · Finance", Slides: append([]pptxwrite.Slide{title}, slides...)}.Bytes()
}

func revenueChart(q3, q4 float64) *pptxwrite.Chart {
	return &pptxwrite.Chart{Title: "Revenue, thousands", Categories: []string{"Q1", "Q2", "Q3", "Q4"},
		Series: []pptxwrite.Series{{Name: "Revenue", Values: []float64{305, 388, q3, q4}}}}
}
