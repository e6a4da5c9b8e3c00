package edit

import (
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/edit/check"
	"docket/core/edit/snapshot"
	"docket/core/figures"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stored"
	"docket/core/tree"
	"docket/parsers"
	"docket/store"
)

// A prepared revision has its content stored and its checks run, and no number yet.
type prepared struct {
	stored.Revision
	base, staged *tree.State
}

// prepare does all the slow work of a stage, with no lock held.
func (s *Service) prepare(spec Spec, changes changeSet) (*prepared, error) {
	cited, err := resolveCitations(changes.snapshot.Filter, spec.Cite)
	if err != nil {
		return nil, err
	}
	if err := changes.build(spec); err != nil {
		return nil, err
	}
	summary := strings.ToValidUTF8(spec.Summary, "\ufffd") // As it will be stored, so that a retry equals it.
	p := &prepared{Revision: stored.Revision{Summary: summary, By: s.ws.Actor.Name, Files: changes.files}}
	if spec.Reapply {
		if _, err := s.reapplied(changes.snapshot.Filter, &p.Revision); err != nil {
			return nil, err
		}
	}
	for _, c := range cited {
		if !slices.ContainsFunc(p.Citations, c.SamePlace) {
			p.Citations = append(p.Citations, c)
		}
	}
	if p.Uncited, err = s.uncited(p.Revision); err != nil {
		return nil, err
	}
	return p, s.examine(p, changes.snapshot.Config)
}

// examine works out a revision's flags, figures, checks and states from its files.
func (s *Service) examine(p *prepared, settings config.Config) error {
	diffs, err := s.files.CompareAll(p.Files)
	if err != nil {
		return err
	}
	p.Flags = check.Flags(s.ws, diffs, settings)
	if p.Figures, err = s.trace(diffs, p.Citations); err != nil {
		return err
	}
	if err := s.noteFreshness(&p.Revision); err != nil {
		return err
	}
	if p.base, err = s.ws.Scan(); err != nil {
		return err
	}
	if p.Checks, err = check.Run(s.ws, p.base, p.Files, diffs); err != nil {
		return err
	}
	if p.staged, err = s.ws.StateAfter(p.base, p.Files); err != nil {
		return err
	}
	p.BaseState, p.StagedState = p.base.ID(), p.staged.ID()
	return nil
}

// noteFreshness records how each citation stands as its revision is made, which
// could not be worked out later.
func (s *Service) noteFreshness(r *stored.Revision) error {
	if len(r.Citations) == 0 {
		return nil
	}
	snap, err := snapshot.Take(s.ws, nil)
	if err != nil {
		return err
	}
	evidence, err := snap.Evidence(stored.Edit{Revision: *r})
	r.Citations = slices.Clone(r.Citations)
	for i, ev := range evidence {
		r.Citations[i].AtStaging = ev.Freshness
	}
	return err
}

// trace looks for a revision's figures in its evidence. It is advice, and never a blocker.
func (s *Service) trace(diffs []item.FileDiff, citations []stored.Citation) (*figures.Report, error) {
	const most = 300
	compared, sources := make([]*parsers.Diff, len(diffs)), make([]figures.Source, len(citations))
	for i, f := range diffs {
		compared[i] = f.Diff
	}
	for i, c := range citations {
		file, err := s.ws.Parse(stored.Version{Path: c.Path, Hash: c.Hash})
		if err != nil {
			return nil, err
		}
		sources[i] = figures.Source{File: file, Locator: c.Locator}
	}
	report := figures.Trace(compared, sources)
	if len(report.Figures) > most {
		// The counts stay whole.
		report.Figures = report.Ranked()[:most]
	}
	return report, nil
}

// uncited returns the latest few versions that the actor read for its task, of
// files that a revision neither cites nor changes.
func (s *Service) uncited(r stored.Revision) (cites []string, err error) {
	const most = 10
	type read struct {
		stored.Version
		stored.Reading
	}
	var reads []read
	err = s.ws.View(func(tx *store.Tx) error {
		for key, reading := range stored.Readings.Scan(tx, store.Key(s.ws.Actor.Name, "")) {
			path, hash, _ := strings.Cut(key[len(s.ws.Actor.Name)+1:], store.Key("", ""))
			v := stored.Version{Path: path, Hash: stored.Hash(hash)}
			used := slices.ContainsFunc(r.Citations, func(c stored.Citation) bool { return c.Path == v.Path }) ||
				slices.ContainsFunc(r.Files, func(f stored.FileChange) bool { return f.Path == v.Path || f.From == v.Path })
			if reading.Task == s.ws.Actor.Task && !used {
				reads = append(reads, read{v, reading})
			}
		}
		return nil
	})
	slices.SortFunc(reads, func(a, b read) int { return b.At.Compare(a.At) })
	listed := map[string]bool{}
	for _, r := range reads {
		if !listed[r.Path] && len(cites) < most {
			listed[r.Path], cites = true, append(cites, place.WholeCite(r.Path, r.Hash, ""))
		}
	}
	return cites, err
}
