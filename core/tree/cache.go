package tree

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"docket/core/folder"
	"docket/store"
)

// statTable is the stat cache: for each folder, the files whose stamps had settled.
var statTable = store.Table[[]byte]{Name: "stat", Unlogged: true}

// CacheTable is the table that holds the stat cache.
func CacheTable() store.Table[[]byte] { return statTable }

// A Cache is the stat cache as one scan found it, or left it.
type Cache map[string][]byte

// LoadCache reads the stat cache.
func LoadCache(tx *store.Tx) Cache { return maps.Collect(statTable.Scan(tx, "")) }

// WorthSaving reports whether reading the files that an older cache lacks would cost
// a later scan more than a write to the store costs now.
func (c Cache) WorthSaving(old Cache) bool {
	const openingCost, writeCost = 8 << 10, 128 << 10 // As bytes read.
	var cost int64
	for dir, record := range c {
		if bytes.Equal(record, old[dir]) {
			continue
		}
		for now, known := (cursor{string(record)}), (cursor{string(old[dir])}); now.rest != ""; {
			name, _, _ := strings.Cut(now.rest, "\x00")
			_, stamp, _ := now.seek(name)
			if _, was, ok := known.seek(name); !ok || was != stamp {
				cost += openingCost + stamp.Size
			}
			if cost >= writeCost {
				return true
			}
		}
	}
	return false
}

// Save stores what differs from an older cache.
func (c Cache) Save(tx *store.Tx, old Cache) {
	for _, dir := range slices.Sorted(maps.Keys(c)) {
		if !bytes.Equal(c[dir], old[dir]) {
			statTable.Put(tx, dir, c[dir])
		}
	}
	for dir := range old {
		if c[dir] == nil {
			statTable.Delete(tx, dir)
		}
	}
}

// cacheKey starts with a number that rises whenever the same file could get another MIME type.
func cacheKey(dir string) string { return "2/" + dir }

const stampBytes = 4 * 8

// appendStamp adds one file to a folder's cache record.
func appendStamp(record []byte, e entry, s folder.Stamp) []byte {
	for _, field := range [...]string{e.name, string(e.hash), e.mime} {
		record = append(append(record, field...), 0)
	}
	for _, n := range [...]uint64{uint64(s.Size), uint64(s.Modified), uint64(s.Changed), s.Inode} {
		record = binary.LittleEndian.AppendUint64(record, n)
	}
	return record
}

// A cursor reads a folder's cache record in step with its sorted listing.
type cursor struct{ rest string }

// seek returns what is known of a name. Names must be asked for in order.
func (c *cursor) seek(name string) (entry, folder.Stamp, bool) {
	for {
		found, rest, _ := strings.Cut(c.rest, "\x00")
		hash, rest, _ := strings.Cut(rest, "\x00")
		mime, rest, _ := strings.Cut(rest, "\x00")
		if len(rest) < stampBytes || found > name {
			return entry{}, folder.Stamp{}, false
		}
		c.rest = rest[stampBytes:]
		if found == name {
			number := func(i int) uint64 { return binary.LittleEndian.Uint64([]byte(rest[8*i : 8*i+8])) }
			stamp := folder.Stamp{Size: int64(number(0)), Modified: int64(number(1)), Changed: int64(number(2)), Inode: number(3)}
			return entry{name: name, hash: store.Hash(hash), size: stamp.Size, mime: mime}, stamp, true
		}
	}
}
