package print

import (
	"fmt"
	"strconv"
	"strings"

	"docket/core/phrase"
	"docket/core/read"
	"docket/core/withhold"
	"docket/diffview/styled"
	"docket/themes"
)

// Search prints the hits of a search.
func (p *Printer) Search(query read.SearchQuery, result *read.SearchResult) {
	if result.Partial {
		p.warn("No place has all the words. These have some.")
	}
	for _, hit := range result.Hits {
		p.hit(hit)
	}
	switch count := phrase.Plural(result.Total, "hit"); {
	case result.Searched+result.SkippedCount == 0 && query.In != "":
		p.Sayf("No file to search matches %s. `docket files` lists what there is.", query.In)
	case len(result.Hits) < result.Total:
		p.Hint(fmt.Sprintf("%d of %s · %s searched", len(result.Hits), count, phrase.Plural(result.Searched, "file")))
	default:
		p.Hint(fmt.Sprintf("%s · %s searched", count, phrase.Plural(result.Searched, "file")))
	}
	p.Skipped(result.Skipped)
	if more := result.SkippedCount - len(result.Skipped); more > 0 && query.Cursor == "" {
		p.warn(fmt.Sprintf("and %d more; --limit 0 names them all", more))
	}
	if len(result.Withheld) > 0 {
		p.warn("Kept from agents, and not searched: " + strings.Replace(withhold.Words(result.Withheld), withhold.Words([]string{withhold.Denied}), "some files", 1))
	}
	if result.Next != "" {
		p.Sayf("… more: %s", p.Command(nextSearch(query, result.Next)...))
	}
}

func nextSearch(query read.SearchQuery, cursor string) []string {
	args := []string{"search", "--cursor", cursor}
	if query.In != "" {
		args = append(args, "--in", query.In)
	}
	if query.Regexp {
		args = append(args, "--regexp")
	}
	if query.Limit > 0 {
		args = append(args, "--limit", strconv.Itoa(int(query.Limit)))
	}
	if strings.HasPrefix(query.Text, "-") {
		args = append(args, "--")
	}
	return append(args, query.Text)
}

func (p *Printer) hit(hit read.Hit) {
	cite := styled.New(hit.Cite, themes.Accent.Style())
	if len(hit.Labels) > 0 {
		cite = cite.Add("  ["+strings.Join(hit.Labels, ", ")+"]", themes.Muted.Style())
	}
	p.line(cite)
	flat := strings.NewReplacer("\n", " / ", "\t", " ").Replace
	line, at := styled.Plain(""), 0
	for _, mark := range hit.Marks {
		if start := max(at, mark.Start); start < mark.End {
			line, at = line.Add(flat(hit.Text[at:start]), themes.Style{}).Add(flat(hit.Text[start:mark.End]), themes.Warning.Bold()), mark.End
		}
	}
	line = line.Add(flat(hit.Text[at:]), themes.Style{})
	if hit.Raw != "" {
		line = line.Add("  (value "+flat(hit.Raw)+")", themes.Muted.Style())
	}
	if hit.Formula != "" {
		line = line.Add("  "+flat(hit.Formula), themes.Muted.Style())
	}
	p.underCitation(line)
	if hit.Row != "" {
		p.underCitation(muted("row: " + flat(hit.Row)))
	}
}

// underCitation indents a line, and at a terminal wraps it between words.
func (p *Printer) underCitation(line styled.Line) {
	const indent = 2
	rows := []styled.Line{line}
	if p.Width > indent {
		rows = line.Wrap(p.Width - indent)
	}
	for _, row := range rows {
		var b styled.Builder
		b.Append(styled.Space(indent, themes.Plain))
		b.Append(row)
		p.line(b.Line())
	}
}
