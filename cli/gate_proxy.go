package cli

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"docket/cli/gate/proxy"
	"docket/core"
	"docket/diffview/styled"

	"github.com/spf13/cobra"
)

// exitStatus is the end of a command that passes on another program's, and prints nothing.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func (a *app) gateProxyCommand() *cobra.Command {
	var p proxy.Proxy
	command := &cobra.Command{
		Use:   "proxy -- SERVER...",
		Short: "Stand in front of an MCP server, and check its tool calls",
		Long: `Start an MCP server, and stand between it and the client on standard input and
output. Results fill the ledger, and each write is checked against the policy
before the server sees it. All else passes untouched.

Each connection has a ledger of its own, unless --task names one.`,
		Example: "  docket gate proxy -- npx -y @modelcontextprotocol/server-filesystem notes\n  docket gate proxy --as support --task ticket-81 -- python3 shop.py",
		Args:    argCount(1, -1),
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	durationFlag(command, &p.Hold, "wait", 30*time.Second, "how long a call that asks for a person waits for the verdict")
	durationFlag(command, &p.Timeout, "timeout", 10*time.Minute, "give up on a call after this long with no answer or progress; 0 is never")
	flags.BoolVar(&p.TrustHints, "trust-hints", false, "let through the tools that the server calls read-only, if the policy does not name them")
	command.RunE = func(command *cobra.Command, words []string) (err error) {
		a.json = false // Standard output carries the protocol alone.
		if a.actor().Reviewer {
			a.as = "agent"
		}
		options := a.options()
		private := options.Actor.Task == ""
		if private {
			options.Actor.Task = options.Actor.Name + "-" + strings.ToLower(rand.Text()[:8])
		}
		if p.Desk, err = core.Open(options); err != nil {
			return err
		} else if private {
			end := p.Desk.Gate.BeginPrivateTask()
			defer end()
		}
		p.Command = a.commandLine
		p.Logf = func(format string, args ...any) {
			fmt.Fprintln(a.Err, "docket:", styled.Safe(fmt.Sprintf(format, args...)))
		}
		if err := p.Desk.Gate.PolicyProblem(); err != nil {
			p.Logf("every call will be stopped: %v", err)
		}
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer signal.Stop(signals)
		server, err := a.startServer(words)
		if err != nil {
			return err
		}
		if status := p.Run(command.Context(), server, a.In, a.Out, signals); status != 0 {
			return exitStatus(status)
		}
		return nil
	}
	return command
}

// startServer starts a server where the command was typed: for one from a box, in the box.
func (a *app) startServer(words []string) (*proxy.Server, error) {
	if a.call != nil {
		return a.call.Start(words)
	}
	server := exec.Command(words[0], words[1:]...) //nolint:noctx // The proxy ends it.
	server.Dir, server.Env, server.Stderr = a.dir, a.Environ, a.Err
	return proxy.Start(server)
}
