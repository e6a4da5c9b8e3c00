package core

import (
	"errors"
	"strings"

	"docket/core/config"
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
