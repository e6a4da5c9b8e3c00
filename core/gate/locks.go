package gate

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"docket/core/stop"
	"docket/store"

	"github.com/gofrs/flock"
)

func (s *Service) lockFile(of owner) string {
	return filepath.Join(s.ws.Store.Path(), "turns", string(store.Sum([]byte(store.Key(of.task, of.agent)))))
}

// lockTask takes the task's lock, which the system frees if its holder dies. A task
// with no lock file has no holder, and gets none unless create is set.
func (s *Service) lockTask(ctx context.Context, alone, create bool) (end func(), err error) {
	late := stop.Refuse("an earlier call of this task has had no answer yet, and calls are judged one at a time. Make this call again later", ledgerOption())
	if ctx.Err() != nil {
		return nil, late
	}
	path := s.lockFile(s.self())
	if _, err := os.Stat(path); err != nil && !create {
		return func() {}, nil
	} else if err != nil {
		_ = os.Mkdir(filepath.Dir(path), 0o777) // The lock reports what is wrong.
	}
	lock := flock.New(path, flock.SetPermissions(0o666))
	try, take := lock.TryRLock, lock.RLock
	if alone {
		try, take = lock.TryLock, lock.Lock
	}
	end = func() { _ = lock.Close() }
	if got, err := try(); got || err != nil {
		return end, err
	}
	taken := make(chan error, 1)
	go func() { taken <- take() }()
	select {
	case err := <-taken:
		return end, err
	case <-ctx.Done():
		go func() {
			<-taken
			end()
		}()
		return nil, late
	}
}

// hasWriter reports whether some process holds an owner's lock for a write.
func (s *Service) hasWriter(of owner) bool {
	lock := flock.New(s.lockFile(of), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return !free && !errors.Is(err, fs.ErrNotExist)
}
