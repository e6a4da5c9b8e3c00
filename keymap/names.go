package keymap

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Label is a key, by Bubble Tea's name, as people write it.
func Label(key string) string {
	if i := slices.Index([]string{"up", "down", "left", "right"}, key); i >= 0 && !current().ascii {
		return []string{"↑", "↓", "←", "→"}[i]
	}
	if utf8.RuneCountInString(key) == 1 {
		return key
	}
	words := strings.Split(strings.NewReplacer("pgup", "PgUp", "pgdown", "PgDn").Replace(key), "+")
	for i, word := range words {
		if len(word) > 1 {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "+")
}

// ParseKey reads a key as people write it, and returns Bubble Tea's name for it.
func ParseKey(text string) (string, error) {
	name := strings.NewReplacer(
		"↑", "up", "↓", "down", "←", "left", "→", "right", "pageup", "pgup", "pagedown", "pgdown", "pgdn", "pgdown",
		"escape", "esc", "return", "enter", "control+", "ctrl+", "control-", "ctrl+", "ctrl-", "ctrl+", "shift-", "shift+",
	).Replace(strings.ToLower(keyName(text)))
	first, size := utf8.DecodeRuneInString(text)
	shifted, isShifted := strings.CutPrefix(name, "shift+")
	switch same := map[string]string{"ctrl+i": "Tab", "ctrl+m": "Enter", "ctrl+[": "Esc"}[name]; {
	case same != "":
		return "", fmt.Errorf("a terminal sends %q as %s", text, same)
	case slices.Contains(namedKeys(), name):
		return name, nil
	case size == len(text) && size > 0 && unicode.IsPrint(first):
		return text, nil
	case isShifted && len(shifted) == 1 && unicode.IsLetter(rune(shifted[0])):
		return strings.ToUpper(shifted), nil
	case strings.HasPrefix(name, "alt") || strings.HasPrefix(name, "cmd") || strings.HasPrefix(name, "meta"):
		return "", errors.New("keys with Alt or Cmd cannot be used, since terminals differ on them")
	}
	return "", fmt.Errorf(`%q is not a key. Write one character, or a name such as "space", "f2" or "ctrl+a"`, text)
}

func namedKeys() []string {
	names := strings.Fields("space tab shift+tab enter esc backspace delete insert pgup pgdown ctrl+pgup ctrl+pgdown")
	for _, key := range strings.Fields("up down left right home end") {
		names = append(names, key, "ctrl+"+key, "shift+"+key, "ctrl+shift+"+key)
	}
	for _, letter := range `abcdefghijklmnopqrstuvwxyz@\]^_` {
		names = append(names, "ctrl+"+string(letter))
	}
	for n := 1; n <= 20; n++ {
		names = append(names, "f"+strconv.Itoa(n))
	}
	return names
}
