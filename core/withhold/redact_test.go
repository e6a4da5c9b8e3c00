package withhold

import (
	"testing"

	"docket/core/config"
)

func TestRedact(t *testing.T) {
	policy := Policy{Read: config.Read{Redact: []string{config.Email, config.Phone, config.Card}}}
	for text, want := range map[string]string{
		"to o'neil+q3@mail.example.co.uk.":        "to [email].",
		"4111 1111 1111 1111, 378282246310005":    "[card], [card]",
		"~~ann~~bo@example.com, ~~old~~":          "[email], old",
		"m²\n4111 ~~1111~~ 1111 1111":             "m²\n[card]",
		"~~020 7946 0958~~ m²":                    "~~[phone]~~ m²",
		"Card | 4111 | 1111 | 1111 | 1111":        "Card | [card]",
		"+44 20 7946 0958 or (212) 555-0142":      "[phone] or [phone]",
		"call 020 7946 0958, or 1-800-555-0199 x": "call [phone], or [phone] x",
	} {
		if got := policy.Redact(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"4111 1111 1111 1112", "2026-12-25", "01.02.2026", "1 234 567 890", "4120000000", "0.0123456789", "rates.csv@5d10aa93e6c4#B3", "+12.5%"} {
		if got := policy.Redact(text); got != text {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
