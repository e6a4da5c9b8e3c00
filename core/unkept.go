package core

import (
	"docket/core/stop"
	"docket/parsers"
)

// compareUnkept compares a version with the file at a path as it is now, after keep has
// failed with cause, so that a reviewer can still look at a store that is full or
// read-only. An agent gets cause: the read policy can screen only what is kept.
func (d *Desk) compareUnkept(from version, path string, cause error) (*parsers.Diff, version, error) {
	if !d.actor.Reviewer || stop.CodeOf(cause) != stop.CodeFailed {
		return nil, version{}, cause
	}
	now, err := loadLoose(d.Root(), d.folder.Abs(path), path, d.parsing)
	if err != nil {
		return nil, version{}, cause
	}
	old, err := d.parse(from)
	if err != nil {
		return nil, version{}, err
	}
	return parsers.Compare(old, now.parsed, from.hash == now.hash, d.parsing), version{path, now.hash}, nil
}
