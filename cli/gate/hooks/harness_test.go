package hooks_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"docket/cli"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"docket": func() {
		system := cli.Process()
		ahead, _ := time.ParseDuration(os.Getenv("AHEAD"))
		system.Now = func() time.Time { return time.Date(2025, 3, 3, 12, 0, 0, 0, time.UTC).Add(ahead) }
		os.Exit(cli.Run(context.Background(), system))
	}})
}

// A project is a folder that a client works in.
type project struct {
	t   *testing.T
	dir string
	// ahead is how far the clock, which stands still, has been moved on.
	ahead time.Duration
}

func newProject(t *testing.T, files ...string) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir()}
	p.write(files...)
	p.run("", "init", "-C", p.dir)
	return p
}

// write takes names, each followed by its content.
func (p *project) write(files ...string) {
	p.t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(p.dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			p.t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			p.t.Fatal(err)
		}
	}
}

// run requires exit 0, and silence on standard error.
func (p *project) run(input string, args ...string) string {
	p.t.Helper()
	var out, log bytes.Buffer
	command := exec.Command("docket", args...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = os.TempDir(), strings.NewReader(input), &out, &log
	// Nothing of a client that runs these tests may name a project or a task.
	command.Env = []string{"GORACE=atexit_sleep_ms=0", "AHEAD=" + p.ahead.String()}
	if err := command.Run(); err != nil || log.Len() > 0 {
		p.t.Errorf("%v: %v: %s%s", args, err, &out, &log)
	}
	return out.String()
}

func (p *project) review(args ...string) string {
	p.t.Helper()
	return p.run("", append(args, "-C", p.dir, "--reviewer", "rita", "--json")...)
}

// A dialect is how a client writes its events, and reads a denial.
type dialect struct {
	client, before, after, head, prefix string
	// result and failure have the members that report a tool's text.
	result, failure, denial string
}

var (
	claude   = dialect{"claude", "PreToolUse", "PostToolUse", `"session_id":"s","cwd":%q`, "mcp__shop__", `"tool_response":[{"type":"text","text":%q}]`, `"hook_event_name":"PostToolUseFailure","error":%q`, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"Not run`}
	codex    = dialect{"codex", "PreToolUse", "PostToolUse", `"session_id":"s","turn_id":"1","cwd":%q`, "mcp__shop__", `"tool_response":{"content":[{"type":"text","text":%q}]}`, `"tool_response":{"isError":true,"content":[{"text":%q}]}`, claude.denial}
	cursor   = dialect{"cursor", "preToolUse", "postToolUse", `"conversation_id":"s","cursor_version":"2","workspace_roots":[%q]`, "MCP:", `"tool_output":%q`, `"hook_event_name":"postToolUseFailure","error_message":%q`, `{"permission":"deny","user_message":"Docket: Not run`}
	gemini   = dialect{"gemini", "BeforeTool", "AfterTool", `"session_id":"s","cwd":%q`, "mcp_shop_", `"tool_response":{"llmContent":[{"text":%q}],"returnDisplay":""}`, `"tool_response":{"llmContent":"","error":{"message":%q}}`, `{"decision":"deny","reason":"Not run`}
	dialects = []dialect{claude, codex, cursor, gemini}
)

// A use is one call of a tool, by a client.
type use struct {
	*project
	dialect
	id, tool, input string
	flags           []string
}

func (p *project) use(d dialect, id, tool, input string, flags ...string) use {
	return use{p, d, id, tool, input, flags}
}

func (p *project) refund(d dialect, id string, amount int) use {
	return p.use(d, id, d.prefix+"refund", fmt.Sprintf(`{"order_id":"A1","amount":%d}`, amount))
}

func (p *project) reads(d dialect, id string) {
	p.t.Helper()
	p.use(d, id, d.prefix+"get_order", `{"order_id":"A1"}`).passes().returns(`{"status":"sent","total":300}`)
}

func (u use) send(name, more string) string {
	u.t.Helper()
	if u.client != "gemini" {
		more = fmt.Sprintf(`,"tool_use_id":%q`, u.id) + more
	}
	event := fmt.Sprintf(`{"hook_event_name":%q,`+u.head+`,"tool_name":%q,"tool_input":%s%s}`, name, u.dir, u.tool, u.input, more)
	return u.run(event, append([]string{"gate", "hook", u.client, "--wait", "0"}, u.flags...)...)
}

func (u use) passes() use {
	u.t.Helper()
	if answer := u.send(u.before, ""); answer != "" {
		u.t.Errorf("%s %s: %s", u.tool, u.input, answer)
	}
	return u
}

func (u use) denied(texts ...string) {
	u.t.Helper()
	answer := u.send(u.before, "")
	if !json.Valid([]byte(answer)) || !strings.HasPrefix(answer, u.denial) {
		u.t.Errorf("%s %s was not denied: %s", u.tool, u.input, answer)
	}
	contains(u.t, answer, texts...)
}

func (u use) returns(text string) { u.send(u.after, ","+fmt.Sprintf(u.result, text)) }
func (u use) fails(text string)   { u.send(u.after, ","+fmt.Sprintf(u.failure, text)) }

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text)
		}
	}
}
