package mcp

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"docket/core/reply"
	"docket/core/stop"
)

// A form says which tool a command stands for, and what its words are called there.
type form struct {
	command, tool string
	// words name the positional arguments. The last takes all that are left if it ends in "...".
	words []string
}

func forms() []form {
	return []form{
		{"files", "files", []string{"glob"}}, {"read", "read", []string{"place"}},
		{"show", "show", []string{"id"}}, {"diff", "show", []string{"id"}}, {"wait", "wait", []string{"id"}}, {"withdraw", "withdraw", []string{"id"}},
		{"room read", "room_read", []string{"room"}}, {"draft", "draft", []string{"action", "id", "text"}},
		{"inbox show", "inbox", []string{"show"}}, {"inbox ack", "inbox", []string{"ack..."}}, {"inbox", "inbox", nil},
		{"ledger show", "ledger", nil}, {"gate check", "gate_check", []string{"tool"}},
	}
}

// asCalls spells options as tool calls, and leaves out any that no tool can take.
func asCalls(options []stop.Option, task string) []stop.Option {
	calls := []stop.Option{}
	for _, option := range options {
		for _, f := range forms() {
			if command := strings.Fields(f.command); len(option.Args) >= len(command) && slices.Equal(option.Args[:len(command)], command) {
				option.Tool, option.Input = f.tool, f.arguments(option.Args[len(command):])
				if task != "" {
					option.Input["task"] = encode(task)
				}
				option.About = inToolWords(option.About)
				calls = append(calls, option)
				break
			}
		}
	}
	return calls
}

// inToolWords rewords advice that names commands and flags, for an agent that has only tools.
func inToolWords(advice string) string {
	return strings.NewReplacer(
		"`docket read`", "read", "`docket files`", "files", "`docket inbox --all`", "inbox, with all,", "docket draft revise", "draft, action revise:",
		". `docket list --all` shows every item", "", ", with -m", "",
		" --put", " put", " --set", " set", " --delete", " delete", " --move", " move", " --revises", " revises", "--seen ", "seen ", "--since ", "since ",
	).Replace(advice)
}

func (f form) arguments(words []string) map[string]json.RawMessage {
	args := map[string]json.RawMessage{}
	var positional []string
	for i := 0; i < len(words); i++ {
		switch name, isFlag := strings.CutPrefix(words[i], "--"); {
		case isFlag && name == "":
			positional, i = append(positional, words[i+1:]...), len(words)
		case isFlag:
			i++
			args[name] = flagValue(name, words[i])
		default:
			positional = append(positional, words[i])
		}
	}
	for i, name := range f.words[:min(len(f.words), len(positional))] {
		if name, rest := strings.CutSuffix(name, "..."); rest {
			args[name] = encode(positional[i:])
		} else {
			args[name] = encode(positional[i])
		}
	}
	return args
}

func flagValue(name, value string) json.RawMessage {
	switch name {
	case "args", "rev", "since", "thread":
		return []byte(value)
	case "wait":
		length, _ := time.ParseDuration(value)
		return []byte(strconv.Itoa(max(1, int(length.Seconds()))))
	}
	return encode(value)
}

func encode[T string | []string](value T) json.RawMessage {
	data, _ := reply.Marshal(value) // Strings always encode.
	return data
}
