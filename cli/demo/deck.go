package demo

import "docket/parsers/pptx/pptxwrite"

// boardDeck is the deck with Q3 as forecast or, once closed, as it came out.
func boardDeck(closed, explained bool) []byte {
	outlook := pptxwrite.Slide{
		ID: 257, Title: "Q3 outlook",
		Figures: []pptxwrite.Figure{{Value: "412k", Label: "Revenue"}, {Value: "90%", Label: "Renewals"}},
		Bullets: []string{"Revenue up 6% on Q2", "Costs are within budget", "Q4 forecast: 428k"},
	}
	hiring := pptxwrite.Slide{ID: 258, Title: "Hiring", Table: [][]string{{"Team", "Planned", "Hired"}, {"Sales", "4", "3"}, {"Support", "2", "2"}}}
	risks := pptxwrite.Slide{ID: 259, Title: "Risks", Bullets: []string{"Hosting prices are rising", "Two customers make a third of revenue"}}
	slides := []pptxwrite.Slide{outlook, hiring, risks}
	if closed {
		outlook.Title, outlook.Notes = "Q3 results", "Mention the two early renewals."
		outlook.Figures = []pptxwrite.Figure{{Value: "431k", Label: "Revenue"}, {Value: "94%", Label: "Renewals"}}
		outlook.Bullets = []string{"Revenue up 11% on Q2", "Costs are within budget", "Q4 forecast: 440k"}
		if explained {
			outlook.Bullets[0] += ", as two renewals came a quarter early"
		}
		slides = []pptxwrite.Slide{outlook, risks, hiring}
	}
	title := pptxwrite.Slide{ID: 256, Title: "Acme board update", Subtitle: "Third quarter"}
	return pptxwrite.Deck{Footer: "Acme · Finance", Slides: append([]pptxwrite.Slide{title}, slides...)}.Bytes()
}
