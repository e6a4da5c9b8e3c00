package editpage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"docket/core/item"
	"docket/core/place"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// amend opens the staged text in the person's editor, and stages what they save.
func (p *Page) amend() tea.Cmd {
	change, it, desk := p.file().change, p.item, p.env.Desk.AtRoot()
	var before []byte
	return kit.Do(p.env, func() (_ string, err error) {
		if before, err = desk.Edits.StagedText(change); err != nil {
			return "", err
		}
		dir, err := os.MkdirTemp("", "docket-amend-")
		if err != nil {
			return "", err
		}
		draft := filepath.Join(dir, path.Base(change.Path))
		return draft, os.WriteFile(draft, before, 0o600)
	}, func(draft string, err error) tea.Cmd {
		if err != nil {
			return p.env.Fail(err)
		}
		editor := editorOn(draft)
		editor.Stdin = os.Stdin // Bubble Tea would pass its wrapped input on through a pipe.
		return tea.ExecProcess(editor, func(failed error) tea.Msg {
			return kit.Done(func() tea.Cmd {
				return kit.Save(p.env, func() (next *item.Item, err error) {
					after, err := os.ReadFile(draft)
					switch {
					case err != nil:
					case bytes.Equal(before, after):
						_ = os.RemoveAll(filepath.Dir(draft))
						return nil, cmp.Or(editorFailure(failed), errors.New("the text was not changed, so there is no new revision"))
					case failed != nil:
						err = editorFailure(failed)
					default:
						next, err = desk.Edits.Amend(it.ID, it.Rev, place.Cite(change.Path, change.After, ""), after)
					}
					if err != nil {
						return nil, errors.New(kit.ErrorText(err) + ". What you wrote is kept in " + draft)
					}
					_ = os.RemoveAll(filepath.Dir(draft))
					return next, nil
				}, p.reworked)
			})
		})
	})
}

func editorFailure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the editor failed (%w). The EDITOR variable says which to use", err)
}

// editorOn returns the person's editor. As for git, the setting is a shell's words.
func editorOn(file string) *exec.Cmd {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	if runtime.GOOS == "windows" {
		words := append(windowsWords(cmp.Or(strings.TrimSpace(editor), "notepad")), file)
		return exec.Command(words[0], words[1:]...) //nolint:noctx // It ends when the person ends it.
	}
	if _, err := exec.LookPath("nano"); err == nil {
		editor = cmp.Or(editor, "nano")
	}
	return exec.Command("sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", file) //nolint:noctx // It ends when the person ends it.
}

// windowsWords splits a command whose program may be in quotes, as one under Program Files is.
func windowsWords(command string) []string {
	if _, err := exec.LookPath(command); err == nil {
		return []string{command}
	}
	if quoted, ok := strings.CutPrefix(command, `"`); ok {
		program, rest, _ := strings.Cut(quoted, `"`)
		return append([]string{program}, strings.Fields(rest)...)
	}
	return strings.Fields(command)
}
