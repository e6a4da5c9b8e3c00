package store

import "os"

// OpenCached opens what PutCached kept under a key. Nothing has checked it.
func (s *Store) OpenCached(key string) (*os.File, error) {
	return os.Open(s.path("cache", string(Sum([]byte(key)))))
}

// PutCached is Cached for bytes that are read in parts. A failure to write is not an error.
func (s *Store) PutCached(key string, data []byte) {
	_ = s.writeCache(s.path("cache", string(Sum([]byte(key)))), data)
}
