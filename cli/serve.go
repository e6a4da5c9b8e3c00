package cli

import (
	"fmt"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"docket/cli/mcp"
	"docket/core"

	"github.com/spf13/cobra"
)

func (a *app) mcpCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the agents' commands as MCP tools",
		Long: `Serve the agents' commands over the Model Context Protocol, on standard input and
output. ` + "`docket setup CLIENT`" + ` tells a client to start it.

With --http, each agent is named by its token, from ` + "`docket token add`" + `. An address
with no host is on loopback. The traffic is not encrypted.`,
		Example: "  docket mcp --as claude\n  docket mcp --http :8731",
		Args:    arguments(0, 0),
	}
	command.Flags().StringVar(&address, "http", "", "serve HTTP at `ADDR`")
	command.RunE = func(command *cobra.Command, _ []string) error {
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
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		listener, err := mcp.Listen(ctx, address)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.Err, "docket: serving MCP at http://%s/mcp\n", listener.Addr())
		if at, ok := listener.Addr().(*net.TCPAddr); ok && !at.IP.IsLoopback() {
			fmt.Fprintln(a.Err, "docket: other machines can reach this, and tokens travel unencrypted. Keep it to a private network, or put TLS in front")
		}
		return server.Serve(ctx, listener)
	}
	return command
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
