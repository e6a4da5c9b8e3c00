//go:build unix

package endtoend_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type client struct {
	w       *workspace
	session *sdk.ClientSession
}

func (w *workspace) connect(transport sdk.Transport) client {
	w.t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(w.t.Context(), transport, nil)
	w.check(err)
	w.t.Cleanup(func() { _ = session.Close() })
	return client{w, session}
}

func (w *workspace) mcp(agent string) client {
	return w.connect(&sdk.CommandTransport{Command: w.command("mcp", "--as", agent)})
}

func (c client) try(tool, args string) (text string, failed bool) {
	c.w.t.Helper()
	result, err := c.session.CallTool(c.w.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	c.w.check(err)
	content, _ := result.Content[0].(*sdk.TextContent)
	return content.Text, result.IsError
}

func (c client) call(wantError bool, tool, args string) answer {
	c.w.t.Helper()
	text, failed := c.try(tool, args)
	if failed != wantError {
		c.w.t.Fatalf("%s gave isError %v: %s", tool, failed, text)
	}
	return answer{c.w.t, text}
}

// take makes the call that an option of a refusal spells.
func (c client) take(wantError bool, refusal answer, index int) answer {
	c.w.t.Helper()
	var stop struct {
		Options []struct {
			Tool string
			Args json.RawMessage
		}
	}
	c.w.check(json.Unmarshal([]byte(refusal.text), &stop))
	return c.call(wantError, stop.Options[index].Tool, string(stop.Options[index].Args))
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

// serve starts the HTTP server on a free port, and returns its address.
func (w *workspace) serve() string {
	server := w.command("mcp", "--http", ":0")
	messages, err := server.StderrPipe()
	w.check(err)
	w.check(server.Start())
	w.t.Cleanup(func() {
		w.check(server.Process.Signal(os.Interrupt))
		w.check(server.Wait())
	})
	line, err := bufio.NewReader(messages).ReadString('\n')
	w.check(err)
	contains(w.t, line, "http://127.0.0.1:")
	_, address, _ := strings.Cut(line, " at ")
	return strings.TrimSpace(address)
}

func TestAnAgentIsSentBackAndRevisesOverMCP(t *testing.T) {
	t.Parallel()
	for name, connect := range map[string]func(*workspace) client{
		"stdio": func(w *workspace) client { return w.mcp("ann") },
		"http": func(w *workspace) client {
			token := bearer(w.json(0, "token", "add", "ann").field("token"))
			return w.connect(&sdk.StreamableClientTransport{Endpoint: w.serve(), HTTPClient: &http.Client{Transport: token}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, files{"plan.md": planBefore})
			c := connect(w)
			read := c.call(false, "read", `{"place":"plan.md#L2"}`).has("records.0.text", "Budget: 100")
			set := func(value string) string {
				return `"summary":"Raise it","set":[{"path":"plan.md","base":"` + read.field("hash") + `","locator":"L2","value":"` + value + `"}]`
			}
			c.call(false, "stage", "{"+set("Budget: 999")+"}").has("id", "e1", "agent", "ann", "files.0.changes.0.after", "Budget: 999")
			c.call(false, "wait", `{"id":"e1","timeout":0}`).has("outcome", "waiting", "options.0.tool", "wait")
			w.run(0, "send-back", "e1", "-m", "Too much", "--reviewer", "rita")
			c.take(false, c.call(true, "wait", `{"id":"e1"}`).has("outcome", "sent-back", "note", "Too much", "inbox_new", "1"), 0)
			c.call(false, "stage", `{"revises":"e1",`+set("Budget: 1205")+"}").has("rev", "2")
			w.run(0, "approve", "e1", "--rev", "2", "--reviewer", "rita")
			c.call(false, "wait", `{"id":"e1"}`).has("status", "approved")
			w.holds(files{"plan.md": planAfter})

			c.call(true, "stage", `{"summary":"x","put":[{"path":"x","file":"`+w.outside("host")+`"}]}`).has("error.code", "invalid")
			c.call(true, "read", `{"path":"plan.md"}`).has("error.code", "usage")
			c.call(false, "inbox", `{"ack":["i1","i2"]}`).has("acked.len", "2")
			w.run(0, "room", "send", "plan", "first", "--reviewer", "rita")
			c.take(false, c.call(true, "room_send", `{"room":"plan","text":"-1"}`).has("outcome", "held"), 0).has("outcome", "sent", "version", "2")
		})
	}
}

func TestLongToolAnswersArePaged(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "a", "b.txt": "b", "c.txt": "c"})
	c := w.mcp("ann")
	c.call(false, "files", `{"limit":2}`).has("files.len", "2", "next", "c.txt")
	c.call(false, "files", `{"cursor":"c.txt"}`).has("files.0.path", "c.txt")
	page := c.call(false, "stage", `{"summary":"Long","put":[{"path":"long.txt","content":"`+strings.Repeat(`line\n`, 600)+`"}]}`)
	if len(page.text) > 45_000 {
		t.Errorf("the answer has %d bytes", len(page.text))
	}
	rest := c.call(false, "show", `{"id":"e1","cursor":"`+page.field("next")+`"}`)
	contains(t, rest.text, `"L600"`)
	if last := page.field("files.0.changes.len"); strings.Contains(rest.text, `"L`+last+`"`) {
		t.Errorf("line %s came twice", last)
	}
}

