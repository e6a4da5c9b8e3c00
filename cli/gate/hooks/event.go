// Package hooks is the gate as an agent client's pre- and post-tool hook.
package hooks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/cli/gate/toolcall"
	"docket/core/reply"
)

// The clients, by their words in `docket gate hook`.
const (
	Claude = "claude"
	Codex  = "codex"
	Cursor = "cursor"
	Gemini = "gemini"
)

// Clients lists those that have hooks.
func Clients() []string { return []string{Claude, Codex, Cursor, Gemini} }

// An event is what a client says of a call, before or after it.
type event struct {
	// client is the one that sent it, which need not be the one whose settings named the hook.
	client string

	Name         string          `json:"hook_event_name"`
	Session      string          `json:"session_id"`
	Conversation string          `json:"conversation_id"`
	Cursor       json.RawMessage `json:"cursor_version"`
	Dir          string          `json:"cwd"`
	Roots        []string        `json:"workspace_roots"`
	Tool         string          `json:"tool_name"`
	Input        json.RawMessage `json:"tool_input"`
	ID           string          `json:"tool_use_id"`
	Response     json.RawMessage `json:"tool_response"`
	Output       json.RawMessage `json:"tool_output"`
	Error        json.RawMessage `json:"error"`
	ErrorMessage string          `json:"error_message"`
	FailureType  string          `json:"failure_type"`
	Interrupted  bool            `json:"is_interrupt"`
	MCP          struct {
		Server string `json:"server_name"`
		Tool   string `json:"tool_name"`
	} `json:"mcp_context"`
}

type phase int

const (
	other phase = iota
	before
	after
	failed
)

// parseEvent returns as much of an event as it could read, even with an error.
func parseEvent(client string, data []byte) (*event, error) {
	e := &event{client: client}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), e)
	if e.Cursor != nil {
		e.client = Cursor
	}
	switch {
	case err != nil:
		return e, fmt.Errorf("the hook's input cannot be read: %w", err)
	case e.Name == "":
		return e, errors.New("the hook's input has no hook_event_name")
	case e.Tool == "" && e.phase() != other:
		return e, errors.New("the hook's input has no tool_name")
	}
	e.Input = unquoteObject(e.Input)
	if string(e.Input) == "null" {
		e.Input = nil
	}
	return e, nil
}

// unquoteObject returns the JSON object that a string holds, or else what it was given.
func unquoteObject(data json.RawMessage) json.RawMessage {
	var text string
	if json.Unmarshal(data, &text) == nil && strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text)) {
		return []byte(text)
	}
	return data
}

func (e *event) phase() phase {
	switch strings.ToLower(e.Name) {
	case "pretooluse", "beforetool", "":
		return before
	case "posttooluse", "aftertool":
		return after
	case "posttoolusefailure":
		return failed
	}
	return other
}

// mcpTool returns the server and the tool of an MCP call. Cursor names no server.
func (e *event) mcpTool() (server, tool string, ok bool) {
	if e.MCP.Tool != "" {
		return e.MCP.Server, e.MCP.Tool, true
	}
	if tool, ok := strings.CutPrefix(e.Tool, "MCP:"); ok {
		return "", tool, true
	}
	for _, mark := range []string{"__", "_"} {
		if rest, ok := strings.CutPrefix(e.Tool, "mcp"+mark); ok {
			server, tool, _ = strings.Cut(rest, mark)
			return server, cmp.Or(tool, e.Tool), true
		}
	}
	return "", "", false
}

// outcome returns the result of a call that succeeded, or nil. answered is false if
// the client stopped waiting, so that the call may have run all the same.
func (e *event) outcome() (result []byte, answered bool) {
	response := e.Response
	if response == nil {
		response = unquoteObject(e.Output)
	}
	var shape struct {
		toolcall.Result
		Model       json.RawMessage `json:"llmContent"`
		Error       json.RawMessage `json:"error"`
		Interrupted bool            `json:"interrupted"`
	}
	misfit := json.Unmarshal(response, &shape)
	_, _, isMCP := e.mcpTool()
	switch {
	case e.phase() == failed:
		return nil, !e.Interrupted && !toolcall.CutShort(string(e.Error)+e.ErrorMessage+e.FailureType)
	case e.client == Gemini && shape.Error != nil && string(shape.Error) != "null":
		return nil, !toolcall.CutShort(string(shape.Error))
	case !isMCP && shape.Interrupted:
		return nil, false
	case shape.IsError:
		return nil, !toolcall.CutShort(string(shape.Value()))
	case shape.Model != nil:
		return content(shape.Model), true
	case isMCP && misfit == nil && (shape.Structured != nil || slices.ContainsFunc(shape.Content, isText)):
		return shape.Value(), true
	case response == nil:
		return []byte(`""`), true
	}
	return content(response), true
}

func isText(block toolcall.Block) bool { return block.Text != nil || block.Resource != nil }

// content returns the text of a list of content blocks, or else what it was given.
func content(data []byte) []byte {
	var result toolcall.Result
	if json.Unmarshal(data, &result.Content) == nil && slices.ContainsFunc(result.Content, isText) {
		return result.Value()
	}
	return data
}

// denial is a client's answer that stops a call. A call that passes gets no answer at
// all, since "allow" would skip the client's own prompt.
func denial(client, reason string) []byte {
	text, _ := reply.Marshal(reason) // A string always encodes.
	switch client {
	case Cursor:
		first, _, _ := strings.Cut(reason, "\n")
		short, _ := reply.Marshal("Docket: " + first)
		return fmt.Appendf(nil, `{"permission":"deny","user_message":%s,"agent_message":%s}`+"\n", short, text)
	case Gemini:
		return fmt.Appendf(nil, `{"decision":"deny","reason":%s}`+"\n", text)
	}
	return fmt.Appendf(nil, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":%s}}`+"\n", text)
}
