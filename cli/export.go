package cli

import (
	"docket/cli/print"
	"docket/cli/report"
	"docket/core"
	"docket/diffview/styled"

	"github.com/spf13/cobra"
)

func (a *app) exportCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "export ID --out FILE.zip",
		Short: "Pack an edit, its sources and a report into one zip",
		Long: `Write one zip with an edit's files before and after, the sources that it cites, its
record, and report.html: a page for someone who has no terminal. Anyone can check
the zip with ` + "`docket verify FILE.zip`" + `.

The zip holds whole files, not only the parts that were changed or cited.`,
		Example: "  docket export e4 --out ~/e4.zip\n  docket export e4 --rev 1 --out first-try.zip",
		Args:    argCount(1, 1),
	}
	rev := revFlag(command, "export revision `N`, not the latest")
	command.Flags().StringVarP(&out, "out", "o", "", "write the zip to `FILE`")
	command.RunE = a.inWorkspace(func(_ *cobra.Command, desk *core.Desk, args []string) error {
		if out == "" || out == "-" {
			return usageError("say which file to write, with --out FILE.zip")
		}
		destination, err := a.absolutePath(out)
		if err != nil {
			return err
		}
		// The choice of ASCII is for the terminal, and must not respell the text in the page.
		ascii := styled.ASCII()
		styled.UseASCII(false)
		made, err := desk.Audit.Export(args[0], *rev, destination, report.Write)
		styled.UseASCII(ascii)
		if err != nil {
			return err
		}
		return a.answer(made, func(p *print.Printer) { p.Exported(made, out) })
	})
	return command
}
