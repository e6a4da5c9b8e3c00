package mcp

import (
	"cmp"
	"encoding/json"

	"docket/core/reply"
	"docket/core/stop"
)

// callInput is the arguments of the tool call that takes an action.
type callInput struct {
	Action string          `json:"action,omitempty"`
	ID     string          `json:"id,omitempty"`
	Rev    int             `json:"rev,omitempty"`
	Text   string          `json:"text,omitempty"`
	Place  string          `json:"place,omitempty"`
	Room   string          `json:"room,omitempty"`
	Since  *int            `json:"since,omitempty"`
	Thread int             `json:"thread,omitempty"`
	Wait   int             `json:"wait,omitempty"`
	Kind   string          `json:"kind,omitempty"`
	Cursor string          `json:"cursor,omitempty"`
	All    bool            `json:"all,omitempty"`
	Show   string          `json:"show,omitempty"`
	Ack    []string        `json:"ack,omitempty"`
	Tool   string          `json:"tool,omitempty"`
	Args   json.RawMessage `json:"args,omitempty"`
	Task   string          `json:"task,omitempty"`
}

// callFor returns the tool that takes an action, with its arguments, or "" if no tool does.
func callFor(a stop.Action, task string) (tool string, input json.RawMessage) {
	in := callInput{
		ID: a.ID, Rev: a.Rev, Text: a.Text, Place: a.Place, Room: a.Room, Since: a.Since, Thread: a.Thread,
		Kind: a.Kind, Cursor: a.Cursor, All: a.All, Ack: a.IDs, Tool: a.Tool, Args: a.Args, Task: task,
	}
	if a.Wait > 0 {
		in.Wait = max(1, int(a.Wait.Seconds()))
	}
	if a.Do == stop.ShowInbox {
		in.Show, in.ID = a.ID, ""
	}
	in.Action = map[stop.Verb]string{stop.ReviseDraft: "revise", stop.SendDraft: "send", stop.DropDraft: "drop", stop.ForceDraft: "force"}[a.Do]
	if in.Action != "" {
		tool = "draft"
	}
	input, _ = reply.Marshal(in) // Args is JSON that the gate has read.
	return cmp.Or(tool, map[stop.Verb]string{
		stop.Files: "files", stop.Read: "read", stop.Show: "show", stop.Diff: "show", stop.Wait: "wait", stop.Withdraw: "withdraw", stop.Reapply: "reapply",
		stop.ReadRoom: "room_read", stop.Inbox: "inbox", stop.ShowInbox: "inbox", stop.AckInbox: "inbox",
		stop.ShowLedger: "ledger", stop.CheckCall: "gate_check",
	}[a.Do]), input
}

// spellStop words a Stop for an agent that has only tools, and leaves out the options that no tool can take.
func spellStop(s *stop.Stop, task string) {
	s.SpellAdvice(spellTerm)
	calls := []stop.Option{}
	for _, option := range s.Options {
		option.Tool, option.Input = callFor(option.Action, task)
		if option.Tool != "" {
			calls = append(calls, option)
		}
	}
	s.Options = calls
}

// spellTerm words an action or an argument within a sentence.
func spellTerm(term stop.Term) string {
	switch t := term.(type) {
	case stop.Argument:
		return string(t)
	case stop.Action:
		tool, input := callFor(t, "")
		if tool == "" || string(input) == "{}" {
			return tool
		}
		return tool + " " + string(input)
	}
	return ""
}
