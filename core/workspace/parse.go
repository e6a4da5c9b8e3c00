package workspace

import (
	"cmp"
	"errors"
	"sync"

	"docket/core/policy"
	"docket/core/stored"
	"docket/parsers"
)

// memo keeps the documents and diffs last used, which never go out of date:
// each is named by hashes.
type memo struct {
	files    recent[stored.Version, *parsers.File]
	diffs    recent[[2]stored.Version, *parsers.Diff]
	policies recent[string, *policy.Policy]
}

// Parse returns a version's parsed view, or nil if it has no hash.
func (ws *Workspace) Parse(v stored.Version) (*parsers.File, error) {
	if v.Hash == "" {
		return nil, nil
	}
	size, kept := ws.Store.BlobSize(v.Hash)
	if !kept {
		return parsers.Unparsed(v.Path, 0, ErrNotStored), nil
	}
	return ws.memo.files.get(v, size, func() (*parsers.File, error) {
		return parsers.Load(v.Path, size, ws.Parsing, func() ([]byte, error) { return ws.Store.ReadBlob(v.Hash) })
	})
}

// Compare returns the diff of two versions, either of which may have no hash.
func (ws *Workspace) Compare(before, after stored.Version) (*parsers.Diff, error) {
	old, next, err := Both(before, after, ws.Parse)
	if err != nil {
		return nil, err
	}
	compute := func() (*parsers.Diff, error) {
		return parsers.Compare(old, next, before.Hash == after.Hash, ws.Parsing), nil
	}
	if old != nil && errors.Is(old.Problem, ErrNotStored) {
		return compute() // The bytes may yet turn up.
	}
	return ws.memo.diffs.get([2]stored.Version{before, after}, 2*cmp.Or(next, old).Size, compute)
}

// Both runs load on two inputs at once.
func Both[In, Out any](a, b In, load func(In) (Out, error)) (Out, Out, error) {
	var first Out
	var firstErr error
	var group sync.WaitGroup
	group.Go(func() { first, firstErr = load(a) })
	second, err := load(b)
	group.Wait()
	return first, second, cmp.Or(firstErr, err)
}
