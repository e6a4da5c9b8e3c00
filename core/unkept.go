package core

import (
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
)

// compareUnstored compares a version with the file at a path as it is now, after keep has
// failed with cause, so that a reviewer can still look at a store that is full or
// read-only. An agent gets cause: the read policy can screen only what is kept.
func compareUnstored(ws *workspace.Workspace, from stored.Version, path string, cause error) (*parsers.Diff, stored.Version, error) {
	if !ws.Actor.Reviewer || stop.CodeOf(cause) != stop.CodeFailed {
		return nil, stored.Version{}, cause
	}
	now, err := loadOutside(ws.Root(), ws.Folder.Abs(path), path, ws.Parsing)
	if err != nil {
		return nil, stored.Version{}, cause
	}
	old, err := ws.Parse(from)
	if err != nil {
		return nil, stored.Version{}, err
	}
	return parsers.Compare(old, now.parsed, from.Hash == now.hash, ws.Parsing), stored.Version{Path: path, Hash: now.hash}, nil
}
