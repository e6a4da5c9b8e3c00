package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	"docket/cli/print"
	"docket/core"

	"github.com/spf13/cobra"
)

// version is set by a release build.
var version = "0.1.0"

type versionAnswer struct {
	Version string `json:"version"`
	Commit  string `json:"commit,omitempty"`
}

// Groups of commands in the help.
const (
	groupStart  = "start"
	groupAgent  = "agent"
	groupReview = "review"
)

// Commands returns the tree of commands, to be looked at and not run.
func Commands() *cobra.Command { return new(app).rootCommand() }

func (a *app) rootCommand() *cobra.Command {
	var showVersion bool
	root := &cobra.Command{
		Use:   "docket",
		Short: "Review what AI agents want to change, before it is written",
		Long: `Docket is the review desk between AI agents and your files. Agents stage edits;
you see each diff with the evidence behind it, and approve, reject or send back.

With no command it opens the review screen. With no terminal it prints the queue.

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 blocked or refused (the answer
lists options), 4 a wait ran out of time.`,
		Example: `  docket demo     try it on an example workspace
  docket init     make this folder a workspace
  docket          open the review screen`,
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(command *cobra.Command, args []string) error {
			a.started = true
			return a.leaveToRun(command, args)
		},
		RunE: func(command *cobra.Command, _ []string) error {
			if showVersion {
				return a.printVersion()
			}
			return a.review(command.Context())
		},
	}
	root.SetOut(a.out)
	root.SetErr(a.Err)
	root.Flags().BoolVar(&showVersion, "version", false, "print the version")
	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "dir", "C", "", "run as if started in `DIR`")
	flags.StringVar(&a.as, "as", "", "act as the agent `NAME` (or set DOCKET_AGENT)")
	flags.StringVar(&a.reviewer, "reviewer", "", "act for the person `NAME`, from a script")
	flags.StringVar(&a.task, "task", "", "group reads and edits under `TASK` (or set DOCKET_TASK)")
	flags.IntVar(&a.turn, "turn", 0, "label a read with the agent's turn `N`")
	flags.BoolVar(&a.json, "json", false, "print one JSON object, for errors too")

	cobra.EnableCommandSorting = false
	for _, group := range []struct {
		id, title string
		commands  []*cobra.Command
	}{
		{groupStart, "Start:", []*cobra.Command{a.demoCommand(), a.initCommand(), a.setupCommand(), a.statusCommand(), a.mcpCommand(), a.tokenCommand()}},
		{groupAgent, "For agents:", []*cobra.Command{
			a.filesCommand(), a.outlineCommand(), a.readCommand(), a.searchCommand(), a.freshCommand(), a.stageCommand(), a.reapplyCommand(), a.waitCommand(), a.withdrawCommand(),
			a.guideCommand(), a.copyCommand(), a.runCommand(),
			a.roomCommand(), a.draftCommand(), a.inboxCommand(), a.gateCommand(), a.ledgerCommand(),
		}},
		{groupReview, "For reviewers:", []*cobra.Command{
			a.listCommand(), a.showCommand(), a.diffCommand(), a.approveCommand(), a.rejectCommand(), a.sendBackCommand(),
			a.rebaseCommand(), a.trimCommand(), a.amendCommand(), a.combineCommand(), a.undoCommand(), a.impactCommand(),
			a.logCommand(), a.auditCommand(), a.exportCommand(), a.verifyCommand(), a.gcCommand(),
		}},
	} {
		root.AddGroup(&cobra.Group{ID: group.id, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.id
			root.AddCommand(command)
		}
	}
	root.AddCommand(a.textconvCommand())
	root.AddCommand(a.manCommand())
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, args []string) error {
			_, _, err := root.Find(args)
			return err
		}
	}
	return root
}

func (a *app) printVersion() error {
	answer := versionAnswer{Version: version}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				answer.Commit = setting.Value
			}
		}
	}
	return a.answer(&answer, func(p *print.Printer) {
		p.Say(strings.TrimSpace(fmt.Sprintf("docket %s %.12s", answer.Version, answer.Commit)))
	})
}

// inWorkspace makes a command that runs in the workspace around the current folder.
func (a *app) inWorkspace(run func(command *cobra.Command, desk *core.Desk, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		desk, err := a.open()
		if err != nil {
			return err
		}
		return run(command, desk, args)
	}
}
