//go:build unix

package endtoend_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"docket/store"
)

var loadFor = flag.Duration("load", 0, "run TestLoad with 50 processes for this long")

// A crowd keeps what many callers were told.
type crowd struct {
	w *workspace

	mu sync.Mutex
	// staged has each edit's file, and verdicts every verdict that was acknowledged.
	staged   map[string]string
	order    []string
	verdicts map[string][]string
	said     []string
	calls    map[string]int
	waits    []time.Duration
}

type reply struct {
	code           int
	ID, Draft      string
	Outcome, State string
}

func (c *crowd) ask(keep func(reply), args ...string) reply {
	start := time.Now()
	var r reply
	code, output := try(c.w.command(append(args, "--json")...))
	took := time.Since(start)
	if err := json.Unmarshal([]byte(output), &r); err != nil || code != 0 && code != 3 {
		c.w.t.Errorf("%v gave exit %d: %s", args, code, output)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	r.code, c.waits = code, append(c.waits, took)
	keep(r)
	return r
}

func (c *crowd) act(name string, role, turn int, content string) {
	text := fmt.Sprint(name, "-", turn)
	said := func(r reply) {
		if r.code == 0 {
			c.said = append(c.said, text)
		}
	}
	switch role {
	case 0:
		c.ask(func(r reply) { c.staged[r.ID], c.order = text, append(c.order, r.ID) }, "stage", "-m", text, "--put", "out/"+text+"="+content, "--as", name)
	case 1:
		if r := c.ask(said, "room", "send", "busy", text, "--as", name); r.code == 3 {
			c.ask(said, "draft", "force", r.Draft, "--as", name)
		}
	case 2:
		c.ask(func(r reply) { c.calls[r.ID]++ }, "gate", "check", "unknown_tool", "--args", fmt.Sprintf(`{"n":%d}`, turn%3), "--as", name)
	default:
		// Reviewers race for the same few edits.
		c.mu.Lock()
		id := c.order[max(0, len(c.order)-1-turn%3)]
		c.mu.Unlock()
		verdict := [][2]string{{"approve", "approved"}, {"reject", "rejected"}}[(role+turn)%2]
		c.ask(func(r reply) {
			if r.code == 0 {
				c.verdicts[id] = append(c.verdicts[id], verdict[1])
			}
		}, verdict[0], id, "--reviewer", name)
	}
}

func TestLoad(t *testing.T) {
	callers, turns, end := 10, 6, time.Now().Add(*loadFor)
	if *loadFor > 0 {
		callers = 50
	}
	w := newWorkspace(t, files{"docket.toml": "[rooms]\nforce_after = 1\n"})
	c := &crowd{w: w, staged: map[string]string{}, verdicts: map[string][]string{}, calls: map[string]int{}}
	content := w.outside("content\n")
	c.act("first", 0, 0, content)
	screens := []*terminal{w.open(wide).sees("first-0"), w.open(narrow).sees("first-0").press(roomsTab)}
	var group sync.WaitGroup
	for i := range callers {
		group.Go(func() {
			for turn := 0; turn < turns || time.Now().Before(end); turn++ {
				c.act(fmt.Sprint("caller", i), i%5, turn, content)
			}
		})
	}
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	lockWaits := c.queueForLock(done)

	var list struct {
		Items []struct {
			ID, Kind, Status string
			Count            int
		}
	}
	w.check(json.Unmarshal([]byte(w.run(0, "list", "--all", "--json", "--reviewer", "rita")), &list))
	waiting, found := 0, 0
	for _, item := range list.Items {
		if slices.Contains([]string{"pending", "held", "blocked"}, item.Status) {
			waiting++
		}
		if item.Kind == "call" && item.Count != c.calls[item.ID] {
			t.Errorf("%s counts %d of %d tries", item.ID, item.Count, c.calls[item.ID])
		}
		if item.Kind == "edit" {
			found++
			_, err := os.Stat(filepath.Join(w.dir, "out", c.staged[item.ID]))
			if told := strings.Join(c.verdicts[item.ID], " and "); told != strings.TrimSuffix(item.Status, "pending") || (err == nil) != (told == "approved") {
				t.Errorf("%s is %s, its reviewers were told %q, and its file gives %v", item.ID, item.Status, told, err)
			}
		}
	}
	var page roomPage
	w.check(json.Unmarshal([]byte(w.run(0, "room", "read", "busy", "--limit", "0", "--json")), &page))
	var heard []string
	for _, m := range page.Messages {
		heard = append(heard, m.Text)
	}
	if found != len(c.order) || !slices.Equal(slices.Sorted(slices.Values(heard)), slices.Sorted(slices.Values(c.said))) {
		t.Errorf("%d of %d edits and %d of %d messages are there", found, len(c.order), len(heard), len(c.said))
	}
	w.run(0, "verify")
	for _, screen := range screens {
		screen.sees(fmt.Sprint("Queue ", waiting)).quit()
	}
	t.Logf("%d commands, with %d verdicts. From start to exit: %s", len(c.waits), len(c.verdicts), spread(c.waits))
	t.Logf("%d waits for the store's lock, as a writer: %s", len(lockWaits), spread(lockWaits))
}

// queueForLock times its own waits for the store, one after another, until done.
func (c *crowd) queueForLock(done <-chan struct{}) (waits []time.Duration) {
	for {
		start := time.Now()
		c.w.check(store.At(c.w.dir).Exclusive(func(*store.Session) error {
			waits = append(waits, time.Since(start))
			return nil
		}))
		select {
		case <-done:
			return waits
		case <-time.After(20 * time.Millisecond): // So that it is not much of the load itself.
		}
	}
}

func spread(times []time.Duration) string {
	slices.Sort(times)
	at := func(share int) time.Duration { return times[(len(times)-1)*share/100].Round(time.Millisecond) }
	return fmt.Sprintf("median %s, 99th in 100 %s, longest %s", at(50), at(99), at(100))
}
