package kit

import (
	"fmt"
	"slices"
	"strings"

	"docket/diffview/styled"
	"docket/keymap"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

// A picker is a dialog that narrows a list as the reviewer types.
type picker struct {
	env         *Env
	title, verb string
	widest      int
	// rank is 0 for a choice that a query does not find. The highest come first.
	rank    func(choice int, query string) int
	choices []styled.Line
	then    func(choice int) tea.Cmd
	input   *Input
	// stores is set if a choice stores something.
	stores bool
	// shown are the indexes of the choices that match.
	shown         []int
	cursor, top   int
	width, height int
}

// Pick opens a list to choose from. It has closed by the time that then is called.
func (e *Env) Pick(title, verb string, choices []styled.Line, then func(choice int) tea.Cmd) tea.Cmd {
	const widest = 120
	p := &picker{env: e, title: title, verb: verb, widest: widest, choices: choices, then: then, input: NewInput("Find:", "")}
	p.rank = func(choice int, query string) int {
		if Matches(choices[choice].String(), query) {
			return 1
		}
		return 0
	}
	p.applyQuery()
	return e.Open(p)
}

// PickToStore is Pick for a choice that stores something, which a paste must not make.
func (e *Env) PickToStore(title, verb string, choices []styled.Line, then func(choice int) tea.Cmd) tea.Cmd {
	cmd := e.Pick(title, verb, choices, then)
	e.Dialog().(*picker).stores = true
	return cmd
}

// Matches reports whether a text has every word of a query, whatever their letter case.
func Matches(text, query string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

func (p *picker) applyQuery() {
	p.shown, p.cursor = p.shown[:0], 0
	ranks, query := make([]int, len(p.choices)), p.input.Value()
	for i := range p.choices {
		if ranks[i] = p.rank(i, query); ranks[i] > 0 {
			p.shown = append(p.shown, i)
		}
	}
	slices.SortStableFunc(p.shown, func(a, b int) int { return ranks[b] - ranks[a] })
}

// pickerFrameRows is the rows of a picker that are not choices.
const pickerFrameRows = 4

func (p *picker) Layout(width, height int) {
	p.width, p.height = min(p.widest, width), min(height, len(p.choices)+pickerFrameRows)
	p.top = ScrollTo(p.top, p.cursor, p.cursor+1, len(p.shown), p.height-pickerFrameRows)
}

func (p *picker) Render() (string, lipgloss.Position) {
	inner := p.width - 2
	count := Muted(fmt.Sprintf("%d of %d", min(p.cursor+1, len(p.shown)), len(p.shown)))
	rows := append(Rows(Pad(p.input.Render(inner-2, 1)[0])), Rule(styled.Line{}, count, inner))
	for i := p.top; i < min(len(p.shown), p.top+p.height-pickerFrameRows); i++ {
		line := styled.Join(styled.Plain("   "), p.choices[p.shown[i]])
		if i == p.cursor {
			line = Highlighted(styled.Join(styled.Plain(" ▸ "), p.choices[p.shown[i]]), inner, true)
		}
		rows = append(rows, Row{Line: line})
	}
	return p.env.Box(p.title, styled.Line{}, p.width, p.height, rows), lipgloss.Center
}

func (p *picker) Key(key tea.KeyMsg) tea.Cmd {
	switch {
	case key.Type == tea.KeyEsc:
		p.env.Close(p)
	case key.Type == tea.KeyEnter:
		return p.choose()
	case !p.move(ActionOf(key, true)):
		p.input.Key(key)
		p.applyQuery()
	}
	return nil
}

func (p *picker) move(action keymap.Action) (isMove bool) {
	p.cursor, isMove = MoveIndex(action, p.cursor, len(p.shown)-1, p.height)
	return isMove
}

func (p *picker) choose() tea.Cmd {
	if len(p.shown) == 0 {
		return p.env.Say("Nothing matches")
	}
	act := func() tea.Cmd {
		p.env.Close(p)
		return p.then(p.shown[p.cursor])
	}
	if p.stores {
		return p.env.IfTyped("Press Enter to "+p.verb+".", act, nil)
	}
	return act()
}

func (p *picker) Mouse(m Mouse) tea.Cmd {
	m = m.From(0, pickerFrameRows-1)
	if p.move(m.Wheel) || m.X < 0 || m.X >= p.width || m.Y < 0 || m.Y >= min(p.height-pickerFrameRows, len(p.shown)-p.top) {
		return nil
	}
	p.cursor = p.top + m.Y
	return p.choose()
}

func (p *picker) Hints() []Hint {
	return []Hint{{"Enter", p.verb}, {Arrows(), "move"}, {"Esc", "close"}}
}
