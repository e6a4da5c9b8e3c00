package read

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"docket/core/access"
	"docket/core/place"
	"docket/core/read/search"
	"docket/core/stop"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/parsers"
	"docket/store"
)

// A searchedFile is a version with what a search has found out about it.
type searchedFile struct {
	tree.File
	parsing parsers.Options
	// why says why it cannot be searched, and invalid that only its ASCII can be.
	why, invalid string
	withheld     []string
	matches      []search.Match
}

type rankedMatch struct {
	search.Match
	file *searchedFile
	// order settles a tie.
	order int
}

// findAll gives each file its matches, and returns how many there are.
func findAll(filter access.Filter, query *search.Query, files []*searchedFile) (total int, err error) {
	err = eachExtract(filter, files, func(i int, e *search.Extract) (err error) {
		files[i].matches, err = query.Find(e, files[i].Path)
		return err
	})
	for _, f := range files {
		total += len(f.matches)
	}
	return total, err
}

// bestMatches returns the n best matches of some files, best first, and else in the files' order.
func bestMatches(files []*searchedFile, n int) (ranked []rankedMatch) {
	var tops []float32
	for _, f := range files {
		if len(f.matches) > 0 {
			tops = append(tops, f.matches[0].Score)
		}
	}
	// If n files have a match this good, none that is worse can be among the best.
	var floor float32
	if slices.Sort(tops); n > 0 && n <= len(tops) {
		floor = tops[len(tops)-n]
	}
	for _, f := range files {
		for i := 0; i < min(n, len(f.matches)) && f.matches[i].Score >= floor; i++ {
			ranked = append(ranked, rankedMatch{f.matches[i], f, len(ranked)})
		}
	}
	slices.SortFunc(ranked, func(a, b rankedMatch) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.order-b.order) })
	return ranked[:min(n, len(ranked))]
}

func weighTerms(filter access.Filter, query *search.Query, files []*searchedFile) (*search.Query, error) {
	counts := make([]search.Counts, len(files))
	err := eachExtract(filter, files, func(i int, e *search.Extract) (err error) {
		counts[i], err = query.Count(e)
		return err
	})
	return query.Weigh(counts), err
}

// hitsOf returns what to show for some matches, and keeps the bytes of their files.
func hitsOf(filter access.Filter, query *search.Query, page []rankedMatch) ([]Hit, error) {
	var files []*searchedFile
	places := map[*searchedFile][]int{}
	for i, m := range page {
		if places[m.file] = append(places[m.file], i); len(places[m.file]) == 1 {
			files = append(files, m.file)
		}
	}
	hits := make([]Hit, len(page))
	err := eachExtract(filter, files, func(i int, e *search.Extract) error {
		f := files[i]
		if err := keepScanned(filter.Workspace, f.File); err != nil {
			return err
		}
		for _, at := range places[f] {
			p, err := query.Passage(e, page[at].Match)
			if err != nil {
				return err
			}
			hits[at] = Hit{Cite: place.Cite(f.Path, f.Hash, p.Locator), Path: f.Path, Passage: p, Marks: query.Marks(p.Text)}
		}
		return nil
	})
	if i := slices.IndexFunc(files, func(f *searchedFile) bool { return f.why != "" }); err == nil && i >= 0 {
		err = savedError{files[i].Path} // It could be read a moment ago.
	}
	return hits, err
}

// eachExtract calls use, on several goroutines, for each file that can be searched.
func eachExtract(filter access.Filter, files []*searchedFile, use func(i int, e *search.Extract) error) error {
	const mostWorkers = 8 // Each may hold a parsed workbook.
	errs := make([]error, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostWorkers, len(files)) {
		workers.Go(func() {
			var e search.Extract
			for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
				errs[i] = withExtract(filter, files[i], &e, func() error { return use(i, &e) })
			}
		})
	}
	workers.Wait()
	var all savedError
	for _, err := range errs {
		if saved, ok := errors.AsType[savedError](err); ok {
			all = append(all, saved...)
		} else if err != nil {
			return err
		}
	}
	if all != nil {
		return all
	}
	return nil
}

// withExtract opens a file's extract, from the cache if that has a sound one. The
// policy is part of the key: what it takes out is never in the text that is matched.
func withExtract(filter access.Filter, f *searchedFile, e *search.Extract, use func() error) error {
	if f.why != "" {
		return nil
	}
	try := func(source io.ReaderAt) error {
		if err := e.Open(source); err != nil {
			return err
		}
		f.why, f.invalid, f.withheld = e.Why, e.Invalid, e.Withheld
		if f.why != "" {
			return nil
		}
		return use()
	}
	key := store.Key(search.Version, f.parsing.Parser(f.Path), path.Ext(f.Path), string(f.Hash), strings.Join(filter.Read.Withhold, " "), strings.Join(filter.Read.Redact, " "))
	if cached, err := filter.Workspace.Store.OpenCached(key); err == nil {
		err = try(cached)
		_ = cached.Close()
		if !errors.Is(err, search.ErrDamaged) {
			return err
		}
	}
	var data []byte
	file, err := parsers.Load(f.Path, f.Size, f.parsing, func() (_ []byte, err error) {
		data, err = readScanned(filter.Workspace, f.File)
		return data, err
	})
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		f.why = cause.Err.Error()
		return nil
	} else if err != nil {
		return err
	}
	var withheld []string
	if filter.FiltersContent() && file.Doc != nil {
		withheld = filter.Inspect(file, data)
	}
	extract := search.Build(filter.File(file), withheld)
	if !file.Broken() { // A reader may fail for want of memory, and do better next time.
		filter.Workspace.Store.PutCached(key, extract)
	}
	return try(bytes.NewReader(extract))
}

// readScanned returns a file's bytes if they are still those that the scan found.
func readScanned(ws *workspace.Workspace, f tree.File) ([]byte, error) {
	file, err := ws.Folder.Open(f.Path)
	if _, isPath := errors.AsType[*fs.PathError](err); err != nil && (!isPath || errors.Is(err, fs.ErrNotExist)) {
		return nil, savedError{f.Path}
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, f.Size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, f.Size+1)); err != nil {
		return nil, err
	}
	if store.Sum(data.Bytes()) != f.Hash {
		return nil, savedError{f.Path}
	}
	return data.Bytes(), nil
}

// keepScanned stores the bytes of a file, if they are still those that the scan found.
func keepScanned(ws *workspace.Workspace, f tree.File) error {
	if ws.Store.ClaimBlob(f.Hash) {
		return nil
	}
	hash, err := ws.StoreFile(f.Path)
	if hash != f.Hash && (err == nil || stop.CodeOf(err) == stop.CodeNotFound) {
		return savedError{f.Path}
	}
	return err
}
