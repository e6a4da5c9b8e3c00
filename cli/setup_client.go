package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"docket/cli/clients"
	"docket/core"

	"github.com/spf13/cobra"
)

type clientSetupAnswer struct {
	Client string `json:"client"`
	File   string `json:"file"`
	// Changed is false if the file had a server called docket already.
	Changed bool          `json:"changed"`
	Entry   clients.Entry `json:"entry"`
}

func (a *app) setupClientCommand(client clients.Client) *cobra.Command {
	return &cobra.Command{
		Use:     client.Name,
		Short:   "Give " + client.Title + " Docket's tools, in " + client.File,
		Example: "  docket setup " + client.Name,
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			root, err := filepath.Abs(cmp.Or(a.dir, "."))
			desk, missing := core.Open(a.options())
			if missing == nil {
				root = desk.Root()
			} else if core.CodeOf(missing) != core.CodeNoWorkspace || err != nil {
				return cmp.Or(err, missing)
			}
			answer := clientSetupAnswer{Client: client.Name, File: filepath.Join(root, client.File), Entry: client.Entry(program())}
			if answer.Changed, err = clients.Rewrite(answer.File, func(old []byte) ([]byte, error) { return client.AddServer(old, answer.Entry) }); err != nil {
				return core.Errorf(core.CodeConfig, "%w", err)
			}
			return a.answer(answer, func(p *printer) {
				if answer.Changed {
					p.sayf("Added a server called docket to %s:", answer.File)
					p.sayf("  %s %s", answer.Entry.Command, strings.Join(answer.Entry.Args, " "))
				} else {
					p.sayf("%s has a server called docket already, and is left as it is.", answer.File)
				}
				if missing != nil {
					p.say("This folder is not a workspace yet: run `docket init`.")
				}
				p.say(client.Next)
			})
		},
	}
}

// program is how another program can start this one: by name if that finds it, so that the setting suits every clone.
func program() string {
	if _, err := exec.LookPath("docket"); err != nil {
		if path, err := os.Executable(); err == nil {
			return path
		}
	}
	return "docket"
}
