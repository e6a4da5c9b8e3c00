package cli

import (
	"io"

	"docket/cli/print"
	"docket/core"

	"github.com/spf13/cobra"
)

func (a *app) readCommand() *cobra.Command {
	var native bool
	var out, cursor, form string
	command := &cobra.Command{
		Use:   "read PLACE",
		Short: "Read a file, or part of one, with citations",
		Long: `Read a file as records, each with a citation. A place is PATH[@HASH][#LOCATOR]:

  text        L12, L12-20
  xlsx, xlsm  Q3!B4, Q3!B4:D9, Q3
  csv, tsv    B4, B4:D9
  pptx        slide:3, slide:3/notes, slide:3/shape:7
  docx        para:12, para:12-15, table:1, footnote:1, endnote:1, comment:1,
              textbox:1, header:1, footer:1
  pdf         page:2, page:2-4
  ipynb       cell:4, cell:4-6, cell:4/output

The answer's hash is the base to name when you stage a change to that file.`,
		Example: `  docket read policy.md#L10-20
  docket read 'budget.xlsx#Q3!A1:D9' --json
  docket read 'budget.xlsx#Q3' --form table
  docket read budget.xlsx --native --out /tmp/budget.xlsx`,
		Args: argCount(1, 1),
	}
	limit := limitFlag(command, "records")
	command.Flags().StringVar(&cursor, "cursor", "", "go on from `C`, the next of the page before")
	command.Flags().StringVar(&form, "form", "records", "`FORM` is records, or table for a grid in rows, which is far shorter")
	command.Flags().BoolVar(&native, "native", false, "give the file's exact bytes, not records")
	command.Flags().StringVar(&out, "out", "", "with --native, write the bytes to `FILE`; - is standard output")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		if native != (out != "") {
			return usageError("--native and --out FILE go together")
		}
		switch {
		case form != "records" && (form != "table" || native):
			return usageError("--form is records or table, and does not go with --native")
		case native:
			return a.readNative(desk, args[0], out)
		case form == "table":
			table, err := desk.Files.ReadTable(args[0], limit(), cursor)
			if err != nil {
				return err
			}
			return a.answer(table, func(p *print.Printer) { p.Grid(table) })
		}
		page, err := desk.Files.Read(args[0], limit(), cursor)
		if err != nil {
			return err
		}
		return a.answer(page, func(p *print.Printer) { p.Page(page) })
	})
	return command
}

func (a *app) outlineCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "outline PATH",
		Short:   "List a file's sheets, tables, names, charts, slides, headings or pages",
		Example: "  docket outline budget.xlsx",
		Args:    argCount(1, 1),
	}
	limit := limitFlag(command, "parts")
	cursor := command.Flags().String("cursor", "", "go on from `C`, the next of the page before")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		outline, err := desk.Files.Outline(args[0], limit(), *cursor)
		if err != nil {
			return err
		}
		return a.answer(outline, func(p *print.Printer) { p.Outline(outline) })
	})
	return command
}

func (a *app) readNative(desk *core.Desk, place, out string) error {
	if out == "-" {
		if a.json || terminal(a.Out) {
			return usageError("--out - writes raw bytes: use it in a pipe, without --json")
		}
		_, err := desk.Files.ReadNative(place, func() (io.Writer, error) { return a.out, nil })
		return err
	}
	destination, err := a.absolutePath(out)
	if err != nil {
		return err
	}
	saved, err := desk.Files.SaveNative(place, destination)
	if err != nil {
		return err
	}
	return a.answer(saved, func(p *print.Printer) { p.Saved(saved, out) })
}

func (a *app) freshCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "fresh CITATION...",
		Short: "Say whether cited content has changed",
		Long: `Say how each citation stands, and exit 3 if any would block an approval.

  fresh   the file still has that hash
  intact  the file changed, the cited content did not
  stale   the cited content changed
  gone    the file, or the cited place, is no longer there
  staged  that hash is the result of an edit that still waits`,
		Example: "  docket fresh rates.csv@5d10aa93e6c4#B3",
		Args:    argCount(1, -1),
		RunE: a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			list, err := desk.Edits.Fresh(args)
			if err != nil {
				return err
			}
			return a.answer(list, func(p *print.Printer) { p.Evidence(list.Evidence) })
		}),
	}
}
