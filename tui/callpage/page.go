// Package callpage shows one revision of a stopped call: its arguments, the rules
// that it breaks, and the facts that they looked at.
package callpage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// Page implements kit.Page for a call.
type Page struct {
	env  *kit.Env
	item *item.Item
	// amended takes the revision that the reviewer has just made. It is nil for a call that is only looked back on.
	amended func(*item.Item) tea.Cmd
	// amendment is the one being typed, or nil.
	amendment *amendment
	// reason is what was typed for an approval that was not given.
	reason string

	head  []styled.Line
	body  kit.Pager
	lines func(width int) []styled.Line
	// drawn is when the lines were worked out, since they tell ages.
	drawn time.Time
	width int
}

// New returns the page of a call.
func New(env *kit.Env, it *item.Item, amended func(*item.Item) tea.Cmd) *Page {
	return &Page{env: env, item: it, amended: amended}
}

// Refresh implements kit.Page.
func (p *Page) Refresh(it *item.Item) { p.item = it }

// Layout implements kit.Page.
func (p *Page) Layout(width, height int) tea.Cmd {
	if now := p.env.Desk.Now(); now.Sub(p.drawn) > time.Minute {
		p.drawn, p.lines = now, kit.CacheByWidth(p.content)
	}
	p.width, p.head = width, p.header(width-2)
	p.head = p.head[:min(len(p.head), max(1, height/3))]
	p.body.Set(p.lines(width-2), height-len(p.head)-1)
	return p.amendment.follow()
}

func (p *Page) header(width int) []styled.Line {
	it, titled := p.item, *p.item
	titled.Summary = it.Tool
	lines := append([]styled.Line{kit.Title(&titled, width)}, rulingLine(&it.Ruling).Wrap(width)...)
	if line, decided := kit.LastVerdict(it); decided {
		lines = append(lines, line)
	}
	tries := fmt.Sprintf("Tried %s, last %s", kit.Times(it.Count), kit.Ago(p.env.Desk.Now(), it.Last))
	if it.Count == 1 {
		tries = "Tried " + kit.Ago(p.env.Desk.Now(), it.Last)
	}
	if it.AmendedBy != "" {
		tries += " · amended by " + it.AmendedBy
	}
	if !it.Status.Waiting() {
		tries += " · " + it.Status.Words()
	}
	return append(lines, kit.Muted(tries))
}

// rulingLine says in a line what the gate makes of some arguments.
func rulingLine(r *stored.Ruling) styled.Line {
	names := strings.Join(policy.Names(r.Rules), ", ")
	switch r.Gate {
	case policy.Allowed:
		return kit.Marked("✓", themes.Good, "These arguments break no rule")
	case policy.Held:
		return kit.Marked("?", themes.Changed, "The policy asks you to decide: "+names)
	}
	if len(r.Unjudged) > 0 {
		names += " · " + phrase.Plural(len(r.Unjudged), "rule") + " not judged"
	}
	return kit.Marked("!", themes.Warning, "Blocked by the policy: "+names)
}

func (p *Page) content(width int) []styled.Line {
	it := p.item
	var facts []styled.Line
	for _, fact := range it.Facts {
		facts = append(facts, kit.WrapBeside(styled.Plain("  "), kit.FactName(fact).Add("  "+kit.OneLine(fact.Text), themes.Style{}), width)...)
		facts = append(facts, kit.WrapBeside(styled.Plain("    "), kit.FactSource(fact, p.drawn), width)...)
	}
	if it.MoreFacts > 0 {
		facts = append(facts, kit.Muted(fmt.Sprintf("  and %d more, in the Ledger tab", it.MoreFacts)))
	}
	return slices.Concat(argumentLines(it, width),
		kit.Section("Why it was stopped", ruleLines(it.Rules, width, true)),
		kit.Section("Not judged", unjudgedLines(it.Call, width)),
		kit.Section("Warnings", ruleLines(it.Warned, width, true)),
		kit.Section("Facts that the rules used", facts))
}

func unjudgedLines(call *item.Call, width int) []styled.Line {
	if len(call.Unjudged) == 0 {
		return nil
	}
	names := kit.WrapBeside(styled.Plain("  "), kit.Marked("?", themes.Warning, strings.Join(call.Unjudged, ", ")), width)
	return append(names, kit.WrapTextBeside(styled.Plain("    "), call.UnjudgedSentence(), width)...)
}

