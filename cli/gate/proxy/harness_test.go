//go:build unix

package proxy_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"docket/cli"
	"docket/docs/policies"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	os.Unsetenv("DOCKET_TASK")
	os.Unsetenv("DOCKET_AGENT")
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"docket": func() { os.Exit(cli.Main()) }, "puppet": puppet, "shop": shop, "till": till})
}

const puppetStatus = 7

// puppet is a server that a test plays, through two named pipes. It dies when the test closes its own.
func puppet() {
	heard, _ := os.OpenFile(os.Args[1], os.O_WRONLY, 0)
	says, _ := os.Open(os.Args[2])
	fmt.Fprintln(os.Stderr, "puppet is up")
	go func() {
		_, _ = io.Copy(heard, os.Stdin)
		os.Exit(0)
	}()
	_, _ = io.Copy(os.Stdout, says)
	os.Exit(puppetStatus)
}

type order struct {
	ID     string  `json:"order_id"`
	Status string  `json:"status,omitempty"`
	Total  float64 `json:"total,omitempty"`
	Amount float64 `json:"amount,omitempty"`
}

// shop is a server on the official SDK, with the starter policy's tools.
func shop() {
	server := sdk.NewServer(&sdk.Implementation{Name: "shop"}, nil)
	for _, name := range []string{"get_order", "refund"} {
		sdk.AddTool(server, &sdk.Tool{Name: name}, func(_ context.Context, _ *sdk.CallToolRequest, o order) (*sdk.CallToolResult, order, error) {
			o.Status, o.Total = "sent", 300
			return nil, o, nil
		})
	}
	_ = server.Run(context.Background(), &sdk.StdioTransport{})
}

type workspace struct {
	t   testing.TB
	dir string
}

func newWorkspace(t testing.TB) workspace {
	t.Helper()
	w := workspace{t, t.TempDir()}
	w.policy(policies.Starter)
	w.run("init")
	return w
}

func (w workspace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w workspace) policy(text string) {
	w.check(os.WriteFile(filepath.Join(w.dir, "policy.toml"), []byte(text), 0o666))
}

// run runs a reviewer's command, and returns its JSON.
func (w workspace) run(args ...string) string {
	w.t.Helper()
	out, err := exec.Command("docket", append(args, "-C", w.dir, "--reviewer", "rita", "--json")...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("%v: %v: %s", args, err, out)
	}
	return string(out)
}

func (w workspace) proxy(args ...string) *exec.Cmd {
	return exec.Command("docket", slices.Concat([]string{"-C", w.dir, "gate", "proxy"}, args)...)
}

// A stream is one end of a connection.
type stream struct {
	t     testing.TB
	out   io.WriteCloser
	lines chan string
}

func newStream(t testing.TB, in io.Reader, out io.WriteCloser) stream {
	s := stream{t, out, make(chan string, 100)}
	go func() {
		for reader := bufio.NewReader(in); ; {
			line, err := reader.ReadString('\n')
			if err != nil {
				return
			}
			s.lines <- strings.TrimSuffix(line, "\n")
		}
	}()
	return s
}

func (s stream) say(lines ...string) {
	_, _ = io.WriteString(s.out, strings.Join(lines, "\n")+"\n")
}

// hears returns the next line, which must have each of some texts.
func (s stream) hears(texts ...string) string {
	s.t.Helper()
	select {
	case line := <-s.lines:
		contains(s.t, line, texts...)
		return line
	case <-time.After(30 * time.Second):
		s.t.Fatalf("no line came with %q", texts)
		return ""
	}
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in %.2000s", want, text)
		}
	}
}

// A link is a proxy whose client and server the test plays.
type link struct {
	client, server, log stream
	process             *exec.Cmd
}

func (w workspace) connect(flags ...string) link {
	w.t.Helper()
	var names []string
	var pipes []*os.File
	for range 2 {
		name := filepath.Join(w.t.TempDir(), "pipe")
		w.check(syscall.Mkfifo(name, 0o600))
		pipe, err := os.OpenFile(name, os.O_RDWR, 0)
		w.check(err)
		w.t.Cleanup(func() { pipe.Close() })
		names, pipes = append(names, name), append(pipes, pipe)
	}
	l := link{process: w.proxy(slices.Concat(flags, []string{"--", "puppet"}, names)...), server: newStream(w.t, pipes[0], pipes[1])}
	stdin, err := l.process.StdinPipe()
	w.check(err)
	stdout, outEnd := io.Pipe()
	stderr, errEnd := io.Pipe()
	l.process.Stdout, l.process.Stderr = outEnd, errEnd
	l.client, l.log = newStream(w.t, stdout, stdin), newStream(w.t, stderr, nil)
	w.check(l.process.Start())
	w.t.Cleanup(func() {
		_ = l.process.Process.Signal(syscall.SIGTERM)
		l.status()
	})
	l.log.hears("puppet is up")
	return l
}

func (l link) status() int {
	_ = l.process.Wait()
	return l.process.ProcessState.ExitCode()
}

func call(id int, tool, args string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, args)
}

func refund(id, amount int) string {
	return call(id, "refund", fmt.Sprintf(`{"order_id":"A1","amount":%d}`, amount))
}

func result(id int, body string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":%s}`, id, body)
}

func text(id int, said string) string {
	return result(id, fmt.Sprintf(`{"content":[{"type":"text","text":%q}]}`, said))
}

func cancel(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id)
}

// passes requires that a line is the next to arrive, as it was sent.
func passes(from, to stream, line string) {
	from.t.Helper()
	from.say(line)
	if got := to.hears(); got != line {
		from.t.Fatalf("got  %.500s\nwant %.500s", got, line)
	}
}

func (l link) exchange(request, reply string) {
	l.client.t.Helper()
	passes(l.client, l.server, request)
	passes(l.server, l.client, reply)
}

// reads puts order A1, with a total of 300, in the ledger.
func (l link) reads(id int) link {
	l.client.t.Helper()
	l.exchange(call(id, "get_order", `{"order_id":"A1"}`), text(id, `{"status":"sent","total":300}`))
	return l
}

// stopped requires that a call is refused, and that the server has heard nothing.
func (l link) stopped(request string, texts ...string) string {
	l.client.t.Helper()
	l.client.say(request)
	refusal := l.client.hears(texts...)
	l.quiet()
	return refusal
}

// quiet requires that nothing is on its way to either side.
func (l link) quiet() {
	l.client.t.Helper()
	l.exchange(`{"jsonrpc":"2.0","id":"quiet","method":"ping"}`, `{"jsonrpc":"2.0","id":"quiet","result":{}}`)
}
