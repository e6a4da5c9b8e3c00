package stop

import "encoding/json"

// An Option is a next step that can be taken as it stands.
type Option struct {
	Name string `json:"name"`
	// Command is Args as a shell command, set by the front end that knows how it was called.
	Command string `json:"command,omitempty"`
	// Tool and Input are the same step over MCP.
	Tool  string                     `json:"tool,omitempty"`
	Input map[string]json.RawMessage `json:"args,omitzero"`
	About string                     `json:"about"`
	// Args are the arguments of the docket command that takes the step.
	Args []string `json:"-"`
}

func NewOption(name, about string, args ...string) Option {
	return Option{Name: name, About: about, Args: args}
}
