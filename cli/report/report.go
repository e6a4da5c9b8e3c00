// Package report writes an edit's dossier as one HTML page, for someone who has no
// terminal. The page has no script, and loads nothing.
package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"docket/core/audit"
	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/diffview"
)

//go:embed report.css
var style markup

// Write writes the page.
func Write(w io.Writer, d *audit.ExportRecord) error {
	item := d.Item
	var files []markup
	for _, f := range item.Files {
		files = append(files, file(f))
	}
	title, more, _ := strings.Cut(strings.TrimSpace(item.Summary), "\n")
	_, err := io.WriteString(w, string("<!doctype html>\n"+el(`html lang="en"`,
		el("head", `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">`,
			`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`,
			el("title", textf("%s: %s", item.ID, title)), el("style", style)),
		el("body",
			el("header", el(`p class="kicker"`, textf("Record of review · edit %s · revision %d of %d", item.ID, item.Rev, item.LatestRev)),
				el("h1", text(title)), unlessEmpty(`p class="typed"`, text(strings.TrimSpace(more))), outcome(item)),
			glance(d), attention(item),
			section("What changes", files...),
			section("Evidence", evidence(d)),
			section("Figures", traced(item)),
			section("Checks", checks(item.Checks)),
			section("Comments", comments(item.Comments)),
			section("History", history(d.Events)),
			section("Submission record", submission(item.Submission)),
			section("Files in this export", enclosed(d.Enclosed)),
			el("footer", textf("Exported by %s on %s. ", d.ExportedBy, moment(d.ExportedAt)),
				"To check that nothing in the zip has changed since, run <code>docket verify</code> on it."),
		))+"\n"))
	return err
}

func section(title markup, content ...markup) markup {
	if inner := join(content...); inner != "" {
		return el("section", el("h2", title), inner) + "\n"
	}
	return ""
}

func moment(t time.Time) string { return t.UTC().Format("2 January 2006, 15:04 UTC") }

// outcome says in a line who proposed the revision, and what became of it.
func outcome(item *item.Item) markup {
	word, class := text(diffview.Sentence(item.Status.Words())), markup("")
	said := textf("Proposed by %s, for the task “%s”. ", item.Agent, item.Task)
	switch v := item.Verdict; {
	case item.Rev != item.LatestRev:
		word, said = "Replaced", said+textf("Revision %d took its place, and this one is not in the files.", item.Rev+1)
	case item.Submission != nil:
		class, said = "good", said+textf("Approved by %s on %s.", item.Submission.Reviewer, moment(item.Submission.At))
	case item.Status == stored.Pending:
		word, class, said = "Not yet approved", "warn", said+"It waits for a reviewer, and is not in the files."
	case v != nil:
		class, said = "bad", said+textf("%s by %s on %s. It is not in the files.", diffview.Sentence(v.Status.Words()), v.By, moment(v.At))
	}
	return el(`p class="outcome"`, el(classed("span", "badge "+class), word), el("span", said))
}

// glance is a few figures that sum the edit up.
func glance(d *audit.ExportRecord) markup {
	item := d.Item
	tile := func(value, label markup, sound bool) markup {
		return el(classed("div", map[bool]markup{false: "warn"}[sound]), el("b", value), label)
	}
	changes, passed, held := 0, 0, 0
	for _, f := range item.Files {
		changes += f.Stat.Total()
	}
	for _, c := range item.Checks {
		if c.Status == stored.CheckPass {
			passed++
		}
	}
	when := markup("today")
	for _, ev := range item.Evidence {
		freshness := ev.Freshness
		if item.Submission != nil {
			freshness, when = freshnessIn(item.Submission.Evidence, ev.Cite), "at approval"
		}
		if freshness.Holds() {
			held++
		}
	}
	tiles := []markup{tile(text(phrase.Plural(changes, "change")), text("in "+phrase.Plural(len(item.Files), "file")), true)}
	if n := len(item.Evidence); n > 0 {
		tiles = append(tiles, tile(textf("%d of %d", held, n), "sources unchanged "+when, held == n))
	} else {
		tiles = append(tiles, tile("None", "sources cited", false))
	}
	if f := item.Figures; f != nil && len(f.Figures) > 0 {
		tiles = append(tiles, tile(textf("%d of %d", f.Traced, f.Traced+f.Near+f.Unsourced), "figures found in the sources", f.Near+f.Unsourced == 0))
	}
	tiles = append(tiles, tile(textf("%d of %d", passed, len(item.Checks)), "checks passed", passed == len(item.Checks)))
	return el(`div class="glance"`, tiles...)
}

