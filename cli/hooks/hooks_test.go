package hooks_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"docket/cli"
	"docket/docs/policies"
)

// A project is a folder that a client works in.
type project struct {
	t   *testing.T
	dir string
	// ahead is how far the clock has been moved on.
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
	system := cli.System{Args: args, In: strings.NewReader(input), Out: &out, Err: &log, Now: func() time.Time { return time.Now().Add(p.ahead) }}
	if code := cli.Run(p.t.Context(), system); code != 0 || log.Len() > 0 {
		p.t.Errorf("%v: exit %d: %s%s", args, code, &out, &log)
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

func TestEachClientsCallsAreGated(t *testing.T) {
	t.Parallel()
	for _, d := range dialects {
		t.Run(d.client, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, "policy.toml", policies.Starter)
			p.refund(d, "1", 20).denied("read-first", "get_order")
			p.reads(d, "2")
			p.refund(d, "3", 200).passes().fails("declined")
			p.refund(d, "4", 100).passes().returns("done")
			p.refund(d, "5", 100).passes().returns("done")
			p.refund(d, "6", 150).denied("has 100 left", "as g2")
			p.review("approve", "g2", "--override", "Once")
			p.refund(d, "7", 150).passes().returns("done")
			p.refund(d, "8", 150).denied("as g3")
			p.use(d, "9", d.prefix+"wipe", "{}").denied("unknown-tool")
			p.use(d, "10", d.prefix+"withdraw", `{"account":"A"}`).denied("unknown-tool")
			p.use(d, "11", strings.Replace(d.prefix, "shop", "docket", 1)+"withdraw", `{"id":"e1"}`).passes().returns("{}")
			p.use(d, "12", "TodoWrite", "{}").passes().returns("ok")

			d.head = strings.Replace(d.head, `"s"`, `"another"`, 1)
			p.refund(d, "1", 20).denied("read-first")
		})
	}
}

func TestACallThatArrivesTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	p, viaClaude := newProject(t, "policy.toml", policies.Starter), cursor
	viaClaude.client = "claude"
	p.reads(cursor, "1")
	for _, d := range []dialect{cursor, viaClaude} {
		p.refund(d, "2", 250).denied("review as g1", "docket wait g1 --as cursor")
	}
	contains(t, p.review("approve", "g1", "--override", "Once"), `"count":1`)
	first, second := p.refund(cursor, "3", 250).passes(), p.refund(viaClaude, "3", 250).passes()
	first.returns("done")
	second.returns("done")
	p.refund(cursor, "4", 60).denied("has 50 left")
}

func TestAWriteThatIsNeverReported(t *testing.T) {
	t.Parallel()
	for _, d := range []dialect{claude, gemini} {
		p := newProject(t, "policy.toml", policies.Starter)
		p.reads(d, "1")
		lost := p.refund(d, "2", 200).passes()
		p.ahead = time.Minute
		p.refund(d, "3", 20).denied("refund got no answer")
		p.reads(d, "4")
		p.refund(d, "5", 150).denied("has 100 left", "may or may not")
		// It may have run after that read.
		lost.returns("done")
		p.refund(d, "6", 20).denied("read-first")
		p.reads(d, "7")
		p.refund(d, "8", 100).passes().fails("Request timed out")
		p.refund(d, "9", 1).denied("refund got no answer")
	}
}

func TestAWriteWaitsForTheOneBefore(t *testing.T) {
	t.Parallel()
	p := newProject(t, "policy.toml", policies.Starter)
	p.reads(claude, "1")
	first, second := p.refund(claude, "2", 200).passes(), make(chan string)
	go func() { second <- p.refund(claude, "3", 150).send(claude.before, "") }()
	p.use(claude, "4", "mcp__shop__search_help", "{}").passes().returns("help")
	first.returns("done")
	answer := <-second
	if contains(t, answer, "has 100 left"); strings.Contains(answer, "no answer") {
		t.Error(answer)
	}
}

func TestAHeldCallPassesOnceApproved(t *testing.T) {
	t.Parallel()
	p := newProject(t, "policy.toml", policies.Starter)
	p.reads(claude, "1")
	held, done := p.refund(claude, "2", 250), make(chan use)
	held.flags = []string{"--wait", "1m"}
	go func() { done <- held.passes() }()
	for !strings.Contains(p.review("list"), "g1") && !t.Failed() {
	}
	p.review("approve", "g1", "--override", "Fine")
	<-done
}

func TestThePolicyMayNameOwnToolsAndServers(t *testing.T) {
	t.Parallel()
	p := newProject(t, "policy.toml", `reads = ["send"]
writes = ["mcp__mail__send"]
[write.Bash]
args = { command = "text" }
[[rule]]
name = "no-push"
tools = ["Bash"]
require = "!args.command.contains('git push')"
message = "Do not push."
[[rule]]
name = "no-mail"
tools = ["mcp__mail__*"]
require = "false"
message = "Do not mail."`)
	p.use(claude, "1", "Bash", `{"command":"ls"}`).passes().returns("")
	p.use(claude, "2", "Bash", `{"command":"git push"}`).denied("Do not push")
	p.use(claude, "3", "mcp__mail__send", "{}").denied("Do not mail")
	p.use(claude, "4", "mcp__chat__send", "{}").passes()
}

func TestWhatIsMissingOrBroken(t *testing.T) {
	t.Parallel()
	p := &project{t: t, dir: t.TempDir()}
	p.refund(claude, "1", 20).passes().returns("done")
	p.write("docket.toml", "")
	p.refund(claude, "2", 20).denied("docket init")
	p.run("", "init", "-C", p.dir)
	p.refund(claude, "3", 20).passes().returns("done")

	p.write("policy.toml", policies.Starter)
	p.reads(claude, "4")
	for _, broken := range [][]string{{"policy.toml", "reads = ["}, {"docket.toml", "oops = 1"}} {
		p.write(broken...)
		p.use(claude, "5", "Bash", `{"command":"ls"}`).denied(broken[0] + " line 1")
		p.use(claude, "6", "mcp__docket__files", "{}").passes()
	}
	p.write("docket.toml", "")
	if err := os.Remove(filepath.Join(p.dir, "policy.toml")); err != nil {
		t.Fatal(err)
	}
	p.refund(claude, "7", 20).denied("has no policy.toml")

	for _, d := range dialects {
		for _, input := range []string{"", "[]", "{", "{}", `{"hook_event_name":"` + d.before + `"}`, `{"hook_event_name":"` + d.before + `","tool_name":7}`} {
			contains(t, p.run(input, "gate", "hook", d.client), d.denial, "could not check")
		}
	}
	if answer := p.run(`{"hook_event_name":"SessionStart"}`, "gate", "hook", "claude"); answer != "" {
		t.Error(answer)
	}
}
