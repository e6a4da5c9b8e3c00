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

type agentKey struct{}

// Serve answers every agent that has a token, until ctx ends.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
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

	server := &http.Server{Handler: http.NewCrossOriginProtection().Handler(s.requireToken(protocol)), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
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

// requireToken lets a request through only with a token, and notes whose that is.
func (s Server) requireToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		desk, err := s.Open()
		name := ""
		if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); err == nil && strings.EqualFold(scheme, "Bearer") {
			name, err = desk.TokenHolder(strings.TrimSpace(token))
		}
		switch {
		case err != nil:
			http.Error(w, "the workspace cannot be opened", http.StatusServiceUnavailable)
		case name == "":
			w.Header().Set("WWW-Authenticate", `Bearer realm="docket"`)
			http.Error(w, "send a token from `docket token add NAME`, as Authorization: Bearer TOKEN", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), agentKey{}, name)))
		}
	})
}
