package clients

import "strings"

// Hooks says where a client keeps its tool hooks, and how it wants them written.
type Hooks struct {
	// File starts at the project's root. It is empty for a client that has no hooks.
	File string
	// Events begins with the one before a call.
	Events []string
	// Next is what the person does after the setup, if anything.
	Next string

	// timeout is in the client's own unit, and well over the hook's own deadline.
	timeout int
	// flat is set if hooks are not in groups with a matcher, and the file has a version.
	flat bool
	// onFailure makes the client block a call when the hook cannot be run.
	onFailure string
}

// Hooks returns the client's.
func (c Client) Hooks() Hooks {
	switch c.Name {
	case "claude":
		return Hooks{File: ".claude/settings.json", Events: []string{"PreToolUse", "PostToolUse", "PostToolUseFailure"}, timeout: 60, onFailure: "block"}
	case "codex":
		return Hooks{File: ".codex/hooks.json", Events: []string{"PreToolUse", "PostToolUse"}, timeout: 60, Next: "Codex skips new hooks until you trust them in /hooks."}
	case "cursor":
		return Hooks{File: ".cursor/hooks.json", Events: []string{"preToolUse", "postToolUse", "postToolUseFailure"}, timeout: 60, flat: true}
	case "gemini":
		return Hooks{File: c.File, Events: []string{"BeforeTool", "AfterTool"}, timeout: 60_000}
	}
	return Hooks{}
}

type hook struct {
	Type      string `json:"type,omitempty"`
	Command   string `json:"command"`
	Timeout   int    `json:"timeout"`
	OnFailure string `json:"onFailure,omitempty"`
}

type hookGroup struct {
	Matcher string `json:"matcher"`
	Hooks   []hook `json:"hooks"`
}

// RefuseWrites is the flag with which a hook refuses its client's own edits.
const RefuseWrites = "--refuse-writes"

// hookWords are in the command of each hook of Docket's, whatever its program and flags.
const hookWords = " gate hook "

// Add returns the client's settings with a command as the hook of each event. Where
// Docket has one already, that stays, with the flag, or for "" with none.
func (h Hooks) Add(settings []byte, command, flag string) (_ []byte, err error) {
	for i, event := range h.Events {
		path, found := []string{"hooks", event}, false
		if settings, err = editTexts(settings, path, func(text string) string {
			at := strings.Index(text, hookWords)
			found = found || at >= 0
			if at >= 0 && flag == "" {
				return strings.Replace(text, " "+RefuseWrites, "", 1)
			}
			if at < 0 || strings.Contains(text, flag) {
				return text
			}
			// Right after the words, it is clear of whatever the shell does next.
			at += len(hookWords)
			client, _, _ := strings.Cut(text[at:], " ")
			return text[:at] + client + " " + flag + text[at+len(client):]
		}); err != nil {
			return nil, err
		}
		entry := hook{Command: strings.TrimSpace(command + " " + flag), Timeout: h.timeout}
		if i == 0 {
			entry.OnFailure = h.onFailure
		}
		switch {
		case found:
		case h.flat:
			settings, err = appendJSON(settings, path, entry)
		default:
			entry.Type = "command"
			settings, err = appendJSON(settings, path, hookGroup{"*", []hook{entry}})
		}
		if err != nil {
			return nil, err
		}
	}
	if h.flat {
		return AddJSON(settings, []string{"version"}, 1)
	}
	return settings, nil
}
