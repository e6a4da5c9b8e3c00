package report

import (
	"cmp"
	"strings"

	"docket/core/audit"
	"docket/core/figures"
	"docket/core/item"
	"docket/core/stored"
)

func freshnessIn(list []stored.CitedAs, cite string) stored.Freshness {
	for _, cited := range list {
		if cited.Cite == cite {
			return cited.Freshness
		}
	}
	return ""
}

// standing is a badge for how a source stood at some moment, or nothing if that is not known.
func standing(when markup, freshness stored.Freshness) markup {
	words := map[stored.Freshness]markup{
		stored.Fresh: "unchanged", stored.Intact: "this part unchanged", stored.Stale: "changed", stored.Gone: "gone", stored.Staged: "not yet approved",
	}[freshness]
	if words == "" {
		return ""
	}
	return el(classed("span", map[bool]markup{true: "badge good", false: "badge warn"}[freshness.Holds()]), when, ": ", words) + " "
}

func evidence(d *audit.ExportRecord) markup {
	item := d.Item
	if len(item.Evidence) == 0 {
		return el("p", textf("%s cited no source for this edit.", item.Agent))
	}
	cards := []markup{el(`p class="muted"`, "Docket took each quotation from the file itself, in the version that was cited.")}
	for _, ev := range item.Evidence {
		badges := standing("When proposed", freshnessIn(d.Staging, ev.Cite))
		if item.Submission != nil {
			badges += standing("At approval", freshnessIn(item.Submission.Evidence, ev.Cite))
		}
		quote := unlessEmpty("blockquote", text(ev.Text), map[bool]markup{true: "…"}[ev.Truncated])
		if then, now, stale := ev.ThenAndNow(); stale {
			old, next := contrast(then, now)
			quote = table("sides", []markup{"As cited", "Today"}, []markup{row(old, next)})
		}
		if then := approvedOn(item.Submission, ev); then != nil {
			old, next := contrast(ev.Text, then.Text)
			quote += table("sides", []markup{"As cited", "At approval"}, []markup{row(old, next)})
		}
		about := text("Version " + ev.Hash.Short())
		if ev.Read != nil {
			about += textf(", read by %s on %s", ev.Read.By, moment(ev.Read.At))
		}
		cards = append(cards, el(`div class="source"`,
			el("h3", text(ev.Path), " ", muted(text(cmp.Or(placeWords(ev.Path, ev.Locator), "the whole file")))), el("p", badges, standing("Today", ev.Freshness)), quote, el(`p class="muted"`, about)))
	}
	var uncited []string
	for _, read := range item.Uncited {
		uncited = append(uncited, read.Path)
	}
	if len(uncited) > 0 {
		cards = append(cards, el("p", textf("%s also read, and did not cite: %s.", item.Agent, strings.Join(uncited, ", "))))
	}
	return join(cards...)
}

// approvedOn is what a source that had changed said at the approval, unless it says so still.
func approvedOn(s *stored.Submission, ev item.Evidence) *stored.Excerpt {
	if s == nil {
		return nil
	}
	for _, cited := range s.Evidence {
		if cited.Cite == ev.Cite && cited.Freshness == stored.Stale && cited.Now != nil && (ev.Now == nil || ev.Now.Text != cited.Now.Text) {
			return cited.Now
		}
	}
	return nil
}

// traced lists the figures that the edit brings in, the doubtful ones first.
func traced(item *item.Item) markup {
	report := item.Figures
	if report == nil || len(report.Figures) == 0 || len(item.Evidence) == 0 {
		return ""
	}
	const most = 40
	var rows []markup
	for _, kind := range []struct {
		status figures.Status
		badge  markup
	}{
		{figures.Near, el(`span class="badge bad"`, "Nearly matches")}, {figures.Unsourced, el(`span class="badge warn"`, "No source")},
		{figures.Traced, el(`span class="badge good"`, "Matches")},
	} {
		for _, f := range report.Figures {
			if f.Status != kind.status || len(rows) == most {
				continue
			}
			var source markup
			if m := f.Match; m != nil {
				source = el("b", text(m.Text)) + " " + muted(text(placeName(item.Evidence[m.Evidence].Path, m.Locator))) + unlessEmpty(`div class="note"`, text(f.Why))
			}
			rows = append(rows, row(kind.badge, el("b", text(f.Text))+" "+muted(text(placeName(f.Path, f.Locator))), source))
		}
	}
	var rest markup
	if total := report.Traced + report.Near + report.Unsourced; total > len(rows) {
		rest = el(`p class="muted"`, textf("These are the first %d of %d, the doubtful ones first.", len(rows), total))
	}
	return el(`p class="muted"`, "Each number or date that the edit brings in was looked for in the cited sources. A match is not a proof. ", text(strings.Join(report.LeftOut, " "))) +
		table("list", []markup{"", "In the edit", "In the sources"}, rows) + rest
}