// attention lists what a reader should not miss.
func attention(it *item.Item) markup {
	var points []markup
	add := func(label markup, sentence string) {
		points = append(points, el("li", unlessEmpty("b", label), text(strings.TrimSuffix(sentence, ".")+".")))
	}
	if s := it.Submission; s != nil && len(s.Overridden) > 0 {
		for _, b := range s.Overridden {
			add("Approved although ", b.Message)
		}
		add(textf("The reason that %s gave: ", s.Reviewer), s.Override)
	}
	for _, r := range it.Reverted {
		add("Reverted since: ", place.Name(r.Path, strings.Join(r.Locators, ", "))+" is back as it was before this edit")
	}
	for _, b := range it.Obstacles() {
		add("In the way: ", b.Message)
	}
	for _, caution := range it.Cautions() {
		add("", diffview.Sentence(caution))
	}
	if f := it.Figures; f != nil && f.Near+f.Unsourced > 0 {
		const most = 5
		var named []string
		for _, figure := range it.DoubtfulFigures()[:min(most, len(it.DoubtfulFigures()))] {
			named = append(named, figure.Text)
		}
		if rest := f.Near + f.Unsourced - len(named); rest > 0 {
			named = append(named, fmt.Sprintf("and %d more", rest))
		}
		add("Not found in the cited sources: ", strings.Join(named, "; "))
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
	if len(points) == 0 {
		return ""
	}
	return el("aside", el("h2", "Worth knowing"), el("ul", points...))
}

func checks(list []stored.Check) markup {
	meanings := map[string]markup{
		"opens": "Every file opens", "no-new-errors": "No cell shows a new error", "nothing-lost": "Nothing was lost in saving",
		"no-secrets": "No password or key is added", "no-hidden-content": "No hidden content is added", "no-macros": "No macro is added",
	}
	var rows []markup
	for _, c := range list {
		result := el(`span class="badge good"`, "Passed")
		if c.Status != stored.CheckPass {
			result = el(`span class="badge bad"`, "Failed")
		}
		rows = append(rows, row(result, el("div", cmp.Or(meanings[c.Name], text(c.Name)))+muted(text(c.Detail))))
	}
	return table("list", nil, rows)
}

func comments(list []stored.Comment) markup {
	var rows []markup
	for _, c := range list {
		rows = append(rows, row(text(c.By)+"<br>"+muted(textf("revision %d", c.Rev)),
			muted(text(placeName(c.Path, c.Locator)))+unlessEmpty("blockquote", text(c.Quote))+el("div", text(c.Text))))
	}
	return table("list", nil, rows)
}

func history(events []audit.LogEntry) markup {
	verbs := map[string]string{
		"stage": "proposed", "revise": "proposed", "approve": "approved", "reject": "rejected", "send-back": "sent back", "withdraw": "withdrew",
		"undo": "took back the verdict on", "rebase": "made", "trim": "made", "amend": "made", "check": "ran the checks again on", "roll-back": "did not finish writing",
	}
	var rows []markup
	for _, e := range events {
		if e.Kind == "export" {
			continue
		}
		verb, known := verbs[e.Kind]
		if !known {
			verb = e.Kind + ":"
		}
		rows = append(rows, row(muted(text(moment(e.At))),
			el("b", text(e.Actor))+textf(" (%s) %s revision %d", e.Role, verb, e.Rev)+unlessEmpty("blockquote", text(e.Text))))
	}
	return table("list", nil, rows)
}

func code(hash stored.Hash) markup { return el("code", text(string(hash))) }

func submission(s *stored.Submission) markup {
	if s == nil {
		return ""
	}
	rest := markup("Nothing else in the workspace changed between the proposal and the approval.")
	if s.StagedState != s.SubmittedState {
		rest = "Other files in the workspace changed between the proposal and the approval, so the last two differ."
	}
	override := markup("None")
	if s.Override != "" {
		override = text(s.Override)
	}
	return table("list", nil, []markup{
		row("Task", text(s.Task)), row("Approved", textf("Revision %d, by %s, on %s", s.Rev, s.Reviewer, moment(s.At))), row("Override", override),
		row("Workspace when proposed", code(s.EvidenceState)), row("That, with the edit", code(s.StagedState)), row("Workspace once approved", code(s.SubmittedState)),
	}) + el(`p class="muted"`, "Each code is a fingerprint of every file in the workspace. ", rest)
}

func enclosed(list []audit.ExportedFile) markup {
	var rows []markup
	for _, e := range list {
		name := text(e.Path) + " " + muted(text("is left out: "+e.LeftOut))
		if e.Entry != "" {
			name = el(`a download href="`+text((&url.URL{Path: e.Entry}).EscapedPath())+`"`, text(e.Path))
		}
		rows = append(rows, row(text(diffview.Sentence(e.Role)), name, el("code", text(e.Hash.Short()))))
	}
	return table("list", nil, rows)
}
