// Package mcp serves Docket to agents over the Model Context Protocol. A caller is
// always an agent: no tool gives a verdict, and none opens a path on this machine.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"docket/core"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Instructions teach the workflow to a client's model.
const Instructions = `Docket stands between you and this project's files, rooms and tools. A person reviews what you do.
Every act names the version it saw. If that has moved, the act is kept, and the answer says what changed and lists options: each is a tool and its args.

To change files, never write them directly:
1. Find and read them with files, search, outline and read. A read gives the file's hash, and a cite for what you read.
2. stage the edit as ops, with that hash as base and the cites that your figures come from. Check the diff in the answer.
3. wait for the verdict. If it is sent back, follow the comments and stage it whole again with revises.

In rooms, room_read first, then room_send. A held draft is normal: read what arrived, then revise, send or drop it. Staying silent is a good outcome.
An answer with inbox_new means that the inbox tool has something for you.`

// maxRequest is the largest request: a tool's arguments at their limit, with room for the envelope.
const maxRequest = 17 << 20

// A Server answers for one workspace.
type Server struct {
	Version string
	// Open finds the workspace. It is called until it succeeds, so that a client
	// started before `docket init` needs no restart.
	Open func() (*core.Desk, error)
}

// A tool is one of the server's, with the call of core that it stands for.
type tool struct {
	name, about string
	readOnly    bool
	fields      []field
	run         func(ctx context.Context, desk *core.Desk, args []byte) (any, error)
}

// forAgent returns the protocol's server for one agent. Its waits end when endWaits does.
func (s Server) forAgent(endWaits context.Context, agent stored.Actor) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "docket", Version: s.Version}, &sdk.ServerOptions{
		Instructions: Instructions, Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	for _, t := range tools() {
		server.AddTool(&sdk.Tool{
			Name: t.name, Description: t.about, InputSchema: object(t.fields...),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, DestructiveHint: new(false), OpenWorldHint: new(false)},
		}, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(endWaits, cancel)()
			return s.call(ctx, agent, t, request.Params.Arguments)
		})
	}
	return server
}

func (s Server) call(ctx context.Context, agent stored.Actor, t tool, args []byte) (*sdk.CallToolResult, error) {
	if len(args) == 0 || string(args) == "null" {
		args = []byte("{}")
	}
	var scope taskArgs
	_ = json.Unmarshal(args, &scope) // The tool's own reading reports what is wrong with them.
	desk, err := s.Open()
	if err == nil {
		desk, err = desk.AtRoot().As(stored.Actor{Name: agent.Name, Task: cmp.Or(scope.Task, agent.Task), Turn: scope.Turn})
	}
	if err == nil {
		args, err = t.validate(args)
	}
	var answer any
	if err == nil {
		answer, err = t.run(ctx, desk, args)
	}
	if desk != nil {
		err = desk.Release(&answer, err)
	}
	failed := err != nil
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		spellStop(stopped, scope.Task)
		// A wait that ran out of time is no refusal.
		answer, failed = stopped, stopped.Outcome != stop.OutcomeWaiting
	} else if failed {
		answer = stop.FailureOf(err, spellTerm)
	}
	data, err := reply.Marshal(answer)
	if err != nil {
		return nil, err
	}
	if desk != nil && t.name != "inbox" {
		if count, _ := desk.NewInInbox(); count > 0 {
			data = fmt.Appendf(data[:len(data)-1], `,"inbox_new":%d}`, count)
		}
	}
	// Clients differ in which of the two they show their model, so each is whole.
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(data)}}, StructuredContent: json.RawMessage(data), IsError: failed}, nil
}
