package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
)

// bbolt trusts its file: a damaged page can send it round a loop or out of memory, which
// no recover can catch, and its own check shares that trust. This file reads version 2
// of its layout with every bound checked.

const (
	boltMagic   = 0xED0CDAED
	boltVersion = 2

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketLeaf   = 0x01

	pageHeadBytes = 16
	elementBytes  = 16
	bucketBytes   = 16
	headerBytes   = pageHeadBytes + 64
)

// ErrHeader is a database that has lost one of its two header pages. bbolt would go
// on from the other without a word, though that may be one transaction behind.
var ErrHeader = errors.New("one of its two header pages is unreadable, so its last act may be lost")

var native = binary.NativeEndian

// A header is what one of bbolt's two meta pages says.
type header struct {
	pageSize, root, freelist, pages, txid uint64
	raw                                   []byte
}

func readHeader(file io.ReaderAt, at uint64) (h header, ok bool) {
	h.raw = make([]byte, headerBytes)
	if _, err := file.ReadAt(h.raw, int64(at)); err != nil {
		return h, false
	}
	m, sum := h.raw[pageHeadBytes:], fnv.New64a()
	_, _ = sum.Write(m[:56])
	h.pageSize, h.root = uint64(native.Uint32(m[8:])), native.Uint64(m[16:])
	h.freelist, h.pages, h.txid = native.Uint64(m[32:]), native.Uint64(m[40:]), native.Uint64(m[48:])
	return h, native.Uint32(m) == boltMagic && native.Uint32(m[4:]) == boltVersion && native.Uint64(m[56:]) == sum.Sum64() && h.pageSize >= 1024
}

// latestHeader returns the header that bbolt would use. With ErrHeader it is the only one.
func latestHeader(file io.ReaderAt) (header, error) {
	first, ok := readHeader(file, 0)
	if !ok {
		for size := uint64(1024); size <= 1<<20; size *= 2 {
			if second, ok := readHeader(file, size); ok && second.pageSize == size {
				return second, ErrHeader
			}
		}
		return header{}, errors.New("it does not start as a database does")
	}
	second, ok := readHeader(file, first.pageSize)
	switch {
	case !ok:
		return first, ErrHeader
	case second.txid > first.txid:
		return second, nil
	}
	return first, nil
}

// checkFile checks a database's headers, length and list of free pages and, if whole is set, every page.
func checkFile(file *os.File, size int64, whole bool) error {
	if size == 0 {
		return errors.New("the file is empty")
	}
	h, headerErr := latestHeader(file)
	if h.raw == nil {
		return headerErr
	}
	if h.pages > uint64(size)/h.pageSize {
		return fmt.Errorf("it has been cut short, to %d of its %d pages", uint64(size)/h.pageSize, h.pages)
	}
	w := pageWalk{file: file, header: h}
	whole = whole || headerErr != nil
	if whole {
		w.seen = make([]bool, h.pages)
	}
	if err := w.free(); err != nil || !whole {
		return err
	}
	if err := w.tree(h.root, nil, nil, 0); err != nil {
		return err
	}
	for id := uint64(2); id < h.pages; id++ {
		if !w.seen[id] {
			return fmt.Errorf("nothing leads to page %d", id)
		}
	}
	return headerErr
}

type pageWalk struct {
	header
	file io.ReaderAt
	// seen is nil unless every page is to be accounted for.
	seen []bool
}

func badPage(id uint64) error { return fmt.Errorf("page %d is not as it was written", id) }

func (w *pageWalk) claim(id uint64) bool {
	if id < 2 || id >= w.pages || w.seen != nil && w.seen[id] {
		return false
	}
	if w.seen != nil {
		w.seen[id] = true
	}
	return true
}

// read returns a page with those that it overflows into.
func (w *pageWalk) read(id uint64) ([]byte, error) {
	if !w.claim(id) {
		return nil, fmt.Errorf("a link to page %d is wrong", id)
	}
	page := make([]byte, w.pageSize)
	if _, err := w.file.ReadAt(page, int64(id*w.pageSize)); err != nil {
		return nil, err
	}
	more := uint64(native.Uint32(page[12:]))
	if native.Uint64(page) != id {
		return nil, badPage(id)
	}
	for i := range more {
		if !w.claim(id + 1 + i) {
			return nil, badPage(id)
		}
	}
	page = append(page, make([]byte, more*w.pageSize)...)
	_, err := w.file.ReadAt(page[w.pageSize:], int64((id+1)*w.pageSize))
	return page, err
}

func (w *pageWalk) free() error {
	page, err := w.read(w.freelist)
	if err != nil {
		return err
	}
	ids, count := page[pageHeadBytes:], uint64(native.Uint16(page[10:]))
	if count == 0xFFFF {
		ids, count = ids[8:], native.Uint64(ids)
	}
	if native.Uint16(page[8:]) != freelistPage || count > uint64(len(ids)/8) {
		return badPage(w.freelist)
	}
	for i := range count {
		if !w.claim(native.Uint64(ids[8*i:])) {
			return badPage(w.freelist)
		}
	}
	return nil
}

// tree checks a page whose keys must lie from low up to high, and all below it.
func (w *pageWalk) tree(id uint64, low, high []byte, depth int) error {
	page, err := w.read(id)
	if err != nil {
		return err
	}
	return w.node(id, page, low, high, depth)
}

// An element is a key with a value, or with the page that it leads to.
type element struct {
	key, value []byte
	child      uint64
	bucket     bool
}

func elements(page []byte) (list []element, branch, ok bool) {
	if len(page) < pageHeadBytes {
		return nil, false, false
	}
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	branch = kind == branchPage
	if !branch && kind != leafPage || branch && count == 0 || pageHeadBytes+count*elementBytes > len(page) {
		return nil, false, false
	}
	// Keys and values follow the elements, one after another with no gap.
	next := uint64(pageHeadBytes + count*elementBytes)
	for i := range count {
		at := pageHeadBytes + i*elementBytes
		field := func(n int) uint64 { return uint64(native.Uint32(page[at+4*n:])) }
		e, offset, keyBytes, valueBytes := element{bucket: field(0) == bucketLeaf}, field(1), field(2), field(3)
		if branch {
			e, offset, keyBytes, valueBytes = element{child: native.Uint64(page[at+8:])}, field(0), field(1), 0
		}
		start := uint64(at) + offset
		if start != next || keyBytes == 0 || start+keyBytes+valueBytes > uint64(len(page)) || !branch && field(0) > bucketLeaf {
			return nil, false, false
		}
		next = start + keyBytes + valueBytes
		e.key, e.value = page[start:start+keyBytes], page[start+keyBytes:next]
		list = append(list, e)
	}
	return list, branch, true
}

func (w *pageWalk) node(id uint64, page, low, high []byte, depth int) (err error) {
	const deepest = 64
	list, branch, ok := elements(page)
	if !ok || depth > deepest || len(list) == 0 && low != nil {
		return badPage(id)
	}
	for i, e := range list {
		limit := high
		if i+1 < len(list) {
			limit = list[i+1].key
		}
		switch {
		case bytes.Compare(e.key, low) < 0 || limit != nil && bytes.Compare(e.key, limit) >= 0 || e.bucket && len(e.value) < bucketBytes:
			err = badPage(id)
		case branch:
			err = w.tree(e.child, e.key, limit, depth+1)
		case e.bucket && native.Uint64(e.value) != 0:
			err = w.tree(native.Uint64(e.value), nil, nil, depth+1)
		case e.bucket:
			err = w.node(id, e.value[bucketBytes:], nil, nil, depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
