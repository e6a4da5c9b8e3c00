//go:build unix

package endtoend_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"docket/core"
	"docket/core/stop"
	"docket/core/stored"
)

var (
	kills    = flag.Int("kills", 30, "how many processes TestRandomKillsLoseNothing kills")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of its acts and moments")
)

// A killer runs acts in one workspace, and kills most of them part way.
type killer struct {
	*workspace
	desk   *core.Desk
	random *rand.Rand
	// takes is about how long each command runs for.
	takes map[string]time.Duration
	// killed counts the kills by command, and landed those that came after their act was stored.
	killed        map[string]int
	total, landed int
}

// act runs a command until stored says that it has happened, and then requires it to stay so.
func (k *killer) act(kept func() bool, args ...string) {
	k.t.Helper()
	for {
		p, name := k.pause("start", args...), args[0]
		began := time.Now()
		// The first run of each command is left alone, to time it.
		timer := time.AfterFunc(cmp.Or(time.Duration(k.random.Float64()*1.3*float64(k.takes[name])), time.Hour), func() { _ = p.Process.Kill() })
		code := p.resume()
		timer.Stop()
		if code == 0 {
			k.takes[name] = time.Since(began)
		} else if code != -1 {
			k.t.Fatalf("docket %v: exit %d\n%s", args, code, &p.output)
		}
		check, err := k.desk.Upkeep.Verify(false)
		if k.check(err); !check.OK {
			k.t.Fatalf("after docket %v: %+v", args, check.Findings)
		}
		k.noLeftovers()
		done := kept()
		if code == 0 && !done {
			k.t.Fatalf("docket %v was acknowledged, and is not there", args)
		}
		if code != 0 {
			k.killed[name]++
			k.total++
			k.takes[name] += k.takes[name] / 10
			if done && name != "gc" {
				k.landed++
			}
		}
		if done {
			return
		}
	}
}

func (k *killer) status(id string) stored.Status {
	item, err := k.desk.Item(id, 0)
	if stop.CodeOf(err) == stop.CodeNotFound {
		return ""
	}
	k.check(err)
	return item.Status
}

// round stages an edit that changes two files, adds one and removes one, and takes it to a verdict.
func (k *killer) round(n int, old files) (now files) {
	id, text := fmt.Sprint("e", n), strings.Repeat(fmt.Sprintln("round", n), 200)
	next := files{"a.txt": "a" + text, "deep/b.txt": "b" + text}
	args := []string{"stage", "-m", id, k.put("a.txt", next["a.txt"]), k.put("deep/b.txt", next["deep/b.txt"])}
	for _, name := range []string{"x/one.txt", "y/two.txt"} {
		if next[name] = "absent"; old[name] == "absent" {
			next[name], args = text, append(args, k.put(name, text))
		} else {
			args = append(args, "--delete", k.cite(name, ""))
		}
	}
	// The files are all old or all new, as the edit's status says.
	is := func(want stored.Status) func() bool {
		return func() bool {
			status := k.status(id)
			if now = old; status == stored.Approved {
				now = next
			}
			k.holds(now)
			return status == want
		}
	}
	k.act(is(stored.Pending), args...)
	k.act(is(stored.Approved), "approve", id, "--reviewer", "rita")
	if k.random.IntN(2) == 0 {
		k.act(is(stored.Pending), "undo", id, "--reviewer", "rita")
		k.act(is(stored.Rejected), "reject", id, "--reviewer", "rita")
	}
	k.act(func() bool {
		rooms, err := k.desk.Rooms.List()
		k.check(err)
		return len(rooms.Rooms) == 1 && rooms.Rooms[0].Version == n
	}, "room", "send", "ops", id)
	k.litter(id)
	k.act(func() bool { return true }, "gc")
	return now
}

func TestRandomKillsLoseNothing(t *testing.T) {
	t.Parallel()
	k := &killer{random: rand.New(rand.NewPCG(*killSeed, 0)), takes: map[string]time.Duration{}, killed: map[string]int{}}
	for k.total < *kills {
		// Workspaces are kept small, since each is verified whole after every act.
		const rounds = 8
		now := files{"a.txt": "a\n", "deep/b.txt": "b\n", "x/one.txt": "one\n"}
		k.workspace = newWorkspace(t, now)
		now["y/two.txt"] = "absent"
		var err error
		k.desk, err = core.Open(core.Options{Dir: k.dir, Actor: stored.Actor{Name: "rita", Reviewer: true}})
		k.check(err)
		for n := 1; n <= rounds && k.total < *kills; n++ {
			now = k.round(n, now)
		}
	}
	t.Logf("%d kills, %d of them after the act was stored: %v", k.total, k.landed, k.killed)
}
