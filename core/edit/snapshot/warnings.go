package snapshot

import (
	"fmt"

	"docket/core/folder"
	"docket/core/phrase"
	"docket/core/stored"
)

// Warnings returns what a reviewer must accept about the files themselves before changes are
// written to them. nextSave is what the next save of an open document would do.
func Warnings(disk *folder.Folder, changes []stored.FileChange, nextSave string) (warnings []stored.Blocker) {
	warn := func(kind stored.BlockerKind, path, format string, args ...any) {
		warnings = append(warnings, stored.Blocker{Kind: kind, Path: path, Message: path + " " + fmt.Sprintf(format, args...)})
	}
	for _, w := range stored.WritesOf(changes) {
		if lock, open := disk.OfficeLock(w.Path); open {
			by := ""
			if lock.User != "" {
				by = " (" + lock.User + ")"
			}
			warn(stored.FileOpen, w.Path, "is open in %s%s, whose next save would %s. Close it there first", lock.Program, by, nextSave)
		}
	}
	for _, change := range changes {
		if change.Before == "" {
			continue
		}
		path := change.Base().Path
		traits := disk.Traits(path)
		if traits.ReadOnly {
			warn(stored.ReadOnly, path, "is read-only, and this would change it all the same")
		}
		if change.After == "" {
			continue
		}
		if traits.OtherNames > 0 {
			warn(stored.HardLink, path, "has %s (a hard link), which would become a separate file with the old content", phrase.Plural(traits.OtherNames, "other name"))
		}
		if traits.OtherOwner {
			warn(stored.OtherOwner, path, "belongs to another user or group, and would become yours")
		}
	}
	return warnings
}
