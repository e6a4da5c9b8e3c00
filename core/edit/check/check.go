// Package check tests what a revision would write, and gathers its flags.
package check

import (
	"errors"
	"fmt"
	"strings"

	"docket/core/config"
	"docket/core/item"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/parsers"
)

// Run tests what a revision would write over a state.
func Run(ws *workspace.Workspace, state *tree.State, changes []stored.FileChange, files []item.FileDiff) ([]stored.Check, error) {
	settings, err := ws.Config()
	if err != nil {
		return nil, err
	}
	opens, err := checkOpens(ws, files)
	if err != nil {
		return nil, err
	}
	checks := []stored.Check{opens}
	for _, b := range builtIns() {
		if check, ran := b.run(files); ran {
			checks = append(checks, check)
		}
	}
	for _, c := range settings.Checks {
		check, ran, err := runCommand(ws, c, state, changes)
		if err != nil {
			return nil, fmt.Errorf("prepare the check %q: %w", c.Name, err)
		}
		if ran {
			checks = append(checks, check)
		}
	}
	return checks, nil
}

// checkOpens fails if a staged file is not what its name says.
func checkOpens(ws *workspace.Workspace, files []item.FileDiff) (stored.Check, error) {
	var failures, untested []string
	for _, f := range files {
		before, after := f.Diff.Before, f.Diff.After
		switch {
		case after == nil:
		// The edit did not do this to the file, and Docket cannot look further.
		case before != nil && after.Broken() && before.Broken() &&
			(f.Diff.Identical || errors.Is(before.Problem, parsers.ErrEncrypted) && errors.Is(after.Problem, parsers.ErrEncrypted)):
			untested = append(untested, f.Path+": "+after.Problem.Error())
		case after.Broken():
			failures = append(failures, f.Path+" does not open: "+after.Problem.Error())
		case after.Problem != nil:
			untested = append(untested, f.Path+": "+after.Problem.Error())
		case f.Path == config.File:
			// Settings that do not load would stop every later command.
			data, err := ws.Store.ReadBlob(f.After)
			if err != nil {
				return stored.Check{}, err
			}
			if _, err := config.Parse(data); err != nil {
				failures = append(failures, err.Error())
			}
		}
	}
	check := stored.Check{Name: "opens", Status: stored.CheckPass}
	if len(failures) > 0 {
		check.Status, check.Detail = stored.CheckFail, strings.Join(failures, "; ")
	} else if len(untested) > 0 {
		check.Detail = "not tried on " + strings.Join(untested, "; ")
	}
	return check, nil
}
