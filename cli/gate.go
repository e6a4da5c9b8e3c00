package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"docket/cli/print"
	"docket/core"
	"docket/core/access"
	"docket/core/phrase"
	"docket/core/policy"
	"docket/core/read"
	"docket/core/stop"
	"docket/diffview/styled"
	"docket/docs/policies"

	"github.com/spf13/cobra"
)

func (a *app) gateCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
		Use:   "gate",
		Short: "Check tool calls against a policy",
		Long: `The gate checks each tool call that changes something against the rules in a
policy file, and against what earlier calls returned.`,
		Example: "  docket gate init\n  docket gate test\n  docket gate replay calls.jsonl",
	}, a.gateInitCommand(), a.gateTestCommand(), a.gateReplayCommand(), a.gateCheckCommand(), a.gateAmendCommand(), a.gateStatsCommand(),
		a.gateProxyCommand(), a.gateHookCommand())
}

type gateInitAnswer struct {
	Policy string `json:"policy"`
}

func (a *app) gateInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init [POLICY]",
		Example: "  docket gate init",
		Short:   "Write a commented policy to start from",
		Args:    argCount(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			path, name, err := a.policyFile(args...)
			if err != nil {
				return err
			}
			if err := createFile(path, policies.Starter); errors.Is(err, fs.ErrExist) {
				return stop.Errorf(stop.CodeInvalid, "%s is already there, and was left as it is; name another file, as in `docket gate init new.toml`", name)
			} else if err != nil {
				return err
			}
			return a.answer(&gateInitAnswer{path}, func(p *print.Printer) {
				p.Sayf("Wrote %s. Put your own tools and rules in it, then run:", name)
				p.Say("  " + p.Command(append([]string{"gate", "test"}, args...)...))
			})
		},
	}
}

func createFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// policyFile finds the policy that is named, or else the workspace's, or else
// policy.toml here. It also returns what to call the file.
func (a *app) policyFile(named ...string) (path, name string, err error) {
	name = "policy.toml"
	if len(named) > 0 && named[0] != "" {
		name = named[0]
	} else if desk, err := a.open(); err == nil {
		path, err = desk.PolicyPath()
		return path, filepath.Base(path), err
	} else if run, inside := core.RunAround(a.dir, ""); inside {
		path, err = run.PolicyPath()
		return path, filepath.Base(path), err
	} else if stop.CodeOf(err) != stop.CodeNoWorkspace {
		return "", "", err
	}
	path = name
	if !filepath.IsAbs(path) {
		path = filepath.Join(a.dir, path)
	}
	path, err = filepath.Abs(path)
	return path, name, err
}

type mistakesAnswer struct {
	Error    stop.Cause      `json:"error"`
	Mistakes policy.Mistakes `json:"mistakes"`
}

// loadPolicy compiles a policy, and prints its mistakes if it has any.
func (a *app) loadPolicy(named ...string) (*policy.Policy, string, error) {
	path, name, err := a.policyFile(named...)
	if err != nil {
		return nil, "", err
	}
	// A mistake quotes the file, so only the workspace's own policy is read whatever the read policy says.
	if own, _, _ := a.policyFile(); path != own {
		if err := access.GuardInput(a.options(), path); err != nil {
			return nil, "", err
		}
	}
	file, err := read.OpenInput("", path)
	if stop.CodeOf(err) == stop.CodeNotFound {
		return nil, "", stop.Errorf(stop.CodeNotFound, "there is no policy at %s; `docket gate init` writes one to start from", path)
	} else if err != nil {
		return nil, "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, policy.MaxBytes+1))
	if err != nil {
		return nil, "", err
	}
	loaded, err := policy.Load(name, data)
	mistakes, ok := errors.AsType[policy.Mistakes](err)
	if !ok {
		return loaded, name, err
	}
	if a.json {
		err = stop.Errorf(stop.CodeConfig, "%w", err)
		return nil, "", a.failAfter(err, print.JSON(a.out, mistakesAnswer{stop.Cause{Code: stop.CodeConfig, Message: err.Error()}, mistakes}))
	}
	for _, mistake := range mistakes {
		fmt.Fprintln(a.Err, styled.Safe(fmt.Sprintf("%s line %d: %s", mistake.File, mistake.Line, mistake.Message)))
		if mistake.Suggestion != "" {
			fmt.Fprintln(a.Err, "  "+styled.Safe(mistake.Suggestion))
		}
	}
	return nil, "", stop.Errorf(stop.CodeConfig, "%s has %s", name, phrase.Plural(len(mistakes), "mistake"))
}

func (a *app) clock() time.Time {
	if a.Now != nil {
		return a.Now()
	}
	return time.Now()
}
