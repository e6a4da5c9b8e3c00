package core

import (
	"slices"
	"strings"

	"docket/core/figures"
	"docket/core/item"
	"docket/core/place"
	"docket/core/stored"
	"docket/parsers"
	"docket/store"
)

// trace looks for a revision's figures in its evidence. It is advice, and never a blocker.
func (s *EditService) trace(diffs []item.FileDiff, citations []stored.Citation) (*figures.Report, error) {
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
		// The counts stay whole. Of the figures themselves, the doubtful are kept first.
		rank := map[figures.Status]int{figures.Unsourced: 1, figures.Traced: 2}
		slices.SortStableFunc(report.Figures, func(a, b figures.Figure) int { return rank[a.Status] - rank[b.Status] })
		report.Figures = report.Figures[:most]
	}
	return report, nil
}

// uncited returns the latest few versions that the actor read for its task, of
// files that a revision neither cites nor changes.
func (s *EditService) uncited(r stored.Revision) (cites []string, err error) {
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
