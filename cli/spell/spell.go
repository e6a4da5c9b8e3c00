// Package spell words core's actions and arguments for the command line.
package spell

import (
	"slices"
	"strconv"
	"strings"

	"docket/core/stop"
)

// Words returns the arguments of the docket command that takes an action.
func Words(a stop.Action) []string {
	var flags, values []string
	flag := func(name, value string) {
		if value != "" {
			flags = append(flags, name, value)
		}
	}
	// A command's own subject is positional, and the same thing is a flag elsewhere.
	subject := func(verb stop.Verb, name, value string) {
		if a.Do == verb {
			values = append(values, value)
		} else {
			flag(name, value)
		}
	}
	values = append([]string{a.ID}, a.IDs...)
	flag("--rev", count(a.Rev))
	flag("--saw", a.Saw)
	flag("--seen", version(a.Seen))
	flag("--override", a.Override)
	flag("-m", a.Note)
	subject(stop.Read, "--drop", a.Place)
	if a.Wait > 0 {
		flag("--wait", a.Wait.String())
	}
	flag("--kind", a.Kind)
	subject(stop.ReadRoom, "--room", a.Room)
	flag("--since", version(a.Since))
	flag("--thread", count(a.Thread))
	flag("--cursor", a.Cursor)
	flag("--args", string(a.Args))
	if a.All {
		flags = append(flags, "--all")
	}
	values = slices.DeleteFunc(append(values, a.Text, a.Tool), func(value string) bool { return value == "" })

	words := strings.Fields(string(a.Do))
	if dashed := slices.IndexFunc(values, func(value string) bool { return strings.HasPrefix(value, "-") }); dashed >= 0 {
		return slices.Concat(words, values[:dashed], flags, []string{"--"}, values[dashed:])
	}
	return slices.Concat(words, values, flags)
}

func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func version(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

// Term words an action or an argument within a sentence.
func Term(term stop.Term) string {
	switch t := term.(type) {
	case stop.Action:
		return "`" + Command(append([]string{"docket"}, Words(t)...)) + "`"
	case stop.Argument:
		if t == "summary" {
			return "-m"
		}
		return "--" + string(t)
	}
	return ""
}

// Command joins words for a POSIX shell, so that each stays one word and none is run.
func Command(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Quote makes a text one word for a POSIX shell.
func Quote(word string) string {
	plain := func(r rune) bool {
		return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune("-_./:@%+,", r)
	}
	if word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !plain(r) }) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
