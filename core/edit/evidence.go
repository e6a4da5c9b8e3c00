package edit

import (
	"docket/core/access"
	"docket/core/edit/snapshot"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// resolveCitation checks a typed citation, and takes its text from the store, so
// that an agent cannot misquote.
func resolveCitation(filter access.Filter, typed string) (stored.Citation, error) {
	p, err := filter.ParsePlace(typed)
	if err != nil {
		return stored.Citation{}, err
	}
	if p.Hash == "" {
		return stored.Citation{}, stop.WithAdvice(stop.Errorf(stop.CodeBadPlace, "%q is not a citation, because it names no version", typed),
			". Use the `cite` that %s gave: PATH@HASH#LOCATOR", stop.Action{Do: stop.Read})
	}
	v, file, selection, err := filter.SelectPlace(p)
	if err != nil {
		return stored.Citation{}, err
	}
	c := stored.Citation{Path: v.Path, Hash: v.Hash, Locator: selection.Locator, Parser: file.Parser}
	c.Text, c.Truncated = file.Excerpt(selection, stored.ExcerptBytes)
	return c, nil
}

func resolveCitations(filter access.Filter, typed []string) ([]stored.Citation, error) {
	if len(typed) == 0 {
		return nil, nil
	}
	ws, citations := filter.Workspace, make([]stored.Citation, len(typed))
	for i, t := range typed {
		var err error
		if citations[i], err = resolveCitation(filter, t); err != nil {
			return nil, err
		}
	}
	return citations, ws.View(func(tx *store.Tx) error {
		for i, c := range citations {
			if reading, ok := stored.Readings.Get(tx, stored.ReadingKey(ws.Actor.Name, stored.Version{Path: c.Path, Hash: c.Hash})); ok {
				citations[i].Read = &reading
			}
		}
		return nil
	})
}

// An EvidenceList is the answer of Fresh.
type EvidenceList struct {
	Evidence []item.Evidence `json:"evidence"`
}

// Fresh says how citations stand. It returns a Stop if any would block an approval.
func (s *Service) Fresh(typed []string) (*EvidenceList, error) {
	snap, err := snapshot.Take(s.ws, nil)
	if err != nil {
		return nil, err
	}
	citations, err := resolveCitations(snap.Filter, typed)
	if err != nil {
		return nil, err
	}
	evidence, err := snap.Evidence(stored.Edit{Revision: stored.Revision{Citations: citations}})
	if err != nil {
		return nil, err
	}
	list := &EvidenceList{evidence}
	if blockers := snapshot.EvidenceBlockers(evidence); len(blockers) > 0 {
		return nil, &stop.Stop{Outcome: stop.OutcomeRefused, Reason: item.BlockerSentence(blockers), Options: optionsToCatchUp(blockers), Answer: list}
	}
	return list, nil
}

// EvidenceNow says, by revision, how the citations of some edits stand. It is for the
// history alone, so what cannot be worked out is left out, and stops no verdict.
func (s *Service) EvidenceNow(ids []string) map[string][]stored.CitedAs {
	var edits []stored.Edit
	snap, err := snapshot.Take(s.ws, func(tx *store.Tx) error {
		for _, id := range ids {
			if e, err := stored.GetEdit(tx, id, 0); err == nil {
				edits = append(edits, e)
			}
		}
		return nil
	})
	stood := map[string][]stored.CitedAs{}
	for i := 0; i < len(edits) && err == nil; i++ {
		if evidence, err := snap.Evidence(edits[i]); err == nil {
			stood[stored.RevisionKey(edits[i].ID, edits[i].Rev)] = item.CitedAs(evidence)
		}
	}
	return stood
}
