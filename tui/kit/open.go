package kit

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// OpenOutside opens a read-only copy of a version in its own application. With
// several versions, it asks which.
func (e *Env) OpenOutside(versions ...Source) tea.Cmd {
	if len(versions) > 1 {
		commands := make([]Command, len(versions))
		for i, v := range versions {
			commands[i] = Command{Name: fmt.Sprintf("%s %s  @%s", v.Path, v.Label, v.Hash.Short()), Run: func() tea.Cmd { return e.OpenOutside(v) }}
		}
		return e.Choose("Open a read-only copy in its own application", commands)
	}
	v, desk := versions[0], e.Desk
	e.Say("Opening a copy of " + v.Path + "…")
	return Do(e, func() (string, error) {
		copied, err := desk.Files.ViewingCopy(v.Path, v.Hash, v.Label)
		if err != nil {
			return "", err
		}
		if err := launch(copied); err != nil {
			return "", fmt.Errorf("nothing opened: %w. The copy is %s", err, copied)
		}
		return copied, nil
	}, func(copied string, err error) tea.Cmd {
		if err != nil {
			return e.Fail(err)
		}
		how := ""
		if !strings.EqualFold(filepath.Ext(copied), filepath.Ext(v.Path)) && filepath.Ext(copied) == ".txt" {
			how = ", as plain text"
		}
		return e.Confirm(fmt.Sprintf("Opened a read-only copy of %s %s%s. What you do to it changes nothing here.", v.Path, v.Label, how))
	})
}

// opener returns the system's own way to open a file.
func opener(file string) *exec.Cmd {
	words := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if words == nil {
		words = []string{"xdg-open"}
		if _, err := exec.LookPath("wslview"); err == nil && os.Getenv("WSL_DISTRO_NAME") != "" {
			words = []string{"wslview"}
		}
	}
	return exec.Command(words[0], append(words[1:], file)...) //nolint:noctx // The application outlives the screen.
}

// launch waits only for an early failure: some openers last as long as the application.
func launch(file string) error {
	const timeout = 2 * time.Second
	command := opener(file)
	command.Dir = filepath.Dir(file)
	detach(command)
	if err := command.Start(); errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s, which opens files, is not installed", command.Args[0])
	} else if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s found no application for it, or no desktop (%w)", command.Args[0], err)
		}
	case <-time.After(timeout):
	}
	return nil
}
