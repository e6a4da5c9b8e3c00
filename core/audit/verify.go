package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"docket/core/audit/sealed"
	"docket/core/item"
	"docket/core/place"
	"docket/core/read"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
)

// An ExportCheck is what VerifyExport found.
type ExportCheck struct {
	// Error is set unless OK.
	Error *stop.Cause `json:"error,omitempty"`
	File  string      `json:"file"`
	OK    bool        `json:"ok"`
	// Hash is that of the whole zip, to hold against the one in the workspace's log.
	Hash stored.Hash `json:"hash"`
	// The rest but Findings is what its record says, and is left out unless OK.
	ID         string           `json:"id,omitempty"`
	Rev        int              `json:"rev,omitempty"`
	Summary    string           `json:"summary,omitempty"`
	Status     stored.Status    `json:"status,omitempty"`
	Reviewer   string           `json:"reviewer,omitempty"`
	ExportedAt time.Time        `json:"exported_at,omitzero"`
	Enclosed   []ExportedFile   `json:"enclosed,omitempty"`
	Findings   []stored.Finding `json:"findings"`
}

// VerifyExport checks a zip that Export wrote, with no workspace: its seal, its files
// against its record, and its record against its events. A relative path starts at dir.
func VerifyExport(options workspace.Options, path string) (*ExportCheck, error) {
	file, err := read.OpenInput(options.Dir, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	archive, err := sealed.Open(file, info.Size())
	if errors.Is(err, sealed.ErrNotSealed) {
		return nil, stop.Errorf(stop.CodeInvalid, "%s: %w", path, err)
	} else if err != nil {
		return nil, err
	}
	var record ExportRecord
	problems := archive.Problems
	if len(problems) == 0 {
		data, err := archive.Read(recordEntry)
		if err == nil {
			err = json.Unmarshal(data, &record)
		}
		switch {
		case record.Format > exportFormat:
			return nil, stop.Errorf(stop.CodeNewerStore, "%s was made by a newer Docket (format %d; this one reads up to %d): upgrade Docket to check it", path, record.Format, exportFormat)
		case err != nil || record.Item == nil || record.Item.Edit == nil:
			problems = []string{recordEntry + " is not the record of an edit"}
		default:
			problems = slices.Concat(record.againstFiles(archive, options.Parsing()), record.againstEvents())
		}
	}
	check := &ExportCheck{File: path, OK: len(problems) == 0, Hash: archive.Hash, Findings: []stored.Finding{}}
	for _, problem := range problems {
		check.Error = &stop.Cause{Code: stop.CodeDamaged, Message: path + " is not as it was exported"}
		check.Findings = append(check.Findings, stored.Finding{Kind: "export", Message: problem, Recover: "Do not rely on this copy. Ask for a new one, made in the workspace with `docket export`"})
	}
	if it := record.Item; check.OK {
		check.ID, check.Rev, check.Summary, check.Status = it.ID, it.Rev, it.Summary, it.Status
		if check.ExportedAt, check.Enclosed = record.ExportedAt, record.Enclosed; it.Submission != nil {
			check.Reviewer = it.Submission.Reviewer
		} else if it.Rev != it.LatestRev {
			check.Status = "replaced"
		}
	}
	return check, nil
}

// againstFiles holds the record's hashes and quotations against the files beside it.
func (record *ExportRecord) againstFiles(archive *sealed.Archive, parsing parsers.Options) (problems []string) {
	for _, want := range exportedFiles(record.Item) {
		left := slices.ContainsFunc(record.Enclosed, func(e ExportedFile) bool {
			return e.LeftOut != "" && e.Role == want.Role && e.Path == want.Path && e.Hash == want.Hash
		})
		if left {
			continue
		}
		if archive.Entries[want.Entry] != want.Hash {
			problems = append(problems, fmt.Sprintf("%s is not version %s, which the record names", want.Entry, want.Hash.Short()))
			continue
		}
		var file *parsers.File
		for _, ev := range record.Item.Evidence {
			if want.Role != "source" || ev.Path != want.Path || ev.Hash != want.Hash || len(ev.Withheld) > 0 {
				continue
			}
			if named := parsers.EncodingIn(ev.Parser); file == nil || named != parsing.Encoding {
				parsing.Encoding = named
				data, err := archive.Read(want.Entry)
				if err != nil {
					break // It is too large to have been quoted.
				}
				file = parsers.Parse(ev.Path, data, parsing)
			}
			if file.Parser == ev.Parser && !quotes(file, ev) {
				problems = append(problems, fmt.Sprintf("the record's quotation of %s is not what that file says", place.Name(ev.Path, ev.Locator)))
			}
		}
	}
	return problems
}

func quotes(file *parsers.File, ev item.Evidence) bool {
	selection, err := file.Select(ev.Locator)
	if err != nil {
		return false
	}
	text, _ := file.Excerpt(selection, stored.ExcerptBytes)
	// JSON has no way to carry bytes that are not UTF-8.
	return string([]rune(text)) == ev.Text
}

// againstEvents requires the log to tell of the same files, and of the approval if there is one.
func (record *ExportRecord) againstEvents() (problems []string) {
	it, approved := record.Item, false
	for _, e := range record.Events {
		if e.Rev != it.Rev || e.Kind == "undo" {
			continue
		}
		// An agent's export has no word of the files that it is denied.
		for _, logged := range e.Files {
			if !slices.ContainsFunc(it.Files, func(f item.FileDiff) bool {
				return logged == stored.FileChange{Path: f.Path, From: f.From, Before: f.Before, After: f.After}
			}) {
				problems = append(problems, fmt.Sprintf("event %d, %s, names a change to %s that the record does not have", e.Seq, e.Kind, logged.Path))
			}
		}
		approval := it.Submission
		approved = approved || it.CombinedInto != "" && approval == nil && e.Kind == stored.Approved.Verb()
		approved = approved || approval != nil && e.Kind == stored.Approved.Verb() && e.Actor == approval.Reviewer && e.State == approval.SubmittedState
	}
	if !approved && (it.Submission != nil || it.Status == stored.Approved && it.Rev == it.LatestRev) {
		problems = append(problems, "the record tells of an approval that its events do not")
	}
	return problems
}
