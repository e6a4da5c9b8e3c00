package mcp_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"testing"

	"docket/cli/mcp"
	"docket/core"
	"docket/core/coretest"
	"docket/core/item"
	"docket/core/room"
)

// served starts a server on loopback, and returns a function that makes a request as bob.
func served(t *testing.T, w *coretest.Workspace) func(ctx context.Context, body io.Reader) <-chan int {
	token, err := w.Reviewer.AddToken("bob")
	if err != nil {
		t.Fatal(err)
	}
	listener, err := mcp.Listen(t.Context(), "0")
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() {
		ended <- mcp.Server{Open: func() (*core.Desk, error) { return w.Reviewer, nil }}.Serve(t.Context(), listener)
	}()
	t.Cleanup(func() { <-ended })
	return func(ctx context.Context, body io.Reader) <-chan int {
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+listener.Addr().String()+"/mcp", body)
		request.Header = http.Header{
			"Authorization": {"Bearer " + token.Token}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Expect": {"100-continue"},
		}
		status := make(chan int, 1)
		go func() {
			defer close(status)
			if response, err := http.DefaultClient.Do(request); err == nil {
				_ = response.Body.Close()
				status <- response.StatusCode
			}
		}()
		return status
	}
}

func toolCall(name, args string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + name + `","arguments":` + args + `}}`
}

// onceAdmitted returns a context whose request closes a channel when the server asks for its body.
func onceAdmitted(t *testing.T) (context.Context, <-chan struct{}) {
	admitted := make(chan struct{})
	return httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { close(admitted) }}), admitted
}

func revoke(t *testing.T, w *coretest.Workspace) {
	t.Helper()
	if _, err := w.Reviewer.RevokeTokens("bob"); err != nil {
		t.Fatal(err)
	}
}

func TestARequestThatEndsAfterItsTokenDoesNothing(t *testing.T) {
	w := coretest.New(t)
	ctx, admitted := onceAdmitted(t)
	body, rest := io.Pipe()
	status := served(t, w)(ctx, body)
	<-admitted
	revoke(t, w)
	_, _ = io.WriteString(rest, toolCall("stage", `{"summary":"x","put":[{"path":"a.txt","content":"x"}]}`))
	_ = rest.Close()
	if got := <-status; got == http.StatusOK {
		t.Error("it was answered")
	}
	if list, err := w.Reviewer.List(item.Filter{All: true}); err != nil || len(list.Items) > 0 {
		t.Errorf("it staged %v, %v", list.Items, err)
	}
}

func TestRevokingATokenEndsAWaitAndARequestThatHasStalled(t *testing.T) {
	w := coretest.New(t)
	post := served(t, w)
	if got := <-post(t.Context(), strings.NewReader(toolCall("files", "{}"))); got != http.StatusOK {
		t.Fatalf("a token that works gave %d", got)
	}
	waitCtx, waiting := onceAdmitted(t)
	wait := post(waitCtx, strings.NewReader(toolCall("room_read", `{"room":"talk","wait":50}`)))
	stallCtx, stalling := onceAdmitted(t)
	body, never := io.Pipe()
	defer never.Close()
	stalled := post(stallCtx, body)
	<-waiting
	<-stalling
	revoke(t, w)
	if got := <-stalled; got != http.StatusUnauthorized {
		t.Errorf("the stalled request gave %d", got)
	}
	if _, err := w.Reviewer.Rooms.Send(room.Send{Room: "talk", Text: "afterwards"}); err != nil {
		t.Fatal(err)
	}
	if got := <-wait; got != http.StatusUnauthorized {
		t.Errorf("the wait gave %d", got)
	}
}
