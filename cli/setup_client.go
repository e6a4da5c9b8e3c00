package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"docket/cli/clients"
	"docket/cli/print"
	"docket/cli/spell"
	"docket/core"
	"docket/core/stop"

	"github.com/spf13/cobra"
)

type clientSetupAnswer struct {
	Client string `json:"client"`
	File   string `json:"file"`
	// Changed is false if the file had a server called docket already.
	Changed bool          `json:"changed"`
	Entry   clients.Entry `json:"entry"`
	Hooks   *hooksAnswer  `json:"hooks,omitempty"`
}

type hooksAnswer struct {
	File string `json:"file"`
	// Changed is false if each event had Docket's hook already.
	Changed bool     `json:"changed"`
	Events  []string `json:"events"`
	Command string   `json:"command"`
}

func (a *app) setupClientCommand(client clients.Client) *cobra.Command {
	command := &cobra.Command{
		Use:     client.Name,
		Short:   "Give " + client.Title + " Docket's tools, in " + client.File,
		Example: "  docket setup " + client.Name,
		Args:    argCount(0, 0),
	}
	var withHooks, refuseWrites bool
	if file := client.Hooks().File; file != "" {
		command.Short = "Give " + client.Title + " Docket's tools, and have it stage its edits"
		command.Example += "\n  docket setup " + client.Name + " --hooks=false"
		command.Flags().BoolVar(&withHooks, "hooks", true, "put its tool calls through Docket, by hooks in "+file+"; --hooks=false leaves them out")
		command.Flags().BoolVar(&refuseWrites, "refuse-writes", true, "have the hooks refuse its own edits, so that it stages them; --refuse-writes=false lets it write")
	}
	command.RunE = func(*cobra.Command, []string) error {
		root, err := filepath.Abs(cmp.Or(a.dir, "."))
		desk, missing := a.open()
		if missing == nil {
			root = desk.Root()
		} else if stop.CodeOf(missing) != stop.CodeNoWorkspace || err != nil {
			return cmp.Or(err, missing)
		}
		answer, err := setUpClient(client, root, withHooks, refuseWrites)
		if err != nil {
			return stop.Errorf(stop.CodeConfig, "%w", err)
		}
		return a.answer(&answer, func(p *print.Printer) {
			printClientSetup(p, answer)
			switch {
			case withHooks && refuseWrites:
				p.Sayf("%s's own edits to this folder are now refused, so it stages them for your review.", client.Title)
			case withHooks:
				p.Sayf("%s can still change files itself, with no review.", client.Title)
			default:
				p.Sayf("No hooks were added or removed. Without them, %s can change files itself, with no review.", client.Title)
			}
			if missing != nil {
				p.Say("This folder is not a workspace yet: run `docket init`.")
			} else if answer.Hooks != nil {
				printGateState(p, desk)
			}
			p.Say(client.Next)
			if answer.Hooks != nil && client.Hooks().Next != "" {
				p.Say(client.Hooks().Next)
			}
		})
	}
	return command
}

func setUpClient(client clients.Client, root string, withHooks, refuseWrites bool) (answer clientSetupAnswer, err error) {
	program, err := ownCommand()
	if err != nil {
		return answer, err
	}
	answer = clientSetupAnswer{Client: client.Name, File: filepath.Join(root, client.File), Entry: client.Entry(program)}
	hooks, flag := client.Hooks(), ""
	if refuseWrites {
		flag = clients.RefuseWrites
	}
	// Every shell that a client uses takes a path with forward slashes.
	run := spell.Quote(filepath.ToSlash(program)) + " gate hook " + client.Name
	if withHooks {
		answer.Hooks = &hooksAnswer{File: filepath.Join(root, hooks.File), Events: hooks.Events, Command: strings.TrimSpace(run + " " + flag)}
		// Neither file is written unless both can be.
		if _, err := clients.Rewrite(answer.Hooks.File, func(old []byte) ([]byte, error) {
			_, err := hooks.Add(old, run, flag)
			return old, err
		}); err != nil {
			return answer, err
		}
	}
	answer.Changed, err = clients.Rewrite(answer.File, func(old []byte) ([]byte, error) { return client.AddServer(old, answer.Entry) })
	if err == nil && withHooks {
		answer.Hooks.Changed, err = clients.Rewrite(answer.Hooks.File, func(old []byte) ([]byte, error) { return hooks.Add(old, run, flag) })
	}
	return answer, err
}

func printClientSetup(p *print.Printer, answer clientSetupAnswer) {
	if answer.Changed {
		p.Sayf("Added a server called docket to %s:", answer.File)
		p.Sayf("  %s %s", answer.Entry.Command, strings.Join(answer.Entry.Args, " "))
	} else {
		p.Sayf("%s has a server called docket already, which is left as it is.", answer.File)
	}
	if hooks := answer.Hooks; hooks != nil && hooks.Changed {
		p.Sayf("Added a hook for %s to %s:", strings.Join(hooks.Events, ", "), hooks.File)
		p.Say("  " + hooks.Command)
	} else if hooks != nil {
		p.Sayf("%s has Docket's hooks already, which are left as they are.", hooks.File)
	}
}

// printGateState says what a person who has just added hooks would not expect.
func printGateState(p *print.Printer, desk *core.Desk) {
	switch _, gated, err := desk.Gate.PolicyName(); {
	case err != nil:
		p.Sayf("The hooks will stop every call until this is mended: %v", err)
	case gated:
		p.Say("Other servers' MCP tools are now stopped unless the policy names them.")
	default:
		p.Say("There is no policy yet, so other servers' tools are not checked. `docket gate init` writes one.")
	}
}
