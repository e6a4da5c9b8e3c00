package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/audit"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
)

// A page is what the templates are given. Its methods work out what the record does not say outright.
type page struct{ *audit.ExportRecord }

func (p page) Title() string {
	title, _, _ := strings.Cut(strings.TrimSpace(p.Item.Summary), "\n")
	return title
}

func (p page) Subtitle() string {
	_, rest, _ := strings.Cut(strings.TrimSpace(p.Item.Summary), "\n")
	return strings.TrimSpace(rest)
}

// A badge is a word on a colour: "good", "warn", "bad" or none.
type badge struct{ Word, Class string }

type outcome struct {
	badge
	Sentence string
}

// Outcome says what became of the revision.
func (p page) Outcome() outcome {
	it := p.Item
	status := diffview.Sentence(it.Status.Words())
	switch v := it.Verdict; {
	case it.Rev != it.LatestRev:
		return outcome{badge{"Replaced", ""}, fmt.Sprintf("Revision %d took its place, and this one is not in the files.", it.Rev+1)}
	case it.Submission != nil:
		return outcome{badge{status, "good"}, fmt.Sprintf("Approved by %s on %s.", it.Submission.Reviewer, moment(it.Submission.At))}
	case it.Status == stored.Approved && it.Verdict != nil:
		return outcome{badge{status, "good"}, fmt.Sprintf("Approved by %s on %s, as part of %s. That edit's export shows what was written.", v.By, moment(v.At), it.CombinedInto)}
	case it.Status == stored.Pending:
		return outcome{badge{"Not yet approved", "warn"}, "It waits for a reviewer, and is not in the files."}
	case v != nil:
		return outcome{badge{status, "bad"}, fmt.Sprintf("%s by %s on %s. It is not in the files.", diffview.Sentence(v.Status.Words()), v.By, moment(v.At))}
	}
	return outcome{badge: badge{Word: status}}
}

type total struct {
	Value, Label string
	Doubtful     bool
}

func share(part, whole int, label string) total {
	return total{fmt.Sprintf("%d of %d", part, whole), label, part < whole}
}

// Totals are a few figures that sum the edit up.
func (p page) Totals() []total {
	it := p.Item
	changes, checksPassed := 0, 0
	for _, f := range it.Files {
		changes += f.Stat.Total()
	}
	for _, c := range it.Checks {
		if passed(c) {
			checksPassed++
		}
	}
	totals := []total{{Value: phrase.Plural(changes, "change"), Label: "in " + phrase.Plural(len(it.Files), "file")}, p.unchangedSources()}
	if f := it.Figures; f != nil && len(f.Figures) > 0 {
		totals = append(totals, share(f.Supported(), f.Total(), "figures traced or computed"))
	}
	return append(totals, share(checksPassed, len(it.Checks), "checks passed"))
}

func (p page) unchangedSources() total {
	if len(p.Item.Evidence) == 0 {
		return total{"None", "sources cited", true}
	}
	unchanged, when := 0, "today"
	for _, ev := range p.Item.Evidence {
		freshness := ev.Freshness
		if s := p.Item.Submission; s != nil {
			freshness, when = citedIn(s.Evidence, ev.Cite).Freshness, "at approval"
		}
		if freshness.Holds() {
			unchanged++
		}
	}
	return share(unchanged, len(p.Item.Evidence), "sources unchanged "+when)
}

// A caution is a sentence, without its full stop, after a label in bold.
type caution struct{ Label, Sentence string }

// Cautions lists what a reader should not miss.
func (p page) Cautions() (all []caution) {
	it := p.Item
	add := func(label, sentence string) { all = append(all, caution{label, strings.TrimSuffix(sentence, ".")}) }
	if s := it.Submission; s != nil && len(s.Overridden) > 0 {
		for _, b := range s.Overridden {
			add("Approved although ", b.Message)
		}
		add("The reason that "+s.Reviewer+" gave: ", s.Override)
	}
	for _, r := range it.Reverted {
		add("Reverted since: ", place.Name(r.Path, strings.Join(r.Locators, ", "))+" is back as it was before this edit")
	}
	for _, b := range it.Obstacles() {
		add("In the way: ", b.Message)
	}
	for _, sentence := range it.Cautions() {
		add("", diffview.Sentence(sentence))
	}
	if f := it.Figures; f != nil {
		unsupported := it.UnsupportedFigures()
		doubtful := min(f.Doubtful, len(unsupported))
		if f.Doubtful > 0 {
			add("In the sources under another label, or perhaps by chance: ", figureList(unsupported[:doubtful], f.Doubtful))
		}
		if f.Near+f.Unsourced > 0 {
			add("Not found in the cited sources: ", figureList(unsupported[doubtful:], f.Near+f.Unsourced))
		}
	}
	if slices.Contains(it.Flags, item.FlagUnseen) {
		add("", "Some parts changed that were not compared. They are listed under their files")
	}
	for _, r := range it.Reworks {
		add("", fmt.Sprintf("In revision %d, %s %s", r.Rev, r.By, r.What))
	}
	for _, line := range it.Withheld {
		add("Kept from the agent: ", line)
	}
	return all
}

func passed(c stored.Check) bool { return c.Status == stored.CheckPass }

func checkMeaning(name string) string {
	return cmp.Or(map[string]string{
		"opens": "Every file opens", "no-new-errors": "No cell shows a new error", "nothing-lost": "Nothing was lost in saving",
		"no-secrets": "No password or key is added", "no-hidden-content": "No hidden content is added", "no-macros": "No macro is added",
	}[name], name)
}

// History is the edit's events, less its exports.
func (p page) History() []audit.LogEntry {
	return slices.DeleteFunc(slices.Clone(p.Events), func(e audit.LogEntry) bool { return e.Kind == "export" })
}

func eventVerb(kind string) string {
	return cmp.Or(map[string]string{
		"stage": "proposed", "revise": "proposed", "approve": "approved", "reject": "rejected", "send-back": "sent back", "withdraw": "withdrew",
		"undo": "took back the verdict on", "rebase": "made", "trim": "made", "amend": "made", "check": "ran the checks again on", "roll-back": "did not finish writing",
		"save-kept": "met a save while writing",
	}[kind], kind+":")
}
