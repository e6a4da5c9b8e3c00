package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"docket/cli/gate/hooks"
	"docket/core"
	"docket/core/stored"

	"github.com/spf13/cobra"
)

func (a *app) gateHookCommand() *cobra.Command {
	var hook hooks.Hook
	command := &cobra.Command{
		Use:   "hook CLIENT",
		Short: "Check an agent client's tool calls, as its hook",
		Long: `Answer one event of claude, codex, cursor or gemini, from standard input: check a
call before it runs, or put its result in the ledger. ` + "`docket setup CLIENT --hooks`" + `
tells the client to run this.

A call that passes gets no answer, so the client's own prompts still apply.`,
		Example:   "  docket gate hook claude\n  docket gate hook codex --refuse-writes",
		Args:      argCount(1, 1),
		ValidArgs: hooks.Clients(),
	}
	command.Flags().BoolVar(&hook.RefuseWrites, "refuse-writes", false, "refuse the client's own edits to the workspace, and say how to stage them")
	durationFlag(command, &hook.Hold, "wait", 15*time.Second, "how long a call that asks for a person waits for the verdict")
	command.RunE = func(command *cobra.Command, words []string) error {
		a.json = false // Standard output carries the client's own format.
		hook.Client = words[0]
		if !slices.Contains(hooks.Clients(), hook.Client) {
			return usageError("Docket has no hook for %q; it has them for %s", hook.Client, strings.Join(hooks.Clients(), ", "))
		} else if terminal(a.In) {
			return usageError("a client runs this, with an event on standard input. `docket setup %s --hooks` sets that up", hook.Client)
		}
		hook.Options = core.Options{Dir: a.dir, Now: a.Now, MarksDir: marksDir(), Box: a.box(), Actor: stored.Actor{Name: cmp.Or(a.as, a.getenv("DOCKET_AGENT")), Task: a.actor().Task}}
		if a.call != nil {
			hook.Options.Actor.Name = a.call.Box.Agent
		}
		hook.Project = a.projectDir(hook.Client)
		hook.Command = func(agent string, args ...string) string {
			a.as = agent
			return a.commandLine(args...)
		}
		answer, err := hook.Answer(command.Context(), a.In)
		_, _ = a.out.Write(answer)
		return err
	}
	return command
}

// projectDir is the project's root, if the client's environment has it.
func (a *app) projectDir(client string) string {
	return a.getenv(strings.ToUpper(client) + "_PROJECT_DIR")
}
