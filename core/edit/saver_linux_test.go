package edit_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"docket/core/coretest"
	"docket/core/item"
	"docket/store/fault"
)

var saves = flag.Int("saves", 10, "how many saves of each kind TestASaverAimedAtTheMomentOfReplacement makes")

func TestASaverAimedAtTheMomentOfReplacement(t *testing.T) {
	t.Cleanup(func() { fault.Hook = nil })
	for name, save := range map[string]func(path, text string) error{
		"in place":  func(path, text string) error { return os.WriteFile(path, []byte(text), 0o666) },
		"by rename": func(path, _ string) error { return syscall.Rename(path+".saving", path) },
	} {
		w, random := coretest.New(t, "a.txt", "start"), rand.New(rand.NewPCG(1, 2))
		lost, approved := 0, 0
		// The aim follows the moment: later after a save that came before it, earlier after one that came after.
		aim := 200 * time.Microsecond
		for round := range *saves {
			id, text := w.Stage("ann", w.Put("a.txt", fmt.Sprint("edit ", round))).ID, fmt.Sprint("save ", round)
			w.Write("a.txt.saving", text)
			delay := time.Duration(float64(aim) * (0.5 + random.Float64()))
			var saver sync.WaitGroup
			fault.Hook = func(point string) {
				if point != "temps-synced" {
					return
				}
				fault.Hook = nil
				started := make(chan struct{})
				saver.Go(func() {
					close(started)
					// The kernel's timer is finer than Go's.
					_ = syscall.Nanosleep(new(syscall.NsecToTimespec(int64(delay))), nil)
					if err := save(filepath.Join(w.Root, "a.txt"), text); err != nil {
						t.Error(err)
					}
				})
				<-started
			}
			_, err := w.Reviewer.Approve(item.Approval{ID: id})
			if saver.Wait(); w.Read("a.txt") != text {
				lost++
			}
			if err == nil {
				approved, aim = approved+1, aim*9/10+1
				continue
			}
			coretest.Stopped(t, err)
			aim = min(aim*10/9+1, 50*time.Millisecond)
			if _, err := w.Agent("ann").Withdraw(id); err != nil {
				t.Fatal(err)
			}
		}
		if t.Logf("%s: %d of %d saves were lost; %d approvals went through", name, lost, *saves, approved); lost > 0 {
			t.Fail()
		}
	}
}
