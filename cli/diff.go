package cli

import (
	"cmp"
	"strconv"

	"docket/cli/print"
	"docket/core/access"
	"docket/core/item"
	"docket/core/read"

	"github.com/spf13/cobra"
)

func (a *app) diffCommand() *cobra.Command {
	var stat, split, unified, formulas bool
	var width uint16
	var name, since, redline string
	command := &cobra.Command{
		Use:   "diff (ID | BEFORE AFTER)",
		Short: "Show an edit's changes, or compare any two files",
		Long: `Show an edit's changes, or compare any two files with no workspace: text by lines,
workbooks and CSV by cells, decks by slides, Word by paragraphs, PDFs by pages,
notebooks by cells, pictures by pixels. It exits 0 whether or not they differ.
It also takes the arguments of git's external diff: see ` + "`docket setup git`" + `.

  ~ changed   + added   - removed   → moved   ≈ follows from other changes
  ? changed, but not compared`,
		Example: "  docket diff e4\n  docket diff e4 --rev 1 --stat\n  docket diff e4 --since 1\n  docket diff old.xlsx new.xlsx --json\n  docket diff old.docx new.docx --redline changes.docx",
		Args:    a.orFromGit(argCount(1, 2)),
	}
	rev := revFlag(command, "show revision `N`, not the latest")
	flags := command.Flags()
	flags.StringVar(&since, "since", "", "show only what changed after revision `N`; alone, after the one last reviewed")
	flags.Lookup("since").NoOptDefVal = "last"
	flags.BoolVar(&stat, "stat", false, "print one line for each file")
	flags.BoolVar(&split, "split", false, "side by side (the default on a terminal of 110 columns or more)")
	flags.BoolVar(&unified, "unified", false, "one version above the other")
	flags.BoolVar(&formulas, "formulas", false, "show cells' formulas, not their values")
	flags.Uint16Var(&width, "width", 0, "lay out for `N` columns, even in a pipe")
	flags.StringVar(&name, "name", "", "treat both files as versions of `PATH`, whatever they are called; with --redline, pick an edit's file")
	flags.StringVar(&redline, "redline", "", "write a new Word `FILE` that has the differences as tracked changes")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if split && unified {
			return usageError("give --split or --unified, not both")
		}
		if redline != "" && since != "" {
			return usageError("give --redline or --since, not both")
		} else if redline != "" {
			return a.redline(args, *rev, name, redline)
		}
		list, err := a.loadDiff(args, *rev, name, since)
		if err != nil {
			return err
		}
		for i := range list.Files {
			if a.json && stat {
				list.Files[i].ListFirstChange()
			} else if a.json {
				list.Files[i].ListChanges()
			}
		}
		return a.answer(&list, func(p *print.Printer) {
			if len(list.Files) == 0 && since != "" {
				p.Say("The edit's changes are the same as they were then.")
			}
			if stat {
				p.Stat(list.Files)
				return
			}
			const pipeWidth, narrowest = 160, 20
			if width > 0 {
				p.Width = max(narrowest, int(width))
			} else if split && p.Width == 0 {
				p.Width = pipeWidth
			}
			options := p.DefaultOptions()
			options.Split, options.Formulas = split || options.Split && !unified, formulas
			p.Diffs(list.Files, options, func() bool { return false })
		})
	}
	return a.takeEncoding(command)
}

func (a *app) loadDiff(args []string, rev int, name, since string) (item.DiffList, error) {
	if a.encoding != "" && (since != "" || len(args) == 1 && !a.calledByGit(args)) {
		return item.DiffList{}, usageError("--encoding goes with two files. For an edit, name the encoding under [encodings] in docket.toml")
	}
	if since != "" {
		return a.diffSince(args, rev, since)
	}
	if a.calledByGit(args) {
		return a.gitDiff(args)
	}
	if len(args) == 2 {
		if rev != 0 {
			return item.DiffList{}, usageError("--rev goes with an edit's id, not with two files")
		}
		if err := cmp.Or(access.GuardInput(a.options(), args[0]), access.GuardInput(a.options(), args[1])); err != nil {
			return item.DiffList{}, err
		}
		if name != "" {
			return read.DiffNamed(a.options(), read.NamedFile{Name: name, File: args[0]}, read.NamedFile{Name: name, File: args[1]})
		}
		return read.DiffFiles(a.options(), args[0], args[1])
	}
	if name != "" {
		return item.DiffList{}, usageError("--name goes with two files, not with an edit's id")
	}
	desk, err := a.open()
	if err != nil {
		return item.DiffList{}, err
	}
	return desk.Edits.Diff(args[0], rev)
}

func (a *app) diffSince(args []string, rev int, since string) (item.DiffList, error) {
	// A flag that may stand alone leaves its value, when a space comes before that, among the arguments.
	if since == "last" && len(args) == 2 {
		since, args = args[1], args[:1]
	}
	from, err := strconv.Atoi(since)
	if len(args) != 1 || since != "last" && (err != nil || from < 1) {
		return item.DiffList{}, usageError("the form is: docket diff ID --since N, where N is a revision")
	}
	desk, err := a.open()
	if err != nil {
		return item.DiffList{}, err
	}
	return desk.Edits.DiffSince(args[0], rev, from)
}
