package cli

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"docket/cli/mcp"
	"docket/core"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

func (a *app) mcpCommand() *cobra.Command {
	var address, cert, key string
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the agents' commands as MCP tools",
		Long: `Serve the agents' commands over the Model Context Protocol, on standard input and
output. ` + "`docket setup CLIENT`" + ` tells a client to start it.

With --http, each agent is named by its token, from ` + "`docket token add`" + `. An address
with no host is on loopback. With --cert and --key, the traffic is encrypted.`,
		Example: "  docket mcp --as claude\n  docket mcp --http :8731\n  docket mcp --http 0.0.0.0:8731 --cert cert.pem --key key.pem",
		Args:    argCount(0, 0),
	}
	command.Flags().StringVar(&address, "http", "", "serve HTTP at `ADDR`")
	command.Flags().StringVar(&cert, "cert", "", "serve HTTPS, with the certificate in the PEM `FILE`")
	command.Flags().StringVar(&key, "key", "", "the PEM `FILE` with that certificate's private key")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if (cert == "") != (key == "") || cert != "" && address == "" {
			return usageError("--cert and --key go together, and with --http")
		}
		if a.actor().Reviewer {
			a.as = "agent"
		}
		server := mcp.Server{Version: version, Open: a.lazyDesk()}
		if address == "" {
			a.json = false // Standard output carries the protocol alone.
			return server.ServeStdio(command.Context(), a.actor(), a.In, a.Out)
		}
		if _, err := server.Open(); err != nil {
			return err
		}
		return a.serveHTTP(command.Context(), server, address, cert, key)
	}
	return command
}

// serveHTTP serves until it is interrupted, over TLS if there is a certificate.
func (a *app) serveHTTP(ctx context.Context, server mcp.Server, address, cert, key string) error {
	ctx, cancel := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer cancel()
	listener, err := mcp.Listen(ctx, address)
	if err != nil {
		return err
	}
	defer listener.Close()
	scheme := "http"
	if cert != "" {
		pair, err := tls.LoadX509KeyPair(a.localPath(cert), a.localPath(key))
		if err != nil {
			return stop.Errorf(stop.CodeConfig, "the certificate %s and the key %s cannot be used: %w", cert, key, err)
		}
		scheme, listener = "https", tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12})
	}
	fmt.Fprintf(a.Err, "docket: serving MCP at %s://%s/mcp\n", scheme, listener.Addr())
	if at, ok := listener.Addr().(*net.TCPAddr); ok && !at.IP.IsLoopback() && cert == "" {
		fmt.Fprintln(a.Err, "docket: other machines can reach this, and tokens travel unencrypted. Keep it to a private network, or give --cert and --key")
	}
	return server.Serve(ctx, listener)
}

// lazyDesk opens the workspace when it is first there.
func (a *app) lazyDesk() func() (*core.Desk, error) {
	var mu sync.Mutex
	var desk *core.Desk
	return func() (_ *core.Desk, err error) {
		mu.Lock()
		defer mu.Unlock()
		if desk == nil {
			desk, err = core.Open(a.options())
		}
		return desk, err
	}
}
