package store

import (
	"os"
	"syscall"
)

// OpenCached opens what PutCached kept under a key. Nothing has checked it.
func (s *Store) OpenCached(key string) (*os.File, error) {
	// The flag means nothing to a plain file, and spares four system calls that would set it and unset it.
	return os.OpenFile(s.path("cache", string(Sum([]byte(key)))), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// PutCached is Cached for bytes that are read in parts. A failure to write is not an error.
func (s *Store) PutCached(key string, data []byte) {
	_ = s.writeCache(s.path("cache", string(Sum([]byte(key)))), data)
}
