package tree

import (
	"bytes"
	"iter"
	"strings"

	"docket/store"
)

// savedEntries yields the entries of one stored tree.
func savedEntries(data []byte) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for line := range bytes.SplitSeq(data, []byte{0}) {
			fields := strings.SplitN(string(line), " ", 4)
			if len(fields) == 4 && !yield(entry{name: fields[3], hash: store.Hash(fields[0]), mime: fields[2]}) {
				return
			}
		}
	}
}

// Saved reports whether a state's root is stored.
func Saved(tx *store.Tx, id store.Hash) bool { return treeTable.Has(tx, string(id)) }

// Lookup returns a file's hash in a saved state, or "" if that has no such file.
func Lookup(tx *store.Tx, id store.Hash, path string) store.Hash {
	name, rest, deeper := strings.Cut(path, "/")
	data, _ := treeTable.Get(tx, string(id))
	for e := range savedEntries(data) {
		switch {
		case e.name != name || deeper != (e.mime == dirMIME):
		case deeper:
			return Lookup(tx, e.hash, rest)
		default:
			return e.hash
		}
	}
	return ""
}

// Table is the table of saved trees, for Intact to be called on.
func Table() store.Table[[]byte] { return treeTable }

// Intact reports whether a stored tree has its hash, and its folders are stored too.
func Intact(tx *store.Tx, id string, data []byte) bool {
	for e := range savedEntries(data) {
		if e.mime == dirMIME && !Saved(tx, e.hash) {
			return false
		}
	}
	return store.Sum(data) == store.Hash(id)
}
