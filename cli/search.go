package cli

import (
	"strings"

	"docket/cli/print"
	"docket/core"
	"docket/core/read"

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
		Args: argCount(1, -1),
	}
	limit := limitFlag(command, "hits")
	command.Flags().Lookup("limit").Usage = "give at most `N` hits; 0 is no limit (default 20)"
	command.Flags().StringVar(&query.In, "in", "", "look only in the files or folder that `GLOB` names")
	command.Flags().BoolVarP(&query.Regexp, "regexp", "e", false, "take QUERY as a regular expression")
	command.Flags().StringVar(&query.Cursor, "cursor", "", "go on from `C`, the next of the page before")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		query.Text, query.Limit = strings.Join(args, " "), limit()
		result, err := desk.Files.Search(query)
		if err != nil {
			return err
		}
		return a.answer(result, func(p *print.Printer) { p.Search(query, result) })
	})
	return command
}
