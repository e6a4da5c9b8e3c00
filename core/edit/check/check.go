// Package check tests what a revision would write, and gathers its flags.
package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/item"
	"docket/core/phrase"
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
	unread, err := unreadFiles(ws, files)
	if err != nil {
		return nil, err
	}
	opens, err := checkOpens(ws, files, unread)
	if err != nil {
		return nil, err
	}
	checks := []stored.Check{opens}
	for _, b := range builtIns() {
		if check, ran := b.run(files, unread); ran {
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

// An unreadFile is of a kind that Docket reads, and may well be sound, but is locked or past a limit.
type unreadFile struct{ path, format, why string }

func unreadFiles(ws *workspace.Workspace, files []item.FileDiff) (unread []unreadFile, err error) {
	for _, f := range files {
		before, after := f.Diff.Before, f.Diff.After
		if after == nil || f.Diff.Identical {
			continue
		}
		stillLocked := before != nil && errors.Is(before.Problem, parsers.ErrEncrypted) && errors.Is(after.Problem, parsers.ErrEncrypted)
		if !stillLocked && !errors.Is(after.Problem, parsers.ErrLimit) {
			continue
		}
		// Text is what any file with no other format is tried as, a film too.
		format, _, _ := strings.Cut(parsers.ParserOf(f.Path), "/")
		_, mime, err := ws.Describe(stored.Version{Path: f.Path, Hash: f.After})
		if err != nil {
			return nil, err
		}
		if format != "text" || strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "json") || strings.HasSuffix(mime, "xml") {
			unread = append(unread, unreadFile{f.Path, format, f.Path + " was not read: " + after.Problem.Error()})
		}
	}
	return unread, nil
}

// checkOpens fails if a staged file is not what its name says.
func checkOpens(ws *workspace.Workspace, files []item.FileDiff, unread []unreadFile) (stored.Check, error) {
	var failures, left, untried []string
	read := 0
	for _, f := range files {
		switch at, after := slices.IndexFunc(unread, func(u unreadFile) bool { return u.path == f.Path }), f.Diff.After; {
		case after == nil:
		case at >= 0:
			left = append(left, unread[at].why)
		// A file that is only moved was as broken before.
		case after.Broken() && (!f.Diff.Identical || f.Diff.Before == nil || !f.Diff.Before.Broken()):
			failures = append(failures, f.Path+" does not open: "+after.Problem.Error())
		case after.Problem != nil:
			untried = append(untried, f.Path+": "+after.Problem.Error())
		default:
			read++
		}
		if f.Path != config.File || f.Diff.After == nil || f.Diff.After.Problem != nil {
			continue
		}
		// Settings that do not load would stop every later command.
		data, err := ws.Store.ReadBlob(f.After)
		if err != nil {
			return stored.Check{}, err
		}
		if _, err := config.Parse(data); err != nil {
			failures = append(failures, err.Error())
		}
	}
	covered := phrase.Plural(read, "file") + " read"
	if len(untried) > 0 {
		covered += "; not tried on " + strings.Join(untried, "; ")
	}
	return verdict("opens", covered, failures, left), nil
}
