package mcp

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"docket/core"
)

// writeTimeout is how long a client has to take an answer.
const writeTimeout = time.Minute

var errRevoked = errors.New("the token has been revoked")

type agentKey struct{}

// A tokenGuard lets a request through only for as long as its token works.
type tokenGuard struct {
	desk *core.Desk
	next http.Handler
	// open has each *guardedRequest that is in progress.
	open sync.Map
}

// A guardedRequest asks about its token again when its body has arrived, and before its answer leaves.
type guardedRequest struct {
	http.ResponseWriter
	body       io.ReadCloser
	tokenWorks func() bool
	cancel     func()

	answering, refused bool
}

func (g *tokenGuard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	name, err := g.desk.TokenHolder(token)
	switch {
	case err != nil:
		http.Error(w, "the workspace cannot be opened", http.StatusServiceUnavailable)
		return
	case name == "" || !strings.EqualFold(scheme, "Bearer"):
		unauthorized(w, "send a token from `docket token add NAME`, as Authorization: Bearer TOKEN")
		return
	}
	ctx, cancel := context.WithCancel(context.WithValue(r.Context(), agentKey{}, name))
	defer cancel()
	request := &guardedRequest{ResponseWriter: w, body: r.Body, cancel: cancel, tokenWorks: func() bool {
		holder, _ := g.desk.TokenHolder(token) // A store that cannot be read vouches for nobody.
		return holder != ""
	}}
	g.open.Store(request, nil)
	defer g.open.Delete(request)
	// A body that has stalled is not woken by its context.
	defer context.AfterFunc(ctx, func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) })()
	r = r.WithContext(ctx)
	r.Body = request
	g.next.ServeHTTP(request, r)
	request.WriteHeader(http.StatusOK)
}

// cancelRevoked ends the requests whose tokens are revoked, until ctx ends.
func (g *tokenGuard) cancelRevoked(ctx context.Context) {
	watcher := g.desk.Watch()
	defer watcher.Close()
	for ctx.Err() == nil {
		for key := range g.open.Range {
			if request, _ := key.(*guardedRequest); !request.tokenWorks() {
				request.cancel()
			}
		}
		watcher.Next(ctx)
	}
}

func unauthorized(w http.ResponseWriter, why string) {
	w.Header().Set("WWW-Authenticate", `Bearer realm="docket"`)
	w.Header().Set("Connection", "close")
	http.Error(w, why, http.StatusUnauthorized)
}

func (r *guardedRequest) Read(p []byte) (int, error) {
	n, err := r.body.Read(p)
	if errors.Is(err, io.EOF) && !r.tokenWorks() {
		return 0, errRevoked
	}
	return n, err
}

func (r *guardedRequest) Close() error { return r.body.Close() }

func (r *guardedRequest) WriteHeader(status int) {
	if r.answering {
		return
	}
	r.answering, r.refused = true, !r.tokenWorks()
	_ = http.NewResponseController(r.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
	if r.refused {
		unauthorized(r.ResponseWriter, errRevoked.Error())
	} else {
		r.ResponseWriter.WriteHeader(status)
	}
}

func (r *guardedRequest) Write(p []byte) (int, error) {
	if r.WriteHeader(http.StatusOK); r.refused {
		return 0, errRevoked
	}
	return r.ResponseWriter.Write(p)
}

// FlushError serves http.ResponseController, for an answer that is a stream.
func (r *guardedRequest) FlushError() error {
	r.WriteHeader(http.StatusOK)
	return http.NewResponseController(r.ResponseWriter).Flush()
}
