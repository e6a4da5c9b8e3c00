package cli

import (
	"cmp"
	"errors"
	"io"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"docket/cli/print"
	"docket/cli/spell"
	"docket/core/access"
	"docket/core/item"
	"docket/core/read"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

// How many arguments git gives an external diff: for a path that is not merged, for
// a change, and for one that also renames or copies.
const gitUnmerged, gitChange, gitRename = 1, 7, 9

// calledByGit reports whether the arguments of `docket diff` are those of git's external diff.
func (a *app) calledByGit(args []string) bool {
	return len(args) == gitChange || len(args) == gitRename || len(args) == gitUnmerged && a.getenv("GIT_DIFF_PATH_COUNTER") != ""
}

// orFromGit accepts git's arguments too.
func (a *app) orFromGit(accept cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if a.calledByGit(args) {
			return nil
		}
		return accept(command, args)
	}
}

// gitPagerWidth returns the width of the terminal behind git's pager, or 0 if the output does not go there.
func (a *app) gitPagerWidth() int {
	if a.getenv("GIT_PAGER_IN_USE") != "true" || a.getenv("GIT_DIFF_PATH_COUNTER") == "" {
		return 0
	}
	if width, err := strconv.ParseUint(a.getenv("COLUMNS"), 10, 16); err == nil && width > 0 {
		return int(width)
	}
	const usual = 80
	return usual
}

// brokenPipeIgnorer drops what is written once the reader has gone, as when a person quits
// the pager. Git would take the failure for a crash, and say so.
type brokenPipeIgnorer struct{ io.Writer }

func (w brokenPipeIgnorer) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if errors.Is(err, syscall.EPIPE) {
		return len(data), nil
	}
	return n, err
}

// gitDiff compares what git hands over: path old-file old-hex old-mode new-file
// new-hex new-mode [new-path header]. The files may be copies under other names.
func (a *app) gitDiff(args []string) (item.DiffList, error) {
	signal.Ignore(syscall.SIGPIPE)
	a.out.Reset(brokenPipeIgnorer{a.Out})
	text := !a.json
	// Git prints one file after another, with nothing between them.
	if counter := a.getenv("GIT_DIFF_PATH_COUNTER"); text && counter != "" && counter != "1" {
		_ = a.out.WriteByte('\n')
	}
	say := func(format string, values ...any) {
		if text {
			_ = a.write(nil, func(p *print.Printer) { p.Sayf(format, values...) })
		}
	}
	if len(args) == gitUnmerged {
		say("! %s has a merge conflict. Compare the two sides with: git diff %s %s", args[0], spell.Quote(":2:"+args[0]), spell.Quote(":3:"+args[0]))
		return item.DiffList{Files: []item.FileDiff{}}, nil
	}
	before, after := read.NamedFile{Name: args[0], File: args[1]}, read.NamedFile{Name: args[0], File: args[4]}
	if err := cmp.Or(access.GuardInput(a.options(), before.File), access.GuardInput(a.options(), after.File)); err != nil {
		if stopped, kept := errors.AsType[*stop.Stop](err); kept && text {
			say("! %s", stopped.Reason)
			err = nil // Git would stop at any exit but 0.
		}
		return item.DiffList{Files: []item.FileDiff{}}, err
	}
	if len(args) == gitRename {
		after.Name = args[7]
		if strings.Contains(args[8], "copy from ") {
			say("%s is a copy of %s.", after.Name, before.Name)
		}
	}
	if oldMode, newMode := args[3], args[6]; oldMode != newMode && oldMode != "." && newMode != "." {
		say("The mode of %s changed from %s to %s.", after.Name, oldMode, newMode)
	}
	return read.DiffNamed(a.options(), before, after)
}

// textconvCommand is for `git log -p` and `git show`, which run no external diff unless asked to.
func (a *app) textconvCommand() *cobra.Command {
	return a.takeEncoding(&cobra.Command{
		Use:     "textconv FILE",
		Short:   "Print a file as lines of text, for git to compare",
		Example: "  docket textconv budget.xlsx",
		Hidden:  true,
		Args:    argCount(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			p := &print.Printer{Out: a.out, Theme: a.theme()}
			err := access.GuardInput(a.options(), args[0])
			if stopped, kept := errors.AsType[*stop.Stop](err); kept {
				p.Say("docket: " + stopped.Reason)
				return nil // Git would stop at any exit but 0.
			} else if err != nil {
				return err
			}
			file, hash, err := read.ParseFile(a.options(), args[0])
			if err != nil {
				return err
			}
			all, err := file.Select("")
			if err != nil {
				return err
			}
			// With this line, versions that differ in what has no record never look the same.
			p.Sayf("docket: %d bytes, hash %s", file.Size, hash.Short())
			if file.Problem != nil {
				p.Sayf("docket: the content cannot be shown: %v", file.Problem)
			}
			if notice := file.Notice(); notice != "" {
				p.Say("docket: " + notice)
			}
			for record := range all.Records {
				text := record.Text
				if record.Formula != "" {
					text += "  " + record.Formula
				}
				p.Labelled(stableLabel(record.Locator), text)
			}
			return nil
		},
	})
}

// stableLabel drops the number from a locator such as para:12, since one new
// paragraph would otherwise change every line after it.
func stableLabel(locator string) string {
	if strings.Contains(locator, "!") {
		return locator
	}
	steps := strings.Split(locator, "/")
	for i, step := range steps {
		steps[i], _, _ = strings.Cut(step, ":")
	}
	return strings.Join(steps, "/")
}
