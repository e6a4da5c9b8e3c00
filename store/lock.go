package store

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// lock takes the side lock. It blocks in the kernel, where bbolt's own lock
// would poll, and the system frees it when its holder dies.
func (s *Store) lock(exclusive bool) (unlock func(), err error) {
	lock := lockAt(s.path("lock"))
	try, take := lock.TryRLock, lock.RLock
	if exclusive {
		try, take = lock.TryLock, lock.Lock
	}
	unlock = func() { _ = lock.Close() }
	waiting := line{s}
	last, empty := waiting.last()
	if empty {
		if got, _ := try(); got {
			return unlock, nil
		}
	}
	defer waiting.join(last)()
	if err := take(); err != nil {
		return nil, fmt.Errorf("lock the store: %w", err)
	}
	return unlock, nil
}

func lockAt(path string) *flock.Flock { return flock.New(path, flock.SetPermissions(0o666)) }

// A line serves those who wait for the side lock in order. The kernel does not: it lets
// a newcomer pass one who has slept for seconds, and readers pass a writer for ever.
//
// Its places are a ring of lock files. Each caller holds one until it has the side lock,
// and first waits for the place before. The line guards nothing, so if any step fails, as
// on a full disk, only the order is lost.
type line struct{ *Store }

const places = 128

// patience ends the wait behind a process that has been suspended.
var patience = time.Second

func (l line) place(n int) *flock.Flock {
	return lockAt(l.path("line", strconv.Itoa((n+places)%places)))
}

// last returns the place that was last taken, and whether it has been left.
func (l line) last() (n int, left bool) {
	data, _ := os.ReadFile(l.path("line", "last"))
	if len(data) == 0 {
		return 0, true
	}
	place := l.place(int(data[0]))
	defer place.Close()
	left, err := place.TryRLock()
	return int(data[0]), left || err != nil
}

// join takes the first free place after one, and returns once the place before it is left.
func (l line) join(after int) (leave func()) {
	_ = os.Mkdir(l.path("line"), 0o777)
	for n := after + 1; n < after+places; n++ {
		own := l.place(n)
		if got, err := own.TryLock(); err != nil {
			break
		} else if got {
			l.note(n)
			l.await(n - 1)
			return func() { _ = own.Close() }
		}
	}
	return func() {}
}

func (l line) note(last int) {
	if file, err := os.OpenFile(l.path("line", "last"), os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
		_, _ = file.Write([]byte{byte(last % places)})
		_ = file.Close()
	}
}

func (l line) await(n int) {
	left := make(chan struct{})
	go func() {
		place := l.place(n)
		_ = place.RLock()
		_ = place.Close()
		close(left)
	}()
	select {
	case <-left:
	case <-time.After(patience):
	}
}
