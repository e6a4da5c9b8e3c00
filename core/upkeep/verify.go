package upkeep

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// A StoreCheck is what Verify found.
type StoreCheck struct {
	// Error is set unless OK.
	Error *stop.Cause `json:"error,omitempty"`
	OK    bool        `json:"ok"`
	// Events, Records and Blobs count what was checked.
	Events  int `json:"events"`
	Records int `json:"records"`
	Blobs   int `json:"blobs"`
	// Head is the hash of the log's last event, which vouches for all before it.
	Head     stored.Hash      `json:"head"`
	Repaired []string         `json:"repaired"`
	Findings []stored.Finding `json:"findings"`
	// More counts the findings that are not listed.
	More int `json:"more,omitempty"`
}

// A verifier gathers findings.
type verifier struct {
	ws     *workspace.Workspace
	filter access.Filter
	*StoreCheck
	// needed has each blob that a record must have, with the first such record's use for it.
	needed map[stored.Hash]need
	// altered and missing are the blobs that are not as they should be.
	altered, missing []stored.Hash
}

type need struct{ path, by string }

func (v *verifier) find(kind, format string, args ...any) {
	const most = 50
	if len(v.Findings) == most {
		v.More++
		return
	}
	message := strings.Replace(fmt.Sprintf(format, args...), store.RecoveryHint, "", 1)
	v.Findings = append(v.Findings, stored.Finding{Kind: kind, Message: strings.Replace(message, store.ErrDamaged.Error()+": ", "", 1), Recover: workspace.Recovery(kind)})
}

// failed makes a finding of damage, and returns any other error.
func (v *verifier) failed(kind string, err error) error {
	if stop.CodeOf(err) != stop.CodeDamaged {
		return err
	}
	v.find(kind, "%v", err)
	return nil
}

// Verify checks the database's pages, the log's chain, every record with all that it refers
// to, and every blob. With repair it first mends what can be mended without a guess.
func (s *Service) Verify(repair bool) (*StoreCheck, error) {
	if repair && !s.ws.Actor.Reviewer {
		return nil, stop.Refuse(fmt.Sprintf("only a person at a terminal repairs the store, and this caller is the agent %q", s.ws.Actor.Name),
			stop.NewOption("verify", "check it, and tell the person what is found", stop.Action{Do: stop.Verify}))
	}
	v, err := s.verify()
	if err == nil && repair {
		v, err = v.repair()
	}
	if err != nil {
		return nil, err
	}
	if v.OK = len(v.Findings) == 0; !v.OK {
		v.Error = &stop.Cause{Code: stop.CodeDamaged, Message: "the store has " + phrase.Plural(len(v.Findings)+v.More, "problem")}
	}
	return v.StoreCheck, nil
}

func (s *Service) verify() (v *verifier, err error) {
	v = &verifier{ws: s.ws, needed: map[stored.Hash]need{}, StoreCheck: &StoreCheck{Repaired: []string{}, Findings: []stored.Finding{}}}
	if v.filter, err = access.For(s.ws); err != nil {
		return nil, err
	}
	if err = s.ws.Store.CheckPages(); err == nil {
		err = s.ws.View(func(*store.Tx) error { return nil })
	}
	switch {
	case errors.Is(err, store.ErrHeader):
		return v, v.failed(workspace.FindingHeader, err)
	case errors.Is(err, store.ErrPutBack):
		return v, v.failed(workspace.FindingPutBack, err)
	case stop.CodeOf(err) == stop.CodeInterrupted:
		v.find(workspace.FindingInterrupted, "%v", err)
		return v, nil
	case err != nil:
		return v, v.failed(workspace.FindingDatabase, err)
	}
	if err := v.failed(workspace.FindingLog, s.ws.EachEvent(v.event)); err != nil {
		return nil, err
	}
	for _, table := range v.tables() {
		if err := v.failed(workspace.FindingRecord, table.check()); err != nil {
			return nil, err
		}
	}
	return v, v.blobs()
}