func ruleLines(rules []policy.Broken, width int, inFull bool) []styled.Line {
	var lines []styled.Line
	indent := styled.Plain("    ")
	for _, rule := range rules {
		name := kit.Marked("!", themes.Warning, rule.Name)
		if rule.Effect == policy.Ask {
			name = kit.Marked("?", themes.Changed, rule.Name)
		}
		lines = append(lines, kit.WrapBeside(styled.Plain("  "), name, width)...)
		if lines = append(lines, kit.WrapTextBeside(indent, rule.Message, width)...); !inFull {
			continue
		}
		for _, path := range rule.Paths() {
			shown := string(rule.Facts[path])
			if shown == "null" {
				shown = "none"
			}
			lines = append(lines, kit.WrapBeside(indent, kit.Muted(path+" = ").Add(shown, themes.Text.Bold()), width)...)
		}
		if rule.Tell != "" {
			lines = append(lines, kit.WrapBeside(indent, kit.Muted("For the customer: “"+rule.Tell+"”"), width)...)
		}
	}
	return lines
}

// Render implements kit.Page.
func (p *Page) Render(focused bool) []kit.Row {
	rule := kit.Rule(kit.PaneTitle("The call", focused), styled.New(p.body.More(), themes.Accent.Style()), p.width)
	return slices.Concat(kit.PaddedRows(p.head...), []kit.Row{rule}, kit.PaddedRows(p.body.Visible()...))
}

// Focus implements kit.Page.
func (p *Page) Focus(bool) {}

// Act implements kit.Page.
func (p *Page) Act(action keymap.Action) (tea.Cmd, bool) {
	switch isMove, moved := p.body.Scroll(action); {
	case isMove && !moved:
		p.env.Say(kit.EdgeMessage(action))
	case isMove:
	case action == keymap.Amend && p.amendable():
		return p.amend(), true
	case action == keymap.Copy:
		return p.env.Copy(p.item.Tool + " " + string(p.item.Args)), true
	default:
		return nil, false
	}
	return nil, true
}

func (p *Page) amendable() bool { return p.amended != nil && p.item.Status.Waiting() }

// Mouse implements kit.Page.
func (p *Page) Mouse(m kit.Mouse) tea.Cmd {
	p.body.Scroll(m.Wheel)
	return nil
}

// Hints implements kit.Page.
func (p *Page) Hints() []kit.Hint {
	var hints []kit.Hint
	if p.amendable() {
		hints = append(hints, kit.HintOf(keymap.Amend))
	}
	if p.body.More() != "" {
		hints = append(hints, kit.HintAs("scroll", keymap.Down, keymap.Up))
	}
	return append(hints, kit.HintOf(keymap.Copy))
}

// Approve implements kit.Page. The approval names the revision, and so its arguments and facts.
func (p *Page) Approve(done func(*item.Item) tea.Cmd) tea.Cmd {
	it, desk := p.item, p.env.Desk
	if !it.Grantable && it.Breaks(policy.RuleBadArguments) {
		why := "cannot be read"
		if len(it.Unjudged) > 0 {
			why = "do not fit the policy"
		}
		return p.env.Warn(fmt.Sprintf("This cannot be approved, since its arguments %s. Amend it with %s, or send it back with %s.", why, keymap.Amend.Key(), keymap.SendBack.Key()))
	}
	waived := slices.DeleteFunc(slices.Clone(it.Rules), func(rule policy.Broken) bool { return rule.Name == policy.RuleReadFirst || rule.Erred })
	form := &kit.Form{Env: p.env, Title: fmt.Sprintf("Approve %s, revision %d", it.ID, it.Rev), Verb: "approve", MustScrollToEnd: true, Input: kit.NewInput("Reason:", p.reason)}
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		lead := fmt.Sprintf("Nothing runs now. %s may make this one call, once, if it does so soon and the facts stay as they are.", it.Agent)
		return slices.Concat(styled.Paragraphs(lead, themes.Style{}, width),
			kit.Section(it.Tool, argumentLines(it, width)), kit.Section("In spite of", ruleLines(waived, width, false)),
			kit.Section("Not judged", unjudgedLines(it.Call, width)))
	})
	form.Cancel = func(text string) tea.Cmd {
		p.reason = text
		return nil
	}
	form.Submit = func(reason string) tea.Cmd {
		if reason == "" {
			form.Problem = "Say why this may go ahead. The reason is kept with the approval."
			return nil
		}
		return kit.Commit(form, "Approving…", func() (*item.Item, error) {
			return desk.Approve(item.Approval{ID: it.ID, Rev: it.Rev, Override: reason})
		}, done)
	}
	return p.env.Open(form)
}
