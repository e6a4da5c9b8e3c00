package mcp

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"docket/core/stored"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Listen opens an address. One that names no host, such as "8731" or ":8731", is on loopback.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// Serve answers every agent that has a token, until ctx ends.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	desk, err := s.Open()
	if err != nil {
		return err
	}
	var servers sync.Map
	protocol := sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		name, _ := r.Context().Value(agentKey{}).(string)
		if _, made := servers.Load(name); !made {
			servers.Store(name, s.forAgent(ctx, stored.Actor{Name: name}))
		}
		found, _ := servers.Load(name)
		server, _ := found.(*sdk.Server)
		return server
	}, &sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: maxRequest, PropagateRequestCancellation: true})

	guard := &tokenGuard{desk: desk, next: protocol}
	go guard.cancelRevoked(ctx)
	// The time to take an answer starts when that is ready, since a stage may run long checks first.
	server := &http.Server{
		Handler:           http.NewCrossOriginProtection().Handler(guard),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	closed := make(chan error, 1)
	defer context.AfterFunc(ctx, func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		closed <- server.Shutdown(grace)
	})()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return <-closed
}
