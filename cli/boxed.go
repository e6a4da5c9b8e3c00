package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"docket/cli/relay"
	"docket/core"
	"docket/core/box/wire"

	"github.com/spf13/cobra"
)

// This file is docket inside `docket run`, where the store is out of sight.

// needsRun reports whether a command, typed in a box, is carried out by the run. The others stay
// in the box. One may be listed only if every path and program that it is given goes through the
// caller: a.openInput, core.Box.OpenFile or a.startServer.
func (a *app) needsRun(command *cobra.Command, args []string) bool {
	path := strings.TrimSpace(strings.TrimPrefix(command.CommandPath(), "docket"))
	switch first, _, _ := strings.Cut(path, " "); first {
	case "", "status", "files", "read", "outline", "search", "fresh", "stage", "reapply", "wait", "withdraw", "room", "draft", "inbox", "ledger",
		"list", "show", "approve", "reject", "send-back", "rebase", "trim", "amend", "combine", "undo", "impact", "log", "audit", "export", "gc":
		return true
	case "mcp":
		return !command.Flags().Changed("http")
	case "diff":
		since, _ := command.Flags().GetString("since")
		return since != "" || len(args) == 1 && !a.calledByGit(args)
	case "verify":
		return len(args) == 0
	}
	return slices.Contains([]string{"copy list", "copy refresh", "gate check", "gate amend", "gate stats", "gate proxy", "gate hook"}, path)
}

// leaveToRun hands a command to the run that this process is in, if there is one. It
// returns nil if the command is this process's to carry out.
func (a *app) leaveToRun(command *cobra.Command, args []string) error {
	switch needed := a.needsRun(command, args); {
	case a.call != nil && !needed:
		return core.ErrInBox
	case a.call != nil || !needed:
		return nil
	}
	isHook, dir := command.Name() == "hook", a.dir
	if isHook {
		dir = cmp.Or(dir, a.projectDir(args[0]))
	}
	run, inside := core.RunAround(dir, a.getenv(core.CopyVariable))
	in, _ := a.In.(*os.File)
	out, _ := a.Out.(*os.File)
	errs, _ := a.Err.(*os.File)
	if !inside || in == nil || out == nil || errs == nil {
		return nil
	}
	current, err := os.Getwd()
	if err != nil {
		return err
	}
	request := relay.Request{Args: a.Args, Environ: a.Environ, Dir: wire.Text(current), Here: wire.Text(run.Here)}
	code, err := relay.Caller{Request: request, In: in, Out: out, Err: errs, Start: a.startServer}.Call(run)
	switch {
	case err == nil:
		return exitStatus(code)
	case isHook:
		return usageError("%w", err) // At any exit code but 2, a client lets the call go on.
	}
	return err
}

// serveBox carries out one command for a box, as its agent.
func serveBox(ctx context.Context, system System) int {
	call, err := relay.Accept(system.In)
	if err != nil {
		fmt.Fprintln(system.Err, "docket:", err)
		return exitFailed
	}
	call.Exit(execute(ctx, System{Args: call.Args, Environ: call.Environ, In: call.In, Out: call.Out, Err: call.Err, Now: system.Now}, call))
	return exitDone
}

// box is the run that the command is carried out for, or nil.
func (a *app) box() *core.Box {
	if a.call == nil {
		return nil
	}
	return &a.call.Box
}

// absolutePath is localPath, from the root of the caller's file system.
func (a *app) absolutePath(path string) (string, error) {
	if path = a.localPath(path); a.call != nil && !filepath.IsAbs(path) {
		path = filepath.Join(string(a.call.Dir), path)
	}
	return filepath.Abs(path)
}
