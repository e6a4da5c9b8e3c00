package formula

import (
	"errors"
	"fmt"
	"strings"
)

// Stored turns a formula as it is typed into what a file holds. It refuses one
// whose form would make Excel call the whole file damaged.
func Stored(typed string) (string, error) {
	const longest = 8192
	code := strings.TrimSpace(strings.TrimPrefix(typed, "="))
	if code == "" || len(code) > longest {
		return "", fmt.Errorf("a formula has from 1 to %d characters", longest)
	}
	var b strings.Builder
	var open []byte
	var last Token
	for t := range Tokens(code) {
		inArray := len(open) > 0 && open[len(open)-1] == '}'
		switch name := strings.ToUpper(t.Text); {
		case t.Kind == Space:
			b.WriteString(t.Text)
			continue
		case last.isValue() && t.Kind != Symbol && (last.Kind < Reference || t.Kind < Reference):
			return "", fmt.Errorf("the formula needs an operator before %s", t.Text)
		case t.Kind == TextToken && strings.Count(t.Text, `"`)%2 == 1, t.Kind == TableRef && !strings.HasSuffix(t.Text, "]"):
			return "", fmt.Errorf("the formula never closes %s", t.Text)
		case t.Kind == TableRef && strings.Contains(t.Text, "[@"):
			return "", errors.New("a file does not hold [@Column]: write Table[[#This Row],[Column]]")
		case t.Kind == Function && (name == "LET" || name == "LAMBDA"):
			return "", fmt.Errorf("%s must be written as a file holds it: _xlfn.%[1]s, and _xlpm. before each of its names", name)
		case t.Kind == Function:
			t.Text = Prefix(name) + t.Text
		case t.Kind != Symbol:
		case t.Text == "(" || t.Text == "{":
			open = append(open, map[string]byte{"(": ')', "{": '}'}[t.Text])
		case t.Text == ")" || t.Text == "}":
			if len(open) == 0 || open[len(open)-1] != t.Text[0] || last.awaitsOperand() {
				return "", fmt.Errorf("the formula has a %s too many, or too soon", t.Text)
			}
			open = open[:len(open)-1]
		case t.Text == ";" && !inArray:
			return "", errors.New("a formula's arguments are separated by commas, not semicolons")
		case !strings.ContainsAny(t.Text, "+-*/^&%=<>,:;"), !strings.ContainsAny(t.Text, "+-,;") && !last.isValue() && last.Text != ")" && last.Text != "}" && last.Text != "%":
			return "", fmt.Errorf("the formula has a stray %s", t.Text)
		}
		last = t
		b.WriteString(t.Prefix + t.Text)
	}
	if len(open) > 0 || last.awaitsOperand() {
		return "", errors.New("the formula ends early")
	}
	return b.String(), nil
}

func (t Token) isValue() bool { return t.Kind > Space && t.Kind != Function }

func (t Token) awaitsOperand() bool {
	return t.Kind == Symbol && strings.ContainsAny(t.Text, "+-*/^&=<>:")
}
