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
	"slices"
	"strings"

	"docket/core"
	"docket/diffview"
	"docket/diffview/styled"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

func (p *Page) reworkable() bool { return p.Reworked != nil && p.item.Status.Open() }

func (p *Page) conflicted() bool {
	return slices.ContainsFunc(p.item.Blockers, func(b core.Blocker) bool { return b.Kind == core.Conflict })
}

// rework takes the keys that make a new revision.
func (p *Page) rework(action keymap.Action) tea.Cmd {
	switch {
	case !p.reworkable():
		return p.env.Say("This edit has had its verdict, and cannot be changed")
	case action == keymap.Rebase:
		return p.rebase()
	case p.inRound():
		return p.env.Say("That works on the whole edit. Press " + keymap.Since.Key() + " to show it again")
	case action == keymap.Amend:
		return p.amend()
	}
	return p.leaveOut()
}

func (p *Page) rebase() tea.Cmd {
	item, desk := p.item, p.env.Desk
	if !p.conflicted() {
		return p.env.Say("There is nothing to merge: the files that this edit changes are as it found them")
	}
	p.env.Say("Merging…")
	return kit.Save(p.env, func() (*core.Item, error) { return desk.Rebase(item.ID, item.Rev) }, func(next *core.Item, err error) tea.Cmd {
		if stop, ok := errors.AsType[*core.Stop](err); ok {
			if found, ok := stop.Answer.(*core.Clashes); ok {
				p.env.Message = styled.Line{}
				return p.env.Show(item.ID+" cannot be merged", kit.PerWidth(func(width int) []styled.Line { return clashLines(found, width) }))
			}
		}
		return p.reworked(next, err)
	})
}

func (p *Page) reworked(next *core.Item, err error) tea.Cmd {
	if err != nil {
		return p.env.Fail(err)
	}
	cmd := p.Reworked(next)
	p.env.Confirm(fmt.Sprintf("Revision %d: you %s. Nothing is written until you approve it.", next.Rev, next.Reworks[len(next.Reworks)-1].What))
	return cmd
}

func clashLines(found *core.Clashes, width int) []styled.Line {
	const rows = 6
	lines := styled.Paragraphs(fmt.Sprintf("Nothing was changed. Send it back with %s, or leave these places out with %s and merge the rest.", keymap.SendBack.Key(), keymap.LeaveOut.Key()), themes.Style{}, width)
	for _, clash := range found.Clashes {
		body := styled.Paragraphs(diffview.Sentence(clash.Why), themes.Warning.Style(), width)
		for _, side := range [][2]string{{"was", clash.Base}, {"the edit has", clash.Ours}, {"the file has", clash.Theirs}} {
			if clash.Base+clash.Ours+clash.Theirs != "" {
				body = append(body, kit.Cap(kit.Quote(kit.Muted(fmt.Sprintf("%-14s", side[0])), cmp.Or(side[1], "(nothing)"), width), rows, width, "…")...)
			}
		}
		lines = append(lines, kit.Section(core.PlaceName(clash.Path, clash.Locator), body)...)
	}
	if found.Omitted > 0 {
		lines = append(lines, kit.Muted(fmt.Sprintf("… and %d more", found.Omitted)))
	}
	return lines
}

// leaveOut asks whether to drop the change under the cursor, or its whole file.
func (p *Page) leaveOut() tea.Cmd {
	f, item, desk := p.file(), p.item, p.env.Desk.AtRoot()
	anchor := f.view.Cursor()
	name, hash := f.version(anchor)
	places, choices := []string{core.Cite(name, hash, "")}, []styled.Line{styled.Plain("All of its changes to " + f.change.Path)}
	if anchor.Locator != "" && f.change.Before != "" && f.change.After != "" {
		places = slices.Insert(places, 0, core.Cite(name, hash, anchor.Locator))
		choices = slices.Insert(choices, 0, styled.Plain("The change at "+core.PlaceName(f.change.Path, anchor.Locator)))
	}
	return p.env.Pick("Leave out of "+item.ID+", as a new revision", choices, func(choice int) tea.Cmd {
		return kit.Save(p.env, func() (*core.Item, error) { return desk.Trim(item.ID, item.Rev, places[choice:choice+1]) }, p.reworked)
	})
}

// amend opens the staged text in the person's editor, and stages what they save.
func (p *Page) amend() tea.Cmd {
	change, item, desk := p.file().change, p.item, p.env.Desk.AtRoot()
	var before []byte
	return kit.Do(p.env, func() (_ string, err error) {
		if before, err = desk.StagedText(change); err != nil {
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
		return tea.ExecProcess(editorOn(draft), func(failed error) tea.Msg {
			return kit.Done(func() tea.Cmd {
				return tea.Batch(tea.EnableMouseCellMotion, kit.Save(p.env, func() (next *core.Item, err error) {
					after, err := os.ReadFile(draft)
					switch {
					case err != nil:
					case bytes.Equal(before, after):
						_ = os.RemoveAll(filepath.Dir(draft))
						return nil, cmp.Or(editorFailure(failed), errors.New("the text was not changed, so there is no new revision"))
					case failed != nil:
						err = editorFailure(failed)
					default:
						next, err = desk.Amend(item.ID, item.Rev, core.Cite(change.Path, change.After, ""), after)
					}
					if err != nil {
						return nil, errors.New(kit.Explain(err) + ". What you wrote is kept in " + draft)
					}
					_ = os.RemoveAll(filepath.Dir(draft))
					return next, nil
				}, p.reworked))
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
