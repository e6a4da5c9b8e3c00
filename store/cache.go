package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

// Cached returns the value that compute gives for a key, from the cache folder
// when it is there. The key must name everything that the value depends on. The
// cache is safe to delete, and a failure to write it is not an error.
func Cached[T any](s *Store, key string, compute func() (T, error)) (T, error) {
	name := s.path("cache", string(Sum([]byte(key))))
	var value T
	if data, err := os.ReadFile(name); err == nil && json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	if data, err := json.Marshal(value); err == nil {
		_ = s.writeCache(name, data)
	}
	return value, nil
}

func (s *Store) writeCache(name string, data []byte) error {
	temp, err := s.createTemp()
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Close(), os.MkdirAll(filepath.Dir(name), 0o777)); err != nil {
		return err
	}
	return os.Rename(temp.Name(), name)
}

// OpenCached opens what PutCached kept under a key. Nothing has checked it.
func (s *Store) OpenCached(key string) (*os.File, error) {
	// The flag means nothing to a plain file, and spares four system calls that would set it and unset it.
	return os.OpenFile(s.path("cache", string(Sum([]byte(key)))), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// PutCached is Cached for bytes that are read in parts. A failure to write is not an error.
func (s *Store) PutCached(key string, data []byte) {
	_ = s.writeCache(s.path("cache", string(Sum([]byte(key)))), data)
}
