package hooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"docket/cli/gate/toolcall"
	"docket/cli/mcp"
	"docket/core"
	"docket/core/config"
	"docket/core/gate"
	"docket/core/stop"
	"docket/core/stored"
)

const (
	// maxInput is well over the limits on a call's arguments and its result.
	maxInput = 64 << 20
	// Slack is how long a hook may take, beyond its wait for a person. A client lets the
	// call go on when a hook runs out of time, so the hook has to deny first.
	Slack = 10 * time.Second
	// ownServer is what `docket setup` calls Docket's MCP server.
	ownServer = "docket"
)

// A Hook answers one event of a client.
type Hook struct {
	Client string
	// Options name the workspace, the agent and the task. Each that is empty comes from the event.
	Options core.Options
	// Project is the project's root, if the client's environment has it.
	Project string
	// RefuseWrites turns the client's own writes to the workspace into a refusal that says how to stage.
	RefuseWrites bool
	// Hold is how long a call that asks for a person waits for the verdict.
	Hold time.Duration
	// Command spells a docket command for an agent.
	Command func(agent string, args ...string) string
}

// Answer reads an event, and returns what to print: a denial, or nothing. Before a call,
// whatever goes wrong is a denial. After one, it is the error.
func (h Hook) Answer(ctx context.Context, in io.Reader) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, h.Hold+Slack)
	defer cancel()
	parsed, ended := make(chan *event, 1), make(chan error, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				ended <- fmt.Errorf("the hook failed: %v", r)
			}
		}()
		data, readErr := io.ReadAll(io.LimitReader(in, maxInput+1))
		if len(data) > maxInput {
			data, readErr = nil, errors.New("the hook's input is over the limit of 64 MiB")
		}
		e, err := parseEvent(h.Client, data)
		parsed <- e
		if err = cmp.Or(readErr, err); err == nil && e.phase() != other {
			err = h.handle(ctx, e)
		}
		ended <- err
	}()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
		err = fmt.Errorf("the hook did not end within %s", h.Hold+Slack)
	}
	e := &event{client: h.Client}
	select {
	case e = <-parsed:
	default:
	}
	if err == nil || e.phase() != before {
		return nil, err
	}
	return denial(e.client, toolcall.Refusal(err, func(args ...string) string { return h.Command(h.actor(e).Name, args...) })), nil
}

// actor is the client, with a task for each of its sessions.
func (h Hook) actor(e *event) stored.Actor {
	actor := stored.Actor{Name: cmp.Or(h.Options.Actor.Name, e.client), Task: h.Options.Actor.Task}
	if session := cmp.Or(e.Conversation, e.Session); actor.Task == "" && session != "" {
		actor.Task = gate.SessionTask(actor.Name, session)
	}
	return actor
}

// open finds the workspace: the project's, wherever the agent has since gone. It
// returns nil for a project that has nothing to do with Docket.
func (h Hook) open(e *event) (*core.Desk, error) {
	dirs := []string{h.Options.Dir}
	if h.Options.Dir == "" {
		dirs = slices.DeleteFunc(slices.Concat([]string{h.Project}, e.Roots, []string{e.Dir, "."}), func(dir string) bool { return dir == "" })
	}
	var expected error
	for _, dir := range dirs {
		desk, err := core.Open(core.Options{Dir: dir, Actor: h.actor(e), Now: h.Options.Now, MarksDir: h.Options.MarksDir, Box: h.Options.Box})
		if code := stop.CodeOf(err); err == nil || code != stop.CodeNoWorkspace && code != stop.CodeNotFound {
			return desk, err
		}
		// A fresh clone has the settings and the hook, and no store yet.
		if h.Options.Dir != "" || exists(dir, config.File) || exists(dir, "policy.toml") || h.RefuseWrites {
			expected = cmp.Or(expected, err)
		}
	}
	return nil, expected
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

func (h Hook) handle(ctx context.Context, e *event) error {
	if server, _, _ := e.mcpTool(); server == ownServer {
		return nil
	}
	desk, err := h.open(e)
	if desk == nil || err != nil {
		return err
	}
	if err := h.judge(ctx, desk, e); err != nil {
		return desk.Release(nil, err)
	}
	return nil
}

func (h Hook) judge(ctx context.Context, desk *core.Desk, e *event) error {
	server, short, isMCP := e.mcpTool()
	// In a box the client's own tools reach only the copy, under whatever path.
	if confined := h.Options.Box != nil && h.Options.Box.Confined; !isMCP && !confined && e.phase() == before {
		if err := h.guardFiles(desk, e, cmp.Or(e.Dir, h.Project, desk.Root())); err != nil {
			return err
		}
	}
	a, gated, err := desk.Gate.AttemptOf(gate.ClientCall{
		Name: e.Tool, ShortName: short, Args: e.Input, ID: e.ID, Ended: e.phase() != before,
		MCP: isMCP, Dockets: isMCP && server == "" && mcp.Takes(short, e.Input),
	})
	if !gated || err != nil {
		return err
	}
	if e.phase() != before {
		return observe(desk, a, e)
	}
	// The gate's own refusal says more than that of a hook which has run out of time.
	ctx, cancel := context.WithTimeout(ctx, h.Hold+Slack-time.Second)
	defer cancel()
	a.Hold = h.Hold
	permit, err := desk.Gate.Begin(ctx, a)
	if err == nil {
		permit.End()
	}
	return err
}

func observe(desk *core.Desk, a gate.Attempt, e *event) error {
	result, answered := e.outcome()
	if !answered {
		return desk.Gate.Unanswered(a.ID)
	}
	_, err := desk.Gate.Observe(gate.Return{Tool: a.Tool, Args: a.Args, Result: result, Failed: result == nil, ID: a.ID, Anonymous: a.Anonymous})
	if _, recorded := errors.AsType[*stop.Stop](err); recorded {
		return nil // It is in the log, and the next check names the read to make.
	}
	return err
}
