package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"docket/cli/print"
	"docket/cli/spell"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

// The extensions that git hands to Docket. Those of text get a driver with no
// textconv, so that blame and history still go by the file's own lines.
const (
	gitBinaryKinds = "xlsx xlsm xltx xltm pptx pptm ppsx ppsm potx potm docx docm dotx dotm pdf png jpg jpeg gif"
	gitTextKinds   = "csv tsv ipynb"
)

type gitSetupAnswer struct {
	// Attributes is the path of .gitattributes, and Added the lines that it lacked.
	Attributes string       `json:"attributes"`
	Added      []string     `json:"added"`
	Config     []gitSetting `json:"config"`
}

type gitSetting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func (a *app) setupGitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "git",
		Short: "Make `git diff` show cells, slides and paragraphs",
		Long: `Make git hand workbooks, CSV files, decks, Word documents, PDFs, notebooks and
pictures to Docket, in the repository around the current folder. It adds lines to
.gitattributes and settings to the repository's config, and keeps what is there.

Clones do not carry the config, so run it once in each. It needs no workspace.`,
		Example: "  docket setup git\n  git diff\n  git show --ext-diff\n  git difftool -y -t docket",
		Args:    argCount(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			answer, err := a.setupGit(command.Context())
			if err != nil {
				return err
			}
			return a.answer(&answer, func(p *print.Printer) {
				if len(answer.Added) > 0 {
					p.Sayf("Added %d lines to %s.", len(answer.Added), answer.Attributes)
				} else {
					p.Sayf("%s already names Docket.", answer.Attributes)
				}
				p.Say("Set in this repository's config:")
				for _, s := range answer.Config {
					p.Sayf("  %s = %s", s.Key, s.Value)
				}
				p.Blank()
				p.Say("`git diff` now shows cells, slides and paragraphs. For a past commit, use `git show --ext-diff`.")
			})
		},
	}
}

func (a *app) setupGit(ctx context.Context) (gitSetupAnswer, error) {
	root, err := a.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return gitSetupAnswer{}, err
	}
	program, err := ownCommand()
	if err != nil {
		return gitSetupAnswer{}, err
	}
	program = spell.Quote(filepath.ToSlash(program))
	answer := gitSetupAnswer{Attributes: filepath.Join(root, ".gitattributes"), Config: []gitSetting{
		{"diff.docket.command", program + " diff --"},
		{"diff.docket.textconv", program + " textconv --"},
		{"diff.docket-text.command", program + " diff --"},
		{"difftool.docket.cmd", program + ` diff --name "$MERGED" -- "$LOCAL" "$REMOTE"`},
	}}
	if info, err := os.Lstat(answer.Attributes); err == nil && !info.Mode().IsRegular() {
		return answer, stop.Errorf(stop.CodeBadPath, "%s is not a plain file, so git would not read it. Remove it, and try again", answer.Attributes)
	}
	existing, err := os.ReadFile(answer.Attributes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return answer, err
	}
	if bytes.IndexByte(existing, 0) >= 0 {
		return answer, stop.Errorf(stop.CodeInvalid, "%s is not UTF-8, so git cannot read it. Save it as UTF-8, and try again", answer.Attributes)
	}
	// The settings do nothing until the attributes name them, so they go first.
	for _, s := range answer.Config {
		if _, err := a.git(ctx, "config", "--local", "--replace-all", s.Key, s.Value); err != nil {
			return answer, err
		}
	}
	answer.Added = missingAttributes(string(existing))
	return answer, appendLines(answer.Attributes, existing, answer.Added)
}

// git runs git in the current folder, and returns the line that it prints.
func (a *app) git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Env = a.dir, append(slices.Clone(a.Environ), "LC_ALL=C")
	output, err := command.Output()
	failed, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", stop.Errorf(stop.CodeNotFound, "git is not installed, or is not on the PATH")
	case ran && bytes.Contains(failed.Stderr, []byte("not a git repository")):
		return "", stop.Errorf(stop.CodeNotFound, "this folder is not in a git repository. Go to one, or make one with `git init`")
	case ran:
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.Join(strings.Fields(string(failed.Stderr)), " "), failed.Error()))
	}
	return strings.TrimRight(string(output), "\r\n"), err
}

// ownCommand is how another program starts this one: by name if the PATH leads
// here, which outlasts an upgrade, and else by its full path.
func ownCommand() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("docket"); err == nil {
		here, _ := os.Stat(self)
		if there, _ := os.Stat(found); os.SameFile(here, there) {
			return "docket", nil
		}
	}
	if strings.Contains(filepath.ToSlash(self), "/go-build") {
		return "", stop.Errorf(stop.CodeInvalid, "`go run` made this copy of Docket, and it will not last. Run `go install .`, then the installed docket")
	}
	return self, nil
}

// missingAttributes returns the lines that the text of .gitattributes lacks.
func missingAttributes(existing string) []string {
	present := map[string]bool{}
	for line := range strings.Lines(existing) {
		present[strings.Join(strings.Fields(line), " ")] = true
	}
	missing := []string{}
	for _, driver := range [][2]string{{"docket", gitBinaryKinds}, {"docket-text", gitTextKinds}} {
		for extension := range strings.FieldsSeq(driver[1]) {
			line := "*."
			for _, letter := range extension { // Git's patterns tell capitals apart.
				line += "[" + string(letter) + strings.ToUpper(string(letter)) + "]"
			}
			line += " diff=" + driver[0]
			if !present[line] {
				missing = append(missing, line)
			}
		}
	}
	return missing
}

// appendLines adds lines to a file, ending them as its own lines end.
func appendLines(path string, existing []byte, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	ending := "\n"
	if bytes.Contains(existing, []byte("\r\n")) {
		ending = "\r\n"
	}
	text := strings.Join(lines, ending) + ending
	if len(existing) > 0 && !bytes.HasSuffix(existing, []byte("\n")) {
		text = ending + text
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
