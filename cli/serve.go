package cli

import (
	_ "embed"
	"fmt"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"docket/cli/mcp"
	"docket/core"
	"docket/diffview/styled"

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

func (a *app) tokenCommand() *cobra.Command {
	add := &cobra.Command{
		Use: "add NAME", Short: "Make a token for an agent; it is shown only now", Example: "  docket token add analyst", Args: arguments(1, 1),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			token, err := desk.AddToken(args[0])
			if err != nil {
				return err
			}
			return a.answer(token, func(p *printer) {
				if p.say(token.Token); terminal(a.Out) {
					p.line(muted("This is shown only now. " + token.Name + " sends it as Authorization: Bearer TOKEN"))
				}
			})
		}),
	}
	list := &cobra.Command{
		Use: "list", Short: "List who has a token", Example: "  docket token list", Args: arguments(0, 0),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			list, err := desk.Tokens()
			if err != nil {
				return err
			}
			return a.answer(list, func(p *printer) {
				if len(list.Tokens) == 0 {
					p.say("There are no tokens.")
				}
				for _, token := range list.Tokens {
					p.line(styled.Join(muted(token.Created.Local().Format(time.DateTime)+"  "), styled.Plain(token.Name)))
				}
			})
		}),
	}
	revoke := &cobra.Command{
		Use: "revoke NAME", Short: "End an agent's tokens at once", Example: "  docket token revoke analyst", Args: arguments(1, 1),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, args []string) error {
			revoked, err := desk.RevokeTokens(args[0])
			if err != nil {
				return err
			}
			return a.answer(revoked, func(p *printer) { p.sayf("Revoked %s of %s.", core.Plural(len(revoked.Tokens), "token"), args[0]) })
		}),
	}
	return parent(&cobra.Command{Use: "token", Short: "Let agents in over HTTP", Example: "  docket token add analyst"}, add, list, revoke)
}

//go:embed guide.md
var guide string

func (a *app) guideCommand() *cobra.Command {
	return &cobra.Command{
		Use: "guide", Short: "Print the page that teaches an agent the workflow", Example: "  docket guide >> AGENTS.md", Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return a.answer(struct {
				Guide string `json:"guide"`
			}{guide}, func(p *printer) { _, _ = p.out.WriteString(guide) })
		},
	}
}
