package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"docket/core/audit/sealed"
	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/place"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/core/workspace"
	"docket/store"
)

// Names and the version of an export's format, which docs/audit.md describes.
const (
	exportFormat = 1
	recordEntry  = "record.json"
	reportEntry  = "report.html"
)

// A ExportRecord is all that is known of one revision of an edit, as the actor may see it.
type ExportRecord struct {
	Format     int       `json:"format"`
	ExportedAt time.Time `json:"exported_at"`
	ExportedBy string    `json:"exported_by"`
	// Item has its evidence as it stands today, and no Submission but this revision's.
	Item *item.Item `json:"item"`
	// Staging is how each citation stood when the revision was staged.
	Staging []stored.CitedAs `json:"evidence_at_staging"`
	// Events are the item's part of the log.
	Events   []LogEntry     `json:"events"`
	Enclosed []ExportedFile `json:"enclosed"`
}

// An ExportedFile is one version of a file that an export holds, or would hold.
type ExportedFile struct {
	// Role is "before", "after" or "source".
	Role string      `json:"role"`
	Path string      `json:"path"`
	Hash stored.Hash `json:"hash"`
	// Entry is its name in the zip. Without one, LeftOut says why.
	Entry   string `json:"entry,omitempty"`
	LeftOut string `json:"left_out,omitempty"`
}

// exportedFiles lists the versions that an edit rests on.
func exportedFiles(it *item.Item) []ExportedFile {
	var list []ExportedFile
	add := func(role, folder string, v stored.Version) {
		if e := (ExportedFile{Role: role, Path: v.Path, Hash: v.Hash, Entry: folder + "/" + v.Path}); v.Hash != "" && !slices.Contains(list, e) {
			list = append(list, e)
		}
	}
	for _, f := range it.Files {
		add("before", "before", stored.Version{Path: cmp.Or(f.From, f.Path), Hash: f.Before})
		add("after", "after", stored.Version{Path: f.Path, Hash: f.After})
	}
	for _, ev := range it.Evidence {
		add("source", "sources/"+ev.Hash.Short(), stored.Version{Path: ev.Path, Hash: ev.Hash})
	}
	return list
}

