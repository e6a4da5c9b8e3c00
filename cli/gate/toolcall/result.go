// Package toolcall has what the proxy and the hooks share: what a tool's result is to
// the ledger, and what an agent is told of a call that did not run.
package toolcall

import (
	"encoding/json"
	"strings"
)

// A Result is the result of an MCP tool.
type Result struct {
	Content    []Block         `json:"content"`
	Structured json.RawMessage `json:"structuredContent"`
	IsError    bool            `json:"isError"`
}

// A Block is a piece of a result's content.
type Block struct {
	Text     *string `json:"text"`
	Resource *Block  `json:"resource"`
}

// Value returns the JSON that a policy knows as result: the structured content if there
// is any, and else the text. Several texts that are each a JSON object are a list.
func (r Result) Value() []byte {
	var texts []string
	objects := true
	for _, block := range r.Content {
		if block.Resource != nil {
			block = *block.Resource
		}
		if block.Text != nil {
			texts = append(texts, *block.Text)
			objects = objects && len(r.Content) > 1 && fields([]byte(*block.Text)) != nil
		}
	}
	text := strings.Join(texts, "\n")
	switch {
	case len(r.Structured) > 0 && string(r.Structured) != "null":
		return unwrap(r.Structured, text)
	case objects && len(texts) > 1:
		return []byte("[" + strings.Join(texts, ",") + "]")
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}

// unwrap takes off the object that servers' libraries put round a result which is not
// one, so that a policy holds whether or not its server gives structured content.
func unwrap(structured []byte, text string) []byte {
	wrapper := fields(structured)
	if len(wrapper) != 1 {
		return structured
	}
	if inner := wrapper["result"]; inner != nil && fields([]byte(text))["result"] == nil {
		return inner
	}
	var same string
	if json.Unmarshal(wrapper["content"], &same) == nil && same == text {
		return wrapper["content"]
	}
	return structured
}

// fields returns those of a JSON object, or nil.
func fields(data []byte) (object map[string]json.RawMessage) {
	if json.Unmarshal(data, &object) != nil {
		return nil
	}
	return object
}