func TestHTTPNeedsATokenAndItsOwnOrigin(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	token, address := w.json(0, "token", "add", "ann").field("token"), w.serve()
	const list = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	post := func(want int, token, origin, body string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(body))
		w.check(err)
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Origin": {origin}}
		response, err := bearer(token).RoundTrip(request)
		w.check(err)
		if w.check(response.Body.Close()); response.StatusCode != want {
			t.Errorf("status %d, want %d", response.StatusCode, want)
		}
	}
	post(http.StatusOK, token, "", list)
	post(http.StatusUnauthorized, "dkt_wrong", "", list)
	post(http.StatusForbidden, token, "http://example.com", list)
	post(http.StatusBadRequest, token, "", "{")
	post(http.StatusRequestEntityTooLarge, token, "", strings.Repeat(" ", 17<<20)+list)
	if strings.Contains(w.read(".docket/docket.db"), token) {
		t.Error("the token is stored")
	}
	w.run(0, "token", "revoke", "ann")
	post(http.StatusUnauthorized, token, "", list)
}

func TestStdioSurvivesBadLinesAndAnswersBeforeItEnds(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	for generation, lines := range map[string]string{
		`"protocolVersion":"2025-06-18"`: `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"wait","arguments":{"id":"e1"}}}`,
		`"resultType":"complete"`: `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"wait","arguments":{"id":"e1"},` + meta + `}}`,
	} {
		server := w.command("mcp")
		server.Stdin = strings.NewReader("not json\n[]\n\n" + lines)
		code, output := try(server)
		if contains(t, output, generation, "-32700", "-32600", `"outcome":"waiting"`); code != 0 {
			t.Errorf("exit %d: %s", code, output)
		}
	}
}

func TestASlipInAToolsArgumentsIsNamedInItsOwnTerms(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, files{"a.txt": "one\ntwo\n"})
	c, cite := w.mcp("bot"), w.cite("a.txt", "")
	for _, slip := range [][3]string{
		{"read", `{"path":"a.txt"}`, "give place. The arguments of read are: place, form, limit"},
		{"read", `{"place":"a.txt","limit":1.5}`, "schema: limit cannot be"},
		{"fresh", `{"cite":"a.txt"}`, "schema: cite cannot be a JSON string"},
		{"stage", `{"summary":"s"}`, "at least one put, set, delete or move"},
		{"stage", `{"summary":"s","put":[{"path":"` + cite + `","content":"x"}]}`, `Give "path":"a.txt" and "base":`},
	} {
		contains(t, c.call(true, slip[0], slip[1]).field("error.message"), slip[2])
	}
	for _, limit := range []string{`1.0`, `"1"`} {
		c.call(false, "read", `{"place":"a.txt","limit":`+limit+`}`).has("records.len", "1")
	}
	c.call(false, "stage", `{"summary":"s","put":[{"path":"a.txt","base":"`+cite+`","content":"1\ntwo\n3\n"}]}`).has("id", "e1", "files.0.changes.len", "2")
	c.call(false, "wait", `{"id":"e1","timeout":0}`).has("files.0.changes.len", "1", "files.0.omitted", "1")
}
