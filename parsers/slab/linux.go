//go:build linux

package slab

import "golang.org/x/sys/unix"

func preferHugePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // It is only advice.
}
