package cli

import (
	"fmt"
	"strconv"
	"strings"

	"docket/core"
	"docket/core/phrase"
	"docket/core/read"
	"docket/core/withhold"
	"docket/diffview/styled"
	"docket/themes"

	"github.com/spf13/cobra"
)

func (a *app) searchCommand() *cobra.Command {
	var query read.SearchQuery
	command := &cobra.Command{
		Use:   "search QUERY",
		Short: "Find text in files of every format, with citations",
		Long: `Find the cells, lines, shapes, paragraphs and pages that hold all the words of a
query, best first. Each hit is a citation of the file as it is now.

Case, accents and thousands separators do not count. Put a phrase in double
quotes. If no place has all the words, places that have some are given.`,
		Example: `  docket search 'hotel limit'
  docket search '"business class" 8' --in '*.md'
  docket search --regexp 'INV-\d{4}' --json`,
		Args: arguments(1, -1),
	}
	limit := limitFlag(command, "hits")
	command.Flags().Lookup("limit").Usage = "give at most `N` hits; 0 is no limit (default 20)"
	command.Flags().StringVar(&query.In, "in", "", "look only in the files or folder that `GLOB` names")
	command.Flags().BoolVarP(&query.Regexp, "regexp", "e", false, "take QUERY as a regular expression")
	command.Flags().StringVar(&query.Cursor, "cursor", "", "go on from `C`, the next of the page before")
	command.RunE = a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		query.Text, query.Limit = strings.Join(args, " "), limit()
		result, err := desk.Files.Search(query)
		if err != nil {
			return err
		}
		return a.answer(result, func(p *printer) { p.search(query, result) })
	})
	return command
}

func (p *printer) search(query read.SearchQuery, result *read.SearchResult) {
	warn := func(text string) { p.line(styled.New("! "+text, themes.Warning.Style())) }
	if result.Partial {
		warn("No place has all the words. These have some.")
	}
	for _, hit := range result.Hits {
		p.hit(hit)
	}
	switch count := phrase.Plural(result.Total, "hit"); {
	case result.Searched+result.SkippedCount == 0 && query.In != "":
		p.sayf("No file to search matches %s. `docket files` lists what there is.", query.In)
	case len(result.Hits) < result.Total:
		p.line(muted(fmt.Sprintf("%d of %s · %s searched", len(result.Hits), count, phrase.Plural(result.Searched, "file"))))
	default:
		p.line(muted(fmt.Sprintf("%s · %s searched", count, phrase.Plural(result.Searched, "file"))))
	}
	p.skipped(result.Skipped)
	if more := result.SkippedCount - len(result.Skipped); more > 0 && query.Cursor == "" {
		warn(fmt.Sprintf("and %d more; --limit 0 names them all", more))
	}
	if len(result.Withheld) > 0 {
		warn("Kept from agents, and not searched: " + strings.Replace(withhold.Words(result.Withheld), withhold.Words([]string{withhold.Denied}), "some files", 1))
	}
	if result.Next != "" {
		p.sayf("… more: %s", p.command(nextSearch(query, result.Next)...))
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

func (p *printer) hit(hit read.Hit) {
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
func (p *printer) underCitation(line styled.Line) {
	const indent = 2
	rows := []styled.Line{line}
	if p.width > indent {
		rows = line.Wrap(p.width - indent)
	}
	for _, row := range rows {
		var b styled.Builder
		b.Append(styled.Space(indent, themes.Plain))
		b.Append(row)
		p.line(b.Line())
	}
}
