// Package slab makes large slices that are about to be filled.
package slab

import "unsafe"

// hugePage is the size of one on amd64, and on most arm64 systems.
const hugePage = 2 << 20

// Make is make([]T, 0, n). For a large one it asks the system for huge pages: taking
// its memory 4 KB at a time would cost more than filling it.
func Make[T any](n int) []T {
	s := make([]T, 0, n)
	var one T
	if size := n * int(unsafe.Sizeof(one)); size >= 2*hugePage {
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), size))
	}
	return s
}
