package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"docket/core/item"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/tui/kit"
	"docket/tui/settings"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	// groupDelay lets a burst of arrivals share one notice, and a draft that its agent sends again at once cause none.
	groupDelay = time.Second
	// minInterval is the least time between two notices.
	minInterval = 15 * time.Second
)

// A notifier tells the reviewer, who may be in another window, what has come to wait.
type notifier struct {
	env      *kit.Env
	terminal Terminal
	// since is when the screen opened, and known has the revision of each item in the queue.
	since    time.Time
	known    map[string]int
	pending  []*item.Item
	lastSent time.Time
	// scheduled is set while a notice is on its way, and desktopFailed once the desktop has refused one.
	scheduled, desktopFailed bool
}

// queueLoaded is given the queue each time that it is loaded.
func (n *notifier) queueLoaded(items []*item.Item) tea.Cmd {
	before, pending := n.known, map[string]bool{}
	for _, it := range n.pending {
		pending[it.ID] = true
	}
	n.known, n.pending = make(map[string]int, len(items)), nil
	for _, it := range items {
		n.known[it.ID] = it.Rev
		if it.Status.Waiting() && (pending[it.ID] || it.Rev != before[it.ID] && it.Updated.After(n.since) && !n.byReviewer(it)) {
			n.pending = append(n.pending, it)
		}
	}
	if len(n.pending) == 0 || n.scheduled || n.terminal.Settings.Notify == settings.Off {
		return nil
	}
	n.scheduled = true
	return kit.After(max(groupDelay, minInterval-time.Since(n.lastSent)), n.notify)
}

// byReviewer reports whether it was the reviewer who revised an item, or brought it back.
func (n *notifier) byReviewer(it *item.Item) bool {
	me := n.env.Desk.Actor().Name
	if v := it.Verdict; v != nil && v.Status == stored.Undone && v.Rev == it.Rev {
		return v.By == me
	}
	if it.Call != nil {
		return it.Asked != nil
	}
	return it.Edit != nil && slices.ContainsFunc(it.Reworks, func(r stored.Rework) bool { return r.Rev == it.Rev && r.By == me })
}

func (n *notifier) notify() tea.Cmd {
	items, method := n.pending, cmp.Or(n.terminal.Settings.Notify, settings.Bell)
	if n.pending, n.scheduled = nil, false; len(items) == 0 {
		return nil
	}
	n.lastSent = time.Now()
	bell := n.terminal.write("\a")
	switch {
	case method == settings.Bell || n.desktopFailed:
		return bell
	case method == settings.Both:
		return tea.Batch(bell, n.onDesktop(noticeOf(items), nil))
	}
	return n.onDesktop(noticeOf(items), bell)
}

// noticeOf is one short line with no control character in it.
func noticeOf(items []*item.Item) string {
	const longest = 120
	text := fmt.Sprintf("%s from %s: %s", items[0].ID, items[0].Agent, kit.OneLine(items[0].Summary))
	if len(items) > 1 {
		text = fmt.Sprintf("%d items wait for you. %s", len(items), text)
	}
	return styled.Plain(text).Truncate(longest).String()
}

// onDesktop shows a notice, or else says why it cannot and does what is given instead.
func (n *notifier) onDesktop(text string, instead tea.Cmd) tea.Cmd {
	title, environ := "Docket: "+styled.Safe(filepath.Base(n.env.Desk.Root())), n.terminal.Environ
	if sequence := noticeSequence(environ, title+": "+text); sequence != "" {
		return n.terminal.write(sequence)
	}
	return func() tea.Msg {
		const timeout = 20 * time.Second
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		words := noticeCommand(runtime.GOOS, title, text)
		command := exec.CommandContext(ctx, words[0], words[1:]...)
		command.Env = append(slices.Clone(environ), "DOCKET_TITLE="+title, "DOCKET_NOTICE="+text)
		err := command.Run()
		if err == nil {
			return nil
		}
		return kit.Done(func() tea.Cmd {
			why := words[0] + " failed (" + err.Error() + ")"
			if n.desktopFailed = true; errors.Is(err, exec.ErrNotFound) {
				why = words[0] + " is not installed"
			}
			n.env.Warn("No desktop notice can be shown: " + why + ". The bell rings instead.")
			return instead
		})
	}
}

// noticeSequence asks a terminal that is known to show notices for one, which works
// over SSH too. It is "" for any other.
func noticeSequence(environ []string, text string) string {
	shows := func(entry string) bool {
		return slices.Contains([]string{"TERM=xterm-kitty", "TERM=xterm-ghostty", "TERM=foot", "TERM_PROGRAM=iTerm.app", "TERM_PROGRAM=WezTerm"}, entry)
	}
	multiplexed := func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return value != "" && (name == "TMUX" || name == "STY")
	}
	if !slices.ContainsFunc(environ, shows) || slices.ContainsFunc(environ, multiplexed) {
		return ""
	}
	return "\x1b]9;" + text + "\x1b\\"
}

// noticeCommand never puts the text in a script: it is an argument, or else is read from the environment.
func noticeCommand(system, title, text string) []string {
	switch system {
	case "darwin":
		return []string{"osascript", "-e", "on run words_", "-e", "display notification (item 2 of words_) with title (item 1 of words_)", "-e", "end run", title, text}
	case "windows":
		return []string{"powershell", "-NoProfile", "-NonInteractive", "-Command", "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; " +
			"$n = New-Object System.Windows.Forms.NotifyIcon; $n.Icon = [System.Drawing.SystemIcons]::Information; $n.Visible = $true; " +
			"$n.ShowBalloonTip(6000, $env:DOCKET_TITLE, $env:DOCKET_NOTICE, 'Info'); Start-Sleep 7; $n.Dispose()"}
	}
	// The body is markup, and notify-send reads backslash escapes in it.
	return []string{"notify-send", "--app-name=Docket", "--", title, strings.ReplaceAll(html.EscapeString(text), `\`, `\\`)}
}
