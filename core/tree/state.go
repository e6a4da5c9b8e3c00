// Package tree works out a workspace's state: every file's path, hash, size and
// MIME type, as a Merkle tree whose root hash is the state's id.
package tree

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"docket/core/folder"
	"docket/store"
)

// A File is one file of a state.
type File struct {
	Path string     `json:"path"`
	Hash store.Hash `json:"hash"`
	Size int64      `json:"size"`
	MIME string     `json:"mime"`
}

// A State is all of a workspace's files at one moment. It is immutable.
type State struct {
	root *node
	// Skipped lists what the scan could not read, and why.
	Skipped []Skipped
}

// Skipped is a file or folder that is missing from a state because it could not be read.
type Skipped struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// A node is a folder. One with no file at any depth is not part of its parent's hash.
type node struct {
	entries []entry
	rules   rules
	hash    store.Hash
	files   int
}

// An entry is a file, or a folder if it has a node.
type entry struct {
	name string
	hash store.Hash
	size int64
	mime string
	dir  *node
}

const dirMIME = "inode/directory"

var treeTable = store.Table[[]byte]{Name: "trees", Unlogged: true}

// computeHash works out a node's hash, once its entries are final and sorted by name.
func (n *node) computeHash() {
	n.files = 0
	for i, e := range n.entries {
		if e.dir == nil {
			n.files++
			continue
		}
		n.files += e.dir.files
		n.entries[i] = entry{name: e.name, hash: e.dir.hash, size: int64(e.dir.files), mime: dirMIME, dir: e.dir}
	}
	n.hash = store.Sum(n.encode())
}

func (n *node) encode() []byte {
	data := append(make([]byte, 0, 128*len(n.entries)), "tree\x00"...)
	for _, e := range n.entries {
		if e.dir == nil || e.dir.files > 0 {
			data = append(append(data, e.hash...), ' ')
			data = append(strconv.AppendInt(data, e.size, 10), ' ')
			data = append(append(data, e.mime...), ' ')
			data = append(append(data, e.name...), 0)
		}
	}
	return data
}

// ID is the state's id.
func (s *State) ID() store.Hash { return s.root.hash }

// Len is the number of files.
func (s *State) Len() int { return s.root.files }

// Files yields every file, folder by folder in the order of their names.
func (s *State) Files() iter.Seq[File] {
	return func(yield func(File) bool) { s.root.walk("", yield) }
}

func (n *node) walk(dir string, yield func(File) bool) bool {
	for _, e := range n.entries {
		if e.dir != nil && !e.dir.walk(dir+e.name+"/", yield) ||
			e.dir == nil && !yield(File{Path: dir + e.name, Hash: e.hash, Size: e.size, MIME: e.mime}) {
			return false
		}
	}
	return true
}

// EmptyFolders lists the folders in which a scan found nothing. They are no part of a state's id.
func (s *State) EmptyFolders() []string { return s.root.emptyFolders("") }

func (n *node) emptyFolders(dir string) (paths []string) {
	for _, e := range n.entries {
		if e.dir != nil && len(e.dir.entries) == 0 {
			paths = append(paths, dir+e.name)
		} else if e.dir != nil {
			paths = append(paths, e.dir.emptyFolders(dir+e.name+"/")...)
		}
	}
	return paths
}

// With returns the state with some files set, or removed if they have no hash.
// Paths that this state's ignore files leave out stay out.
func (s *State) With(files []File) *State {
	return &State{root: s.root.with("", files), Skipped: s.Skipped}
}

func (n *node) with(dir string, files []File) *node {
	next := &node{entries: slices.Clone(n.entries), rules: n.rules}
	below := map[string][]File{}
	for _, f := range files {
		name, _, deeper := strings.Cut(f.Path[len(dir):], "/")
		switch {
		case n.rules.ignore(dir, name, deeper) || !deeper && folder.Transient(name):
		case deeper:
			below[name] = append(below[name], f)
		default:
			next.set(entry{name: name, hash: f.Hash, size: f.Size, mime: f.MIME})
		}
	}
	for name, files := range below {
		child := &node{rules: n.rules}
		if i, found := n.find(name); found && n.entries[i].dir != nil {
			child = n.entries[i].dir
		}
		next.set(entry{name: name, dir: child.with(dir+name+"/", files)})
	}
	next.computeHash()
	return next
}

func (n *node) find(name string) (int, bool) {
	return slices.BinarySearchFunc(n.entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
}

func (n *node) set(e entry) {
	i, found := n.find(e.name)
	if found {
		n.entries = slices.Delete(n.entries, i, i+1)
	}
	if e.hash != "" || e.dir != nil {
		n.entries = slices.Insert(n.entries, i, e)
	}
}

// Save stores the state's trees, so that Load can list its files later. Folders
// that an earlier state shares cost nothing.
func (s *State) Save(tx *store.Tx) { s.root.save(tx) }

func (n *node) save(tx *store.Tx) {
	if treeTable.Has(tx, string(n.hash)) {
		return
	}
	treeTable.Put(tx, string(n.hash), n.encode())
	for _, e := range n.entries {
		if e.dir != nil && e.dir.files > 0 {
			e.dir.save(tx)
		}
	}
}

// Load returns the saved state whose id starts with prefix, or nil if there is
// not exactly one.
func Load(tx *store.Tx, prefix string) (*State, error) {
	var ids []string
	for id := range treeTable.Scan(tx, prefix) {
		ids = append(ids, id)
	}
	if len(ids) != 1 {
		return nil, nil
	}
	root, err := load(tx, store.Hash(ids[0]))
	return &State{root: root}, err
}

func load(tx *store.Tx, id store.Hash) (*node, error) {
	data, _ := treeTable.Get(tx, string(id))
	if store.Sum(data) != id {
		return nil, fmt.Errorf("%w: tree %s is missing or altered", store.ErrDamaged, id.Short())
	}
	n := &node{}
	for line := range bytes.SplitSeq(data, []byte{0}) {
		fields := strings.SplitN(string(line), " ", 4)
		if len(fields) < 4 {
			continue // The header, and what follows the last terminator.
		}
		e := entry{name: fields[3], hash: store.Hash(fields[0]), mime: fields[2]}
		var err error
		if e.size, err = strconv.ParseInt(fields[1], 10, 64); err == nil && e.mime == dirMIME {
			e.dir, err = load(tx, e.hash)
		}
		if err != nil {
			return nil, err
		}
		n.entries = append(n.entries, e)
	}
	n.computeHash()
	return n, nil
}
