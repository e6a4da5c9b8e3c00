package kit

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"docket/core/stop"
	"docket/diffview"
	"docket/keymap"
)

// ErrorText words an error for the reviewer.
func ErrorText(err error) string {
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		return Sentence(stopped.Reason)
	}
	return Sentence(err.Error())
}

// Sentence gives a text a capital letter, unless it opens with an id or a file's name.
func Sentence(text string) string {
	if len(text) > 1 && (text[1] >= 'a' && text[1] <= 'z' || text[1] == ' ') && !startsWithName(text) {
		return diffview.Sentence(text)
	}
	return text
}

// startsWithName reports whether a text opens with a file's name, whose letter case is not ours to change.
func startsWithName(text string) bool {
	for _, r := range text {
		switch r {
		case ' ':
			return false
		case '.', '/', '_', '-':
			return true
		}
	}
	return false
}

// EdgeMessage says why a move went nowhere.
func EdgeMessage(action keymap.Action) string {
	switch action {
	case keymap.Up, keymap.HalfPageUp, keymap.Top:
		return "This is the top"
	case keymap.Left, keymap.Right:
		return "There is nothing further that way"
	case keymap.PrevChange:
		return "This is the first change"
	case keymap.NextChange:
		return "This is the last change"
	case keymap.PrevSection, keymap.PrevFile:
		return "There is no earlier sheet, slide or file"
	case keymap.NextSection, keymap.NextFile:
		return "There is no later sheet, slide or file"
	}
	return "This is the end"
}

// OneLine returns the start of a text on one line, at a cost that does not follow its length.
func OneLine(text string) string {
	const most = 600
	if len(text) > most {
		end := most
		for end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end] + "…"
	}
	return strings.NewReplacer("\r\n", " ↵ ", "\n", " ↵ ", "\t", " ").Replace(text)
}

// Age says how long ago something was, as "now", "5m", "3h" or "2d".
func Age(now, then time.Time) string {
	const day = 24 * time.Hour
	switch age := now.Sub(then); {
	case age < time.Minute:
		return "now"
	case age < time.Hour:
		return fmt.Sprintf("%dm", age/time.Minute)
	case age < day:
		return fmt.Sprintf("%dh", age/time.Hour)
	default:
		return fmt.Sprintf("%dd", age/day)
	}
}

// Ago is Age as it reads in a sentence.
func Ago(now, then time.Time) string {
	if age := Age(now, then); age != "now" {
		return age + " ago"
	}
	return "just now"
}

// Times returns "once", "twice" or "3 times".
func Times(n int) string {
	if word, ok := map[int]string{1: "once", 2: "twice"}[n]; ok {
		return word
	}
	return fmt.Sprint(n, " times")
}