// event requires the records to say what the log does.
func (v *verifier) event(tx *store.Tx, entry store.Entry[stored.Event]) {
	e := entry.Event
	v.Events, v.Head = entry.Seq, entry.Hash
	wrong := func(what string) {
		v.find(workspace.FindingRecord, "the records and event %d of the log, %s, disagree on %s", entry.Seq, e.Kind, what)
	}
	if e.State != "" && e.Kind != "check" && !tree.Saved(tx, e.State) {
		wrong("state " + e.State.Short())
	}
	if e.Message > 0 {
		if m, ok := peek(tx, stored.Messages, stored.MessageKey(e.Room, e.Message)); !ok || e.Kind != stored.Approved.Verb() && m.Text != e.Text {
			wrong(fmt.Sprintf("message %d of #%s", e.Message, e.Room))
		}
	}
	item, ok := peek(tx, stored.Items, e.Item)
	if e.Item != "" && (!ok || item.Rev < e.Rev) {
		wrong(e.Item)
		return
	}
	for _, status := range []stored.Status{stored.Approved, stored.Rejected, stored.SentBack, stored.Withdrawn} {
		if e.Kind == status.Verb() && !slices.ContainsFunc(item.Verdicts, func(given stored.Verdict) bool {
			return given.Status == status && given.Rev == e.Rev && given.By == e.Actor && given.Note == e.Text
		}) {
			wrong("the verdict on " + e.Item)
		}
	}
	if len(e.Files) > 0 && e.Item != "" {
		r, _ := peek(tx, stored.Revisions, stored.RevisionKey(e.Item, e.Rev))
		if e.Kind == "undo" {
			r.Files = stored.Reversed(r.Files)
		}
		if !slices.Equal(r.Files, e.Files) {
			wrong(fmt.Sprintf("the files of %s rev %d", e.Item, e.Rev))
		}
	}
}

func (v *verifier) need(at stored.Version, by string) {
	if _, known := v.needed[at.Hash]; !known && at.Hash != "" {
		v.needed[at.Hash] = need{at.Path, by}
	}
}

// blobs hashes every blob, and looks for those that are needed.
func (v *verifier) blobs() error {
	list, err := v.ws.Store.Blobs()
	if err != nil {
		return err
	}
	name := func(hash stored.Hash) string {
		n, known := v.needed[hash]
		if !known || v.filter.Denies(n.path) {
			return "the store's copy of version " + hash.Short()
		}
		return fmt.Sprintf("the store's copy of %s, which %s needs,", place.Cite(n.path, hash, ""), n.by)
	}
	held := map[stored.Hash]bool{}
	for _, b := range list {
		err := v.ws.Store.CopyBlob(io.Discard, b.Hash)
		if held[b.Hash] = !errors.Is(err, store.ErrNoBlob); errors.Is(err, store.ErrDamaged) {
			v.altered = append(v.altered, b.Hash)
			v.find(workspace.FindingBlob, "%s has been altered", name(b.Hash))
		} else if err != nil && held[b.Hash] {
			v.find(workspace.FindingBlob, "%s cannot be read: %v", name(b.Hash), err)
		}
		v.Blobs++
	}
	for _, hash := range slices.Sorted(maps.Keys(v.needed)) {
		if !held[hash] {
			v.missing = append(v.missing, hash)
			v.find(workspace.FindingBlob, "%s is missing", name(hash))
		}
	}
	return nil
}

// repair mends what was found, and checks again.
func (v *verifier) repair() (_ *verifier, err error) {
	s, done := &Service{v.ws}, []string{}
	if len(v.Findings) > 0 && v.Findings[0].Kind == workspace.FindingHeader {
		if err = s.ws.Store.RepairHeader(); err == nil {
			v, err = s.verify()
		}
		if err != nil {
			return nil, err
		}
		done = append(done, "wrote the database's lost header page again")
	}
	if len(v.Findings) > 0 && v.Findings[0].Kind == workspace.FindingPutBack {
		resumed, err := s.ws.Resume()
		if err == nil {
			v, err = s.verify()
		}
		if err != nil {
			return nil, err
		}
		done = append(done, resumed...)
	}
	bad := slices.Concat(v.altered, v.missing)
	if len(bad) > 0 {
		state, err := s.ws.Scan()
		if err != nil {
			return nil, err
		}
		for file := range state.Files() {
			if !slices.Contains(bad, file.Hash) {
				continue
			}
			if kept, err := s.ws.StoreFile(file.Path); err != nil {
				return nil, err
			} else if kept == file.Hash {
				bad = slices.DeleteFunc(bad, func(h stored.Hash) bool { return h == kept })
				done = append(done, fmt.Sprintf("took version %s from %s", kept.Short(), file.Path))
			}
		}
	}
	for _, hash := range v.altered {
		if slices.Contains(bad, hash) {
			if err := s.ws.Store.Quarantine(hash); err != nil {
				return nil, err
			}
			done = append(done, fmt.Sprintf("moved the altered copy of version %s to %s", hash.Short(), filepath.Join(store.Dir, "damaged")))
		}
	}
	// An answer may have been worked out while a version was missing.
	cleared := s.ws.Store.ClearCache()
	if v, err = s.verify(); err == nil {
		v.Repaired = done
	}
	return v, cmp.Or(err, cleared)
}
