package mcp_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/cli/mcp"
	"docket/core"
	"docket/core/stored"
)

func newServer(t *testing.T) mcp.Server {
	t.Helper()
	options := core.Options{Dir: t.TempDir(), Actor: stored.Actor{Name: "rita", Reviewer: true}}
	if err := os.WriteFile(filepath.Join(options.Dir, "a.txt"), []byte("one\ntwo\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	desk, _, err := core.Init(options)
	if err != nil {
		t.Fatal(err)
	}
	return mcp.Server{Open: func() (*core.Desk, error) { return desk, nil }}
}

type result struct {
	IsError           bool
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
	Tools             []struct {
		Name        string
		InputSchema struct {
			Properties map[string]struct{ Type string }
			Required   []string
		}
	}
}

// request sends one request as an agent. Params are members of an object, each with a comma after it.
func request(t *testing.T, server mcp.Server, agent, method, params string) result {
	t.Helper()
	var response struct{ Result *result }
	if answer := exchange(t, server, agent, method, params); json.Unmarshal([]byte(answer), &response) != nil || response.Result == nil {
		t.Fatalf("%s %s gave %s", method, params, answer)
	}
	return *response.Result
}

// exchange is request, with the answer as it is sent.
func exchange(t *testing.T, server mcp.Server, agent, method, params string) string {
	t.Helper()
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	line := `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":{` + params + meta + `}}`
	var out strings.Builder
	if err := server.ServeStdio(t.Context(), stored.Actor{Name: agent}, strings.NewReader(line), &out); err != nil {
		t.Fatalf("%s gave %s: %v", line, out.String(), err)
	}
	return out.String()
}

// call requires that a tool's answer is, or is not, an error, and that it has some texts.
func call(t *testing.T, server mcp.Server, agent, tool, args string, wantError bool, wanted ...string) string {
	t.Helper()
	got := request(t, server, agent, "tools/call", `"name":"`+tool+`","arguments":`+args+`,`)
	text := got.Content[0].Text
	if got.IsError != wantError || slices.ContainsFunc(wanted, func(want string) bool { return !strings.Contains(text, want) }) {
		t.Errorf("%s %s gave isError %v, and %s\nwant %q", tool, args, got.IsError, text, wanted)
	}
	if string(got.StructuredContent) != text {
		t.Errorf("the text is %s, and the structured content %s", text, got.StructuredContent)
	}
	return text
}

const newFile = `{"summary":"New","task":"q3","put":[{"path":"b.txt","content":"b"}]}`

func TestACallerIsAnAgentWhoeverOpenedTheWorkspace(t *testing.T) {
	server := newServer(t)
	call(t, server, "ann", "stage", newFile, false, `"agent":"ann"`, `"task":"q3"`)
	call(t, server, "bob", "withdraw", `{"id":"e1"}`, true, `"outcome":"refused"`)
	call(t, server, "ann", "stage", `{"summary":"s","put":[{"path":"c.txt","file":"a.txt"}]}`, true, "opens no file that a caller names")
}

func TestEveryArgumentInASchemaIsOneThatItsToolTakes(t *testing.T) {
	server := newServer(t)
	tools := request(t, server, "ann", "tools/list", "").Tools
	if len(tools) == 0 {
		t.Fatal("there are no tools")
	}
	for _, tool := range tools {
		var members []string
		for _, name := range slices.Sorted(maps.Keys(tool.InputSchema.Properties)) {
			value := map[string]string{"string": `"x"`, "integer": "0", "boolean": "false", "array": "[]", "object": "{}", "": "1"}[tool.InputSchema.Properties[name].Type]
			members = append(members, `"`+name+`":`+value)
		}
		args := "{" + strings.Join(members, ",") + "}"
		answer := request(t, server, "ann", "tools/call", `"name":"`+tool.Name+`","arguments":`+args+`,`).Content[0].Text
		if strings.Contains(answer, "do not fit the tool's schema") || !mcp.Takes(tool.Name, []byte(args)) {
			t.Errorf("%s %s gave %s", tool.Name, args, answer)
		}
		call(t, server, "ann", tool.Name, `{"unheard_of":1,`+args[1:], true, `"code":"usage"`, "unheard_of")
		if len(tool.InputSchema.Required) > 0 {
			call(t, server, "ann", tool.Name, `{}`, true, "give "+tool.InputSchema.Required[0])
		}
	}
	if mcp.Takes("read", []byte(`{"path":"a.txt"}`)) || mcp.Takes("read_file", nil) {
		t.Error("another server's call is taken for Docket's")
	}
}

func TestAWaitThatRunsOutIsNoErrorAndOffersToolCallsOnly(t *testing.T) {
	server := newServer(t)
	call(t, server, "ann", "stage", newFile, false)
	if text := call(t, server, "ann", "wait", `{"id":"e1","timeout":0,"task":"q3"}`, false, `"outcome":"waiting"`, `"tool":"wait"`, `"task":"q3"}`); strings.Contains(text, `"command"`) {
		t.Errorf("an option is a command line: %s", text)
	}
}

func TestAnAnswerSaysWhatIsNewInTheInboxUntilItIsRead(t *testing.T) {
	server := newServer(t)
	call(t, server, "ann", "files", `{}`, false)
	call(t, server, "bob", "room_send", `{"room":"ops","text":"@ann hello"}`, false)
	call(t, server, "ann", "files", `{}`, false, `"inbox_new":1`)
	call(t, server, "ann", "inbox", `{}`, false, "hello")
	if text := call(t, server, "ann", "files", `{}`, false); strings.Contains(text, "inbox_new") {
		t.Errorf("after the inbox was read: %s", text)
	}
}

func TestAServerStartedBeforeInitNeedsNoRestart(t *testing.T) {
	options := core.Options{Dir: t.TempDir(), Actor: stored.Actor{Name: "ann"}}
	server := mcp.Server{Open: func() (*core.Desk, error) { return core.Open(options) }}
	call(t, server, "ann", "files", `{}`, true, `"code":"no-workspace"`)
	if _, _, err := core.Init(options); err != nil {
		t.Fatal(err)
	}
	call(t, server, "ann", "files", `{}`, false, `"files":[]`)
}

func TestAnAddressWithNoHostIsOnLoopback(t *testing.T) {
	for _, address := range []string{"0", ":0"} {
		listener, err := mcp.Listen(t.Context(), address)
		if err != nil {
			t.Fatal(err)
		}
		if at := listener.Addr().String(); listener.Close() != nil || !strings.HasPrefix(at, "127.0.0.1:") {
			t.Errorf("%s is at %s", address, at)
		}
	}
}

func TestTheListOfToolsIsShort(t *testing.T) {
	if size := len(exchange(t, newServer(t), "ann", "tools/list", "")); size >= 14_000 {
		t.Errorf("it has %d bytes", size)
	}
}
