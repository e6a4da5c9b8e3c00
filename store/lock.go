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
	queue := lockQueue{s}
	last, empty := queue.last()
	if empty {
		if got, _ := try(); got {
			return unlock, nil
		}
	}
	defer queue.join(last)()
	if err := take(); err != nil {
		return nil, fmt.Errorf("lock the store: %w", err)
	}
	return unlock, nil
}

func lockAt(path string) *flock.Flock { return flock.New(path, flock.SetPermissions(0o666)) }

// A lockQueue gives the side lock out in the order that it was asked for. The kernel does not:
// a new caller can pass one that has waited for seconds, and readers can starve a writer.
//
// Its slots are a ring of lock files. Each caller holds one until it has the side lock,
// and first waits for the slot before. The queue guards nothing, so if any step fails, as
// on a full disk, only the order is lost.
type lockQueue struct{ *Store }

const slots = 128

// slotTimeout limits the wait behind a process that has been suspended.
var slotTimeout = time.Second

func (l lockQueue) slot(n int) *flock.Flock {
	return lockAt(l.path("line", strconv.Itoa((n+slots)%slots)))
}

// last returns the slot that was last taken, and whether it has been released.
func (l lockQueue) last() (n int, left bool) {
	data, _ := os.ReadFile(l.path("line", "last"))
	if len(data) == 0 {
		return 0, true
	}
	slot := l.slot(int(data[0]))
	defer slot.Close()
	left, err := slot.TryRLock()
	return int(data[0]), left || err != nil
}

// join takes the first free slot after one, and returns once the slot before it is released.
func (l lockQueue) join(after int) (leave func()) {
	_ = os.Mkdir(l.path("line"), 0o777)
	for n := after + 1; n < after+slots; n++ {
		own := l.slot(n)
		if got, err := own.TryLock(); err != nil {
			break
		} else if got {
			l.recordLast(n)
			l.await(n - 1)
			return func() { _ = own.Close() }
		}
	}
	return func() {}
}

func (l lockQueue) recordLast(last int) {
	if file, err := os.OpenFile(l.path("line", "last"), os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
		_, _ = file.Write([]byte{byte(last % slots)})
		_ = file.Close()
	}
}

func (l lockQueue) await(n int) {
	left := make(chan struct{})
	go func() {
		slot := l.slot(n)
		_ = slot.RLock()
		_ = slot.Close()
		close(left)
	}()
	select {
	case <-left:
	case <-time.After(slotTimeout):
	}
}
