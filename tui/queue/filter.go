package queue

import (
	"maps"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// A filter keeps the items that pass all of its terms.
type filter struct {
	text  string
	terms []func(*item.Item) bool
}

// states are what may follow "is:".
func states() map[string]func(*item.Item) bool {
	blockedBy := func(kind stored.BlockerKind) func(*item.Item) bool {
		return func(it *item.Item) bool {
			return slices.ContainsFunc(it.Blockers, func(b stored.Blocker) bool { return b.Kind == kind })
		}
	}
	return map[string]func(*item.Item) bool{
		"edit":     func(it *item.Item) bool { return it.Kind == stored.KindEdit },
		"draft":    func(it *item.Item) bool { return it.Kind == stored.KindDraft },
		"call":     func(it *item.Item) bool { return it.Kind == stored.KindCall },
		"ready":    func(it *item.Item) bool { return it.WhyNotClean() == "" },
		"blocked":  func(it *item.Item) bool { return len(it.Obstacles()) > 0 || it.Status == stored.Blocked },
		"flagged":  func(it *item.Item) bool { return len(it.Cautions()) > 0 },
		"revised":  func(it *item.Item) bool { return it.Rev > 1 },
		"stale":    blockedBy(stored.StaleEvidence),
		"conflict": blockedBy(stored.Conflict),
	}
}

func pathsOf(it *item.Item) []string {
	var paths []string
	if it.Edit != nil {
		for _, f := range it.Changes {
			if paths = append(paths, f.Path); f.From != "" {
				paths = append(paths, f.From)
			}
		}
	}
	return paths
}

func searchText(it *item.Item) string {
	words := append([]string{it.ID, it.Summary, it.Agent, it.Task, condition(it).String()}, pathsOf(it)...)
	if it.Draft != nil {
		words = append(words, "#"+it.Room)
	}
	if it.Call != nil {
		words = append(words, policy.Names(it.Rules)...)
	}
	return strings.Join(words, " ")
}

// parseFilter reads words, each of which may name a field, as in agent:writer, or
// open with "-" to leave out what it finds.
func parseFilter(text string) filter {
	f := filter{text: strings.TrimSpace(text)}
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		word, negated := strings.CutPrefix(word, "-")
		if word != "" && !strings.HasSuffix(word, ":") { // Else it is still being typed.
			finds := termOf(word)
			f.terms = append(f.terms, func(it *item.Item) bool { return finds(it) != negated })
		}
	}
	return f
}

func termOf(word string) func(*item.Item) bool {
	field, value, named := strings.Cut(word, ":")
	if named && field == "is" {
		tests := states()
		maps.DeleteFunc(tests, func(name string, _ func(*item.Item) bool) bool { return !strings.HasPrefix(name, value) })
		begun := slices.Collect(maps.Values(tests))
		return func(it *item.Item) bool {
			return slices.ContainsFunc(begun, func(test func(*item.Item) bool) bool { return test(it) })
		}
	}
	textOf := map[string]func(*item.Item) string{
		"agent": func(it *item.Item) string { return it.Agent },
		"task":  func(it *item.Item) string { return it.Task },
		"file":  func(it *item.Item) string { return strings.Join(pathsOf(it), " ") },
	}[field]
	if !named || textOf == nil {
		textOf, value = searchText, word
	}
	return func(it *item.Item) bool { return kit.Matches(textOf(it), value) }
}

func (f filter) keeps(it *item.Item) bool {
	return !slices.ContainsFunc(f.terms, func(passes func(*item.Item) bool) bool { return !passes(it) })
}

// askFilter narrows the list as the reviewer types.
func (t *Tab) askFilter() tea.Cmd {
	before, at := t.filter.text, t.list.Key()
	form := &kit.Form{Env: t.env, Title: "Filter the queue", Input: kit.NewInput("Filter:", before), Verb: "keep it", AtBottom: true, Harmless: true, Typed: t.setFilter}
	form.Body = kit.CacheByWidth(func(width int) []styled.Line {
		return styled.Paragraphs("Any words, or  agent:NAME  task:NAME  file:NAME  -word to leave out\nis:"+
			strings.Join(slices.Sorted(maps.Keys(states())), "  is:"), themes.Muted.Style(), width)
	})
	form.Submit = func(string) tea.Cmd {
		t.env.Close(form)
		return nil
	}
	form.Cancel = func(string) tea.Cmd {
		if t.setFilter(before); t.list.Select(at) {
			t.fill()
		}
		return nil
	}
	return t.env.Open(form)
}

// setFilter leaves the cursor on its item if that is still listed, and else takes it to the top.
func (t *Tab) setFilter(text string) {
	t.filter, t.open = parseFilter(text), nil
	if at := t.find(t.list.Key()); at == nil || !t.filter.keeps(at) {
		t.list = kit.List{}
	}
	t.fill()
}
