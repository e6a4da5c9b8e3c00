package core

import (
	"errors"
	"path"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/tree"
	"docket/parsers"
)

// The results of a check.
const (
	CheckPass = "pass"
	CheckFail = "fail"
)

// A Check is the result of one test of a revision.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
}

// runChecks tests what a revision would write.
func (d *Desk) runChecks(files []FileDiff) ([]Check, error) {
	opens, err := d.checkOpens(files)
	return []Check{opens}, err
}

// checkOpens fails if a staged file is not what its name says.
func (d *Desk) checkOpens(files []FileDiff) (Check, error) {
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
			data, err := d.store.ReadBlob(f.After)
			if err != nil {
				return Check{}, err
			}
			if _, err := config.Parse(data); err != nil {
				failures = append(failures, err.Error())
			}
		}
	}
	check := Check{Name: "opens", Status: CheckPass}
	if len(failures) > 0 {
		check.Status, check.Detail = CheckFail, strings.Join(failures, "; ")
	} else if len(untested) > 0 {
		check.Detail = "not tried on " + strings.Join(untested, "; ")
	}
	return check, nil
}

// Flags of an edit as a whole, beside those of its changes.
const (
	// FlagConfig is an edit to what steers Docket itself.
	FlagConfig = "config"
	// FlagUnseen is an edit with a part that changed and was not compared.
	FlagUnseen = "unseen"
)

// ConfigWarning says what FlagConfig means.
const ConfigWarning = "This edit changes Docket's own settings, or which files it looks at"

// flagsOf gathers what a reviewer should know before opening an edit.
func flagsOf(files []FileDiff) []string {
	var flags []string
	add := func(flag string) {
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for _, f := range files {
		for _, name := range []string{strings.ToLower(f.Path), strings.ToLower(f.From)} {
			if name == config.File || slices.Contains(tree.IgnoreFiles[:], path.Base(name)) {
				add(FlagConfig)
			}
		}
		if len(f.Unseen) > 0 {
			add(FlagUnseen)
		}
		for change := range f.Diff.Changes() {
			for _, flag := range change.Flags {
				add(flag)
			}
		}
	}
	slices.Sort(flags)
	return flags
}
