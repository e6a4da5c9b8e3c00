package edit_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"docket/core/coretest"
	"docket/core/item"
	"docket/store/fault"
)

var saves = flag.Int("saves", 10, "how many saves of each kind TestASaverAimedAtTheMomentOfReplacement makes")

func TestASaverAimedAtTheMomentOfReplacement(t *testing.T) {
	t.Cleanup(func() { fault.Hook = nil })
	for name, save := range map[string]func(path string, text []byte) error{
		"in place": func(path string, text []byte) error { return os.WriteFile(path, text, 0o666) },
		"by rename": func(path string, text []byte) error {
			if err := os.WriteFile(path+".saving", text, 0o666); err != nil {
				return err
			}
			return os.Rename(path+".saving", path)
		},
	} {
		w, random := coretest.New(t, "a.txt", "start"), rand.New(rand.NewPCG(1, 2))
		lost, approved := 0, 0
		// The aim follows the moment: later after a save that came before it, earlier after one that came after.
		aim := 200 * time.Microsecond
		for round := range *saves {
			id, text := w.Stage("ann", w.Put("a.txt", fmt.Sprint("edit ", round))).ID, fmt.Sprint("save ", round)
			delay := time.Duration(float64(aim) * (0.8 + 0.4*random.Float64()))
			var saver sync.WaitGroup
			fault.Hook = func(point string) {
				if point != "temp-written" {
					return
				}
				fault.Hook = nil
				began := time.Now()
				saver.Go(func() {
					for time.Since(began) < delay { //nolint:revive // A sleep is too coarse.
					}
					if err := save(filepath.Join(w.Root, "a.txt"), []byte(text)); err != nil {
						t.Error(err)
					}
				})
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
