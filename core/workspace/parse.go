package workspace

import (
	"cmp"
	"errors"
	"sync"

	"docket/core/config"
	"docket/core/policy"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/charset"
	"docket/parsers/ops"
)

// memo keeps the documents and diffs last used, which never go out of date:
// each is named by hashes and encodings.
type memo struct {
	files    recent[decoded, *parsers.File]
	diffs    recent[[2]decoded, *parsers.Diff]
	policies recent[string, *policy.Policy]
}

type decoded struct {
	stored.Version
	encoding charset.Name
}

// ParsingOf returns how a file of the workspace is read.
func (ws *Workspace) ParsingOf(encodings config.Encodings, path string) parsers.Options {
	options := ws.Parsing
	options.Encoding, options.SettingKey = encodings.Of(path), string(config.GlobFor(path))
	return options
}

// EditorOf returns what can change a file of the workspace.
func (ws *Workspace) EditorOf(path string) (ops.Editor, error) {
	settings, err := ws.Config()
	return parsers.EditorOf(path, ws.ParsingOf(settings.Encodings, path)), err
}

// Parse returns a version's parsed view, or nil if it has no hash.
func (ws *Workspace) Parse(v stored.Version) (*parsers.File, error) {
	settings, err := ws.Config()
	if err != nil {
		return nil, err
	}
	return ws.ParseIn(settings.Encodings, v)
}

// ParseBytes reads content that is not in the store, as the file at a path would be read.
func (ws *Workspace) ParseBytes(path string, data []byte) (*parsers.File, error) {
	settings, err := ws.Config()
	if err != nil {
		return nil, err
	}
	return parsers.Load(path, int64(len(data)), ws.ParsingOf(settings.Encodings, path), func() ([]byte, error) { return data, nil })
}

// ParseIn is Parse for a caller whose cache key rests on the encodings, which may change at any moment.
func (ws *Workspace) ParseIn(encodings config.Encodings, v stored.Version) (*parsers.File, error) {
	if v.Hash == "" {
		return nil, nil
	}
	size, kept := ws.Store.BlobSize(v.Hash)
	if !kept {
		return parsers.Unparsed(v.Path, 0, ErrNotStored), nil
	}
	options := ws.ParsingOf(encodings, v.Path)
	return ws.memo.files.get(decoded{v, options.Encoding}, size, func() (*parsers.File, error) {
		return parsers.Load(v.Path, size, options, func() ([]byte, error) { return ws.Store.ReadBlob(v.Hash) })
	})
}

// Compare returns the diff of two versions, either of which may have no hash.
func (ws *Workspace) Compare(before, after stored.Version) (*parsers.Diff, error) {
	settings, err := ws.Config()
	if err != nil {
		return nil, err
	}
	return ws.CompareIn(settings.Encodings, before, after)
}

// CompareIn is to Compare as ParseIn is to Parse.
func (ws *Workspace) CompareIn(encodings config.Encodings, before, after stored.Version) (*parsers.Diff, error) {
	old, next, err := Both(before, after, func(v stored.Version) (*parsers.File, error) { return ws.ParseIn(encodings, v) })
	if err != nil {
		return nil, err
	}
	compute := func() (*parsers.Diff, error) {
		return parsers.Compare(old, next, before.Hash == after.Hash, ws.Parsing), nil
	}
	if old != nil && errors.Is(old.Problem, ErrNotStored) {
		return compute() // The bytes may yet turn up.
	}
	key := [2]decoded{{before, encodings.Of(before.Path)}, {after, encodings.Of(after.Path)}}
	return ws.memo.diffs.get(key, 2*cmp.Or(next, old).Size, compute)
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
