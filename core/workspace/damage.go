package workspace

// The kinds of Finding in a store, with the way out of each.
const (
	FindingDatabase    = "database"
	FindingHeader      = "header"
	FindingPutBack     = "put-back"
	FindingInterrupted = "interrupted"
	FindingLog         = "log"
	FindingRecord      = "record"
	FindingBlob        = "blob"

	fromBackup = "Your own files are not affected. Put back .docket/docket.db from a backup"
	startAnew  = "move the .docket folder out of the workspace and run `docket init`: history stays in the old folder, and waiting edits must be staged again"
)

// Recovery says how to mend a kind of damage.
func Recovery(kind string) string {
	switch kind {
	case FindingHeader:
		return "Run `docket verify --repair` to go on from the other one, then see in `docket log` whether the last act needs doing again"
	case FindingPutBack:
		return "Your own files are not affected. If a sync client is still at work, let it finish; if it kept the newer .docket/docket.db as a conflicted copy, put that in its place. " +
			"Otherwise run `docket verify --repair` to go on from here: what was staged, decided or sent since is lost"
	case FindingInterrupted:
		return "Mend that cause, such as a full disk or a folder's permissions. The next command then finishes the work or rolls it back"
	case FindingLog:
		return fromBackup + ". With no backup, work can go on, but the log, audits and exports stop there. For a clean log, " + startAnew
	case FindingRecord:
		return fromBackup + ". With no backup, reject what is named here and have it staged again; or " + startAnew
	case FindingBlob:
		return "Put a copy of that version anywhere in the workspace, or put back .docket/blobs from a backup, and run `docket verify --repair`. " +
			"With no copy, run it all the same: other work then goes on, but that version cannot be shown, written or put back"
	}
	return fromBackup + ". With no backup, " + startAnew
}
