package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"docket/core"
	"docket/core/reply"
	"docket/core/stop"
)

// Takes reports whether the server has a tool of that name, which takes those arguments.
// It tells Docket's calls from another server's where a client names no server.
func Takes(name string, args []byte) bool {
	all := tools()
	at := slices.IndexFunc(all, func(t tool) bool { return t.name == name })
	var given map[string]json.RawMessage
	if at < 0 || len(args) > 0 && json.Unmarshal(args, &given) != nil {
		return false
	}
	// Every tool takes a task, and an option may carry one.
	for known := range object(append(all[at].fields, taskField())...).Properties {
		delete(given, known)
	}
	return len(given) == 0
}

// validate checks that a call has the arguments that a tool requires. It respells a whole
// number that came as 2.0 or "2", as models and some clients write them.
func (t tool) validate(raw []byte) ([]byte, error) {
	var args map[string]json.RawMessage
	if json.Unmarshal(raw, &args) != nil {
		return nil, schemaError("they must be a JSON object")
	}
	var names, missing []string
	respelled := false
	for _, f := range t.fields {
		name, required := strings.CutSuffix(f.name, "!")
		value, given := args[name]
		names = append(names, name)
		if required && !given {
			missing = append(missing, name)
		}
		if given && f.Type == "integer" && bytes.ContainsAny(value, `".`) {
			if whole := regexp.MustCompile(`^"?(-?(?:0|[1-9]\d*))(?:\.0+)?"?$`).FindSubmatch(value); whole != nil {
				args[name], respelled = whole[1], true
			}
		}
	}
	if len(missing) > 0 {
		return nil, schemaError(fmt.Sprintf("give %s. The arguments of %s are: %s", strings.Join(missing, " and "), t.name, strings.Join(names, ", ")))
	} else if respelled {
		return reply.Marshal(args)
	}
	return raw, nil
}

// withArgs decodes a tool's arguments into a struct, strictly.
func withArgs[Args any](run func(context.Context, *core.Desk, Args) (any, error)) func(context.Context, *core.Desk, []byte) (any, error) {
	return func(ctx context.Context, desk *core.Desk, raw []byte) (any, error) {
		var args Args
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&args)
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			// The path to the field has the names of Go's structs in it.
			name := mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:]
			return nil, schemaError(strings.ToLower(name) + " cannot be a JSON " + mistyped.Value)
		} else if err != nil {
			return nil, schemaError(strings.TrimPrefix(err.Error(), "json: "))
		}
		return run(ctx, desk, args)
	}
}

func schemaError(why string) error {
	return stop.Errorf(stop.CodeUsage, "the arguments do not fit the tool's schema: %s", why)
}
