package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"docket/cli/lines"
	"docket/core/stored"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// ServeStdio answers one agent until its input ends.
func (s Server) ServeStdio(ctx context.Context, agent stored.Actor, in io.Reader, out io.Writer) error {
	endWaits, ended := context.WithCancel(ctx)
	defer ended()
	stdioTransport := &stdioTransport{in: bufio.NewReaderSize(in, 64<<10), out: out, ended: ended, pending: map[jsonrpc.ID]bool{}}
	stdioTransport.changed.L = &stdioTransport.mu
	if err := s.forAgent(endWaits, agent).Run(ctx, stdioTransport); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// A stdioTransport carries a message a line. Unlike the SDK's own, it answers a malformed
// line and goes on, and it finishes the requests in hand when its input ends.
type stdioTransport struct {
	in    *bufio.Reader
	out   io.Writer
	ended func()

	mu      sync.Mutex
	changed sync.Cond
	// pending has the requests with no reply yet: true for those that will end by themselves.
	pending map[jsonrpc.ID]bool
}

func (p *stdioTransport) Connect(context.Context) (sdk.Connection, error) { return p, nil }
func (p *stdioTransport) SessionID() string                               { return "" }

func (p *stdioTransport) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.pending)
	p.changed.Broadcast()
	return nil
}

func (p *stdioTransport) Read(context.Context) (jsonrpc.Message, error) {
	for {
		line, tooLong, err := lines.Read(p.in, maxRequest)
		line = bytes.TrimSpace(line)
		if len(line) == 0 && !tooLong && err != nil {
			p.drain()
			return nil, err
		}
		switch message, bad := jsonrpc.DecodeMessage(line); {
		case tooLong:
			p.refuse(jsonrpc.CodeInvalidRequest, "the request is over the limit of 16 MiB")
		case len(line) == 0:
		case !json.Valid(line):
			p.refuse(jsonrpc.CodeParseError, "the line is not JSON")
		case bad != nil:
			p.refuse(jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
		default:
			p.track(message)
			return message, nil
		}
	}
}

func (p *stdioTransport) track(message jsonrpc.Message) {
	request, ok := message.(*jsonrpc.Request)
	if !ok {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var cancelled sdk.CancelledParams
	switch {
	case request.IsCall():
		p.pending[request.ID] = request.Method != "subscriptions/listen"
	case request.Method == "notifications/cancelled" && json.Unmarshal(request.Params, &cancelled) == nil:
		if id, err := jsonrpc.MakeID(cancelled.RequestID); err == nil {
			delete(p.pending, id)
		}
	}
}

func (p *stdioTransport) drain() {
	p.ended()
	p.mu.Lock()
	defer p.mu.Unlock()
	for slices.Contains(slices.Collect(maps.Values(p.pending)), true) {
		p.changed.Wait()
	}
}

func (p *stdioTransport) refuse(code int, why string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintf(p.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, why)
}

func (p *stdioTransport) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	p.mu.Lock()
	defer p.mu.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok {
		// A request that the client has cancelled gets no reply.
		if _, awaited := p.pending[response.ID]; !awaited {
			return nil
		}
		delete(p.pending, response.ID)
		defer p.changed.Broadcast()
	}
	if err == nil {
		_, err = p.out.Write(append(data, '\n'))
	}
	return err
}