func (s *Service) exportRecord(id string, rev int) (*ExportRecord, error) {
	var e stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) (err error) {
		if e, err = stored.GetEdit(tx, id, rev); stop.CodeOf(err) == stop.CodeInvalid {
			return stop.Errorf(stop.CodeInvalid, "%w, and only an edit has files to export. `docket show %s --json` gives its record", err, id)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if e.Submission != nil && e.Submission.Rev != e.Revision.Rev {
		e.Submission = nil
	}
	it, err := snap.Show(e)
	if err != nil {
		return nil, err
	}
	if it.Files, err = s.files.CompareAll(it.Changes); err != nil {
		return nil, err
	}
	log, err := s.Log(LogQuery{Item: e.ID, Limit: reply.NoLimit})
	if err != nil {
		return nil, err
	}
	record := &ExportRecord{Format: exportFormat, ExportedAt: s.ws.Now(), ExportedBy: s.ws.Actor.Name, Item: it, Events: log.Events, Staging: []stored.CitedAs{}}
	for _, c := range e.Revision.Citations {
		if c.AtStaging != "" {
			record.Staging = append(record.Staging, stored.CitedAs{Cite: place.Cite(c.Path, c.Hash, c.Locator), Freshness: c.AtStaging})
		}
	}
	// The zip is a way out of its own.
	if err := snap.Filter.Apply(record); err != nil {
		return nil, err
	}
	const mostChanges = 10_000 // The files themselves hold the rest.
	for i := range it.Files {
		it.Files[i].ListPage(reply.NewBudget(mostChanges, false), 0)
	}
	record.Enclosed = reply.OrEmpty(exportedFiles(it))
	for i, enclosed := range record.Enclosed {
		kinds, err := snap.Filter.Withheld(stored.Version{Path: enclosed.Path, Hash: enclosed.Hash})
		if err != nil {
			return nil, err
		}
		if _, kept := s.ws.Store.BlobSize(enclosed.Hash); len(kinds) > 0 {
			record.Enclosed[i].Entry, record.Enclosed[i].LeftOut = "", "kept from agents: "+withhold.Words(kinds)
		} else if !kept && enclosed.Role == "before" && e.Submission == nil {
			record.Enclosed[i].Entry, record.Enclosed[i].LeftOut = "", workspace.ErrNotStored.Error()
		}
	}
	return record, nil
}

// An Export is a zip that has been written.
type Export struct {
	File string `json:"file"`
	ID   string `json:"id"`
	Rev  int    `json:"rev"`
	// Hash is that of the whole zip. The log has it too, unless the store could not be written.
	Hash     stored.Hash    `json:"hash"`
	Logged   bool           `json:"logged"`
	Enclosed []ExportedFile `json:"enclosed"`
}

// Export writes a revision of an edit as a zip, whole or not at all; rev is 0 for the
// latest. report writes the page for people. It replaces no file but an earlier export.
func (s *Service) Export(id string, rev int, destination string, report func(io.Writer, *ExportRecord) error) (*Export, error) {
	inside, err := s.files.CheckOutput(destination)
	if err != nil {
		return nil, err
	}
	export := s.exportTo
	if s.ws.Box != nil {
		export = s.exportToBox
	}
	made, err := export(id, rev, destination, report)
	if err == nil && inside != "" {
		_ = s.files.NoteOutput(inside, made.Hash) // At worst, the next export needs another name.
	}
	return made, err
}

func (s *Service) exportTo(id string, rev int, destination string, report func(io.Writer, *ExportRecord) error) (*Export, error) {
	if !replaceable(destination) {
		return nil, notAnExport(destination)
	}
	record, err := s.exportRecord(id, rev)
	if err != nil {
		return nil, err
	}
	temp, err := os.CreateTemp(filepath.Dir(destination), ".docket-*.tmp")
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return nil, fmt.Errorf("write in the folder %s: %w", filepath.Dir(destination), cause.Err)
	} else if err != nil {
		return nil, err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	made := &Export{File: destination, ID: record.Item.ID, Rev: record.Item.Rev, Enclosed: record.Enclosed}
	if made.Hash, err = s.pack(temp, record, report); err == nil {
		err = errors.Join(temp.Sync(), temp.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("nothing was exported: %w", err)
	}
	err = s.ws.Update(func(tx *store.Tx) error {
		s.ws.Record(tx, stored.Event{Kind: "export", Item: made.ID, Rev: made.Rev, Text: string(made.Hash)})
		return nil
	})
	// A person may export from a workspace that is read-only. What an agent takes is always on record.
	if made.Logged = err == nil; err != nil && !s.ws.Actor.Reviewer {
		return nil, err
	}
	if err := os.Rename(temp.Name(), destination); err != nil {
		return nil, err
	}
	return made, nil
}

// replaceable reports whether a destination holds nothing, or an export.
func replaceable(destination string) bool {
	info, err := os.Lstat(destination)
	if err != nil || !info.Mode().IsRegular() {
		return err != nil // Writing there will say what is wrong.
	}
	_, err = VerifyExport(workspace.Options{}, destination)
	return err == nil || info.Size() == 0
}

func notAnExport(destination string) error {
	return stop.Errorf(stop.CodeBadPath, "%s is already there, and is not an export. Give --out a new name", destination)
}

func (s *Service) pack(out io.Writer, record *ExportRecord, report func(io.Writer, *ExportRecord) error) (stored.Hash, error) {
	archive := sealed.NewWriter(out, record.ExportedAt)
	err := archive.Add(reportEntry, func(w io.Writer) error { return report(w, record) })
	if err != nil {
		return "", err
	}
	if err := archive.Add(recordEntry, record.write); err != nil {
		return "", err
	}
	for _, e := range record.Enclosed {
		if e.Entry == "" {
			continue
		}
		if err := archive.Add(e.Entry, func(w io.Writer) error { return s.ws.Store.CopyBlob(w, e.Hash) }); err != nil {
			return "", fmt.Errorf("%s: %w", e.Path, err)
		}
	}
	return archive.Close()
}

func (record *ExportRecord) write(w io.Writer) error {
	data, err := reply.Marshal(record)
	var indented bytes.Buffer
	if err = cmp.Or(err, json.Indent(&indented, data, "", "  ")); err == nil {
		_, err = fmt.Fprintln(w, &indented)
	}
	return err
}
