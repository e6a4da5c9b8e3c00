package tree

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"docket/core/folder"
	"docket/parsers"
	"docket/store"
)

type scanner struct {
	folder *folder.Folder
	began  time.Time
	old    Cache
	// workers has room for each further goroutine that may scan a folder.
	workers chan struct{}
	readers sync.Pool

	mu      sync.Mutex
	fresh   Cache
	skipped []Skipped
}

// Scan returns the state of a folder, and the cache for the next scan. It reads
// only the files that the old cache does not vouch for, and follows no link.
func Scan(f *folder.Folder, old Cache, now time.Time) (*State, Cache) {
	s := &scanner{folder: f, began: now, old: old, fresh: Cache{}, workers: make(chan struct{}, runtime.GOMAXPROCS(0))}
	s.readers.New = func() any { return bufio.NewReaderSize(nil, 64<<10) }
	root := &node{rules: rootRules(f)}
	s.scan("", root)
	slices.SortFunc(s.skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	return &State{root: root, Skipped: s.skipped}, s.fresh
}

// scan fills in a node, which starts with its parent's rules. dir is "" or ends in a slash.
func (s *scanner) scan(dir string, n *node) {
	var listing []fs.DirEntry
	opened, err := os.Open(s.folder.Abs(dir))
	if err == nil {
		defer opened.Close()
		listing, err = opened.ReadDir(-1)
	}
	s.skip(dir, err)
	slices.SortFunc(listing, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	n.entries = make([]entry, 0, len(listing))
	for _, name := range IgnoreFiles {
		if slices.ContainsFunc(listing, func(d fs.DirEntry) bool { return d.Name() == name && d.Type().IsRegular() }) {
			data, err := os.ReadFile(s.folder.Abs(dir + name))
			s.skip(dir+name, err)
			n.rules = n.rules.with(dir, data)
		}
	}

	var children sync.WaitGroup
	known := cursor{string(s.old[cacheKey(dir)])}
	record := make([]byte, 0, len(known.rest))
	for _, d := range listing {
		name := d.Name()
		switch {
		case folder.Reserved(name) || n.rules.ignore(dir, name, d.IsDir()):
		case !utf8.ValidString(name):
			s.skip(dir+strings.ToValidUTF8(name, "?"), errors.New("its name is not valid UTF-8"))
		case d.IsDir():
			child := &node{rules: n.rules}
			n.entries = append(n.entries, entry{name: name, dir: child})
			s.runMaybeInParallel(&children, func() { s.scan(dir+name+"/", child) })
		case d.Type().IsRegular() && !folder.Transient(name):
			e, stamp, err := s.file(opened, d, &known)
			if s.skip(dir+name, err) {
				continue
			}
			n.entries = append(n.entries, e)
			if stamp.Settled(s.began) {
				record = appendStamp(record, e, stamp)
			}
		}
	}
	children.Wait()
	n.computeHash()
	if len(record) > 0 {
		s.mu.Lock()
		s.fresh[cacheKey(dir)] = record
		s.mu.Unlock()
	}
}

// runMaybeInParallel runs work on another goroutine if one is to spare, and else at once.
func (s *scanner) runMaybeInParallel(group *sync.WaitGroup, work func()) {
	select {
	case s.workers <- struct{}{}:
		group.Go(func() {
			work()
			<-s.workers
		})
	default:
		work()
	}
}

func (s *scanner) file(opened *os.File, d fs.DirEntry, known *cursor) (entry, folder.Stamp, error) {
	stamp, err := folder.StampIn(opened, d)
	if err != nil {
		return entry{}, folder.Stamp{}, err
	}
	if e, was, ok := known.seek(d.Name()); ok && was == stamp {
		return e, stamp, nil
	}
	file, err := folder.OpenIn(opened, d.Name())
	if err != nil {
		return entry{}, stamp, err
	}
	defer file.Close()
	// Most files come whole in one read.
	buffered, _ := s.readers.Get().(*bufio.Reader)
	defer s.readers.Put(buffered)
	buffered.Reset(file)
	head, err := parsers.Head(buffered)
	if err != nil {
		return entry{}, stamp, err
	}
	hash, size, err := store.SumReader(io.MultiReader(bytes.NewReader(head), buffered))
	return entry{name: d.Name(), hash: hash, size: size, mime: parsers.MIME(d.Name(), head)}, stamp, err
}

// skip reports whether there was an error, and notes it unless the file has just gone.
func (s *scanner) skip(name string, err error) bool {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return err != nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skipped = append(s.skipped, Skipped{Path: name, Why: err.Error()})
	return true
}
