package callpage

import (
	"fmt"
	"maps"
	"strings"
	"unicode"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// An amendment is a value being typed, with the gate's verdict on it so far.
type amendment struct {
	form   *kit.Form
	loader kit.Loader[gateCheck]
	// asked is the text that was last put to the gate, if started is set.
	asked     string
	started   bool
	gateCheck gateCheck
}

type gateCheck struct {
	ruling *stored.Ruling
	err    error
}

// amend asks which argument to change, so that nobody has to edit JSON for one number.
func (p *Page) amend() tea.Cmd {
	whole := func(typed string) ([]byte, error) { return policy.Canonical([]byte(typed)) }
	args := fields(p.item.Args)
	if args == nil {
		return p.edit("Arguments:", rawArguments(p.item.Args), whole)
	}
	names := args.Keys()
	var labels []styled.Line
	for _, name := range names {
		labels = append(labels, styled.Plain(name).Add("  "+kit.OneLine(displayValue(args.Fields[name])), themes.Muted.Style()))
	}
	labels = append(labels, styled.Plain("All of them, as JSON"))
	return p.env.Pick("Amend which argument?", "choose", labels, func(choice int) tea.Cmd {
		if choice == len(names) {
			return p.edit("Arguments:", string(p.item.Args), whole)
		}
		name := names[choice]
		text, isText := args.Fields[name].(string)
		// The input is one line, and is trimmed.
		if isText = isText && text == strings.TrimSpace(text) && !strings.ContainsFunc(text, unicode.IsControl); !isText {
			text = string(value.JSON(args.Fields[name]))
		}
		return p.edit(name+":", text, func(typed string) (_ []byte, err error) {
			changed := &value.Map{Fields: maps.Clone(args.Fields)}
			if changed.Fields[name] = typed; isText {
				return value.JSON(changed), nil
			}
			if changed.Fields[name], err = value.Parse([]byte(typed)); err != nil {
				return nil, fmt.Errorf("write it in the same form as %s", value.Clip(text, 40))
			}
			return value.JSON(changed), nil
		})
	})
}

// edit opens the form. build makes the call's arguments of what was typed.
func (p *Page) edit(label, text string, build func(string) ([]byte, error)) tea.Cmd {
	it, desk := p.item, p.env.Desk
	a := &amendment{form: &kit.Form{Env: p.env, Title: "Amend " + it.ID, Verb: "amend", Input: kit.NewInput(label, text), AtBottom: true}}
	a.loader.Request = func() func() (gateCheck, error) {
		typed := a.asked
		return func() (t gateCheck, _ error) {
			var args []byte
			if args, t.err = build(typed); t.err == nil {
				t.ruling, t.err = desk.Gate.TryArguments(it, args)
			}
			return t, nil
		}
	}
	a.loader.Take = func(t gateCheck, _ error) tea.Cmd {
		a.gateCheck = t
		return nil
	}
	a.form.Body = a.lines
	a.form.Submit = func(typed string) tea.Cmd {
		return kit.Commit(a.form, "Amending…", func() (*item.Item, error) {
			args, err := build(typed)
			if err != nil {
				return nil, err
			}
			return desk.AmendCall(it.ID, it.Rev, args)
		}, p.amended)
	}
	p.amendment = a
	return p.env.Open(a.form)
}

// follow asks the gate again if the text has changed. a may be nil.
func (a *amendment) follow() tea.Cmd {
	if a == nil || a.started && a.asked == strings.TrimSpace(a.form.Input.Value()) {
		return nil
	}
	a.asked, a.started, a.form.Problem = strings.TrimSpace(a.form.Input.Value()), true, ""
	return a.loader.Restart()
}

func (a *amendment) lines(width int) []styled.Line {
	lines := kit.Muted("The gate checks as you type. Amending approves nothing.").Wrap(width)
	switch t := a.gateCheck; {
	case t.err != nil:
		return append(lines, kit.Marked("!", themes.Warning, kit.ErrorText(t.err)).Wrap(width)...)
	case t.ruling != nil:
		return append(append(lines, rulingLine(t.ruling).Wrap(width)...), ruleLines(t.ruling.Rules, width, false)...)
	}
	return lines
}
