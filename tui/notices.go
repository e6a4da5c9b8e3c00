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
	// settle lets a burst of arrivals be told as one, and a draft that its agent sends again at once pass untold.
	settle = time.Second
	// hush is the least time between two notices.
	hush = 15 * time.Second
)

// A herald tells the reviewer, who may be in another window, what has come to wait.
type herald struct {
	env      *kit.Env
	terminal Terminal
	// since is when the screen opened, and known has the revision of each item in the queue.
	since  time.Time
	known  map[string]int
	untold []*item.Item
	told   time.Time
	// waiting is set while a notice is on its way, and broken once the desktop has refused one.
	waiting, broken bool
}

// take is given the queue each time that it is loaded.
func (h *herald) take(items []*item.Item) tea.Cmd {
	before, untold := h.known, map[string]bool{}
	for _, item := range h.untold {
		untold[item.ID] = true
	}
	h.known, h.untold = make(map[string]int, len(items)), nil
	for _, item := range items {
		h.known[item.ID] = item.Rev
		if item.Status.Waiting() && (untold[item.ID] || item.Rev != before[item.ID] && item.Updated.After(h.since) && !h.ownDoing(item)) {
			h.untold = append(h.untold, item)
		}
	}
	if len(h.untold) == 0 || h.waiting || h.terminal.Settings.Notify == settings.Off {
		return nil
	}
	h.waiting = true
	return tea.Tick(max(settle, hush-time.Since(h.told)), func(time.Time) tea.Msg { return kit.Done(h.tell) })
}

// ownDoing reports whether it was the reviewer who revised an item, or brought it back.
func (h *herald) ownDoing(item *item.Item) bool {
	me := h.env.Desk.Actor().Name
	if v := item.Verdict; v != nil && v.Status == stored.Undone && v.Rev == item.Rev {
		return v.By == me
	}
	if item.Call != nil {
		return item.Asked != nil
	}
	return item.Edit != nil && slices.ContainsFunc(item.Reworks, func(r stored.Rework) bool { return r.Rev == item.Rev && r.By == me })
}

func (h *herald) tell() tea.Cmd {
	items, way := h.untold, cmp.Or(h.terminal.Settings.Notify, settings.Bell)
	if h.untold, h.waiting = nil, false; len(items) == 0 {
		return nil
	}
	h.told = time.Now()
	bell := h.terminal.write("\a")
	switch {
	case way == settings.Bell || h.broken:
		return bell
	case way == settings.Both:
		return tea.Batch(bell, h.onDesktop(noticeOf(items), nil))
	}
	return h.onDesktop(noticeOf(items), bell)
}

// noticeOf is one short line with no control character in it.
func noticeOf(items []*item.Item) string {
	const longest = 120
	text := fmt.Sprintf("%s from %s: %s", items[0].ID, items[0].Agent, kit.Brief(items[0].Summary))
	if len(items) > 1 {
		text = fmt.Sprintf("%d items wait for you. %s", len(items), text)
	}
	return styled.Plain(text).Truncate(longest).String()
}

// onDesktop shows a notice, or else says why it cannot and does what is given instead.
func (h *herald) onDesktop(text string, instead tea.Cmd) tea.Cmd {
	title, environ := "Docket: "+styled.Safe(filepath.Base(h.env.Desk.Root())), h.terminal.Environ
	if sequence := noticeSequence(environ, title+": "+text); sequence != "" {
		return h.terminal.write(sequence)
	}
	return func() tea.Msg {
		const patience = 20 * time.Second
		ctx, cancel := context.WithTimeout(context.Background(), patience)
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
			if h.broken = true; errors.Is(err, exec.ErrNotFound) {
				why = words[0] + " is not installed"
			}
			h.env.Warn("No desktop notice can be shown: " + why + ". The bell rings instead.")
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
	relayed := func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return value != "" && (name == "TMUX" || name == "STY")
	}
	if !slices.ContainsFunc(environ, shows) || slices.ContainsFunc(environ, relayed) {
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
