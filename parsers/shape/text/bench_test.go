package text

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func proseLine(r *rand.Rand) string {
	return fmt.Sprintf("entry %d was booked to account %d on day %d", r.Int64(), r.IntN(900), r.IntN(365))
}

// codeLine repeats as source code does: half of all lines are blank or a brace.
func codeLine(r *rand.Rand) string {
	common := []string{"", "", "}", "\t}", "\treturn nil"}
	if n := r.IntN(2 * len(common)); n < len(common) {
		return common[n]
	}
	return fmt.Sprintf("\ttotal = add(total, item%d)", r.IntN(3000))
}

// versions returns n lines, and a copy with that share of them replaced, removed or added to.
func versions(n int, share float64, line func(*rand.Rand) string) (before, after []byte) {
	r := rand.New(rand.NewPCG(7, 7))
	for range n {
		old := line(r) + "\n"
		before = append(before, old...)
		if r.Float64() < share {
			fresh := line(r) + "\n"
			old = []string{fresh, fresh, "", old + fresh}[r.IntN(4)]
		}
		after = append(after, old...)
	}
	return before, after
}

type workload struct {
	name          string
	before, after []byte
}

func workloads(n int) []workload {
	var all []workload
	add := func(name string, share float64, line func(*rand.Rand) string) {
		before, after := versions(n, share, line)
		all = append(all, workload{name, before, after})
	}
	add("prose", 0.01, proseLine)
	add("code", 0.01, codeLine)
	add("code-reworked", 0.3, codeLine)
	prose, code := all[0].before, all[1].before
	otherCode, _ := versions(n, 0, func(r *rand.Rand) string { r.Int(); return strings.ReplaceAll(codeLine(r), "total", "sum") })
	return append(all,
		workload{"unlike-prose", prose, []byte(strings.ToUpper(string(prose)))},
		workload{"unlike-code", code, otherCode})
}

// gitDiff returns a function that has git count the lines added and removed.
func (w workload) gitDiff(t testing.TB) func() int {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	a, b := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	if err := errors.Join(os.WriteFile(a, w.before, 0o600), os.WriteFile(b, w.after, 0o600)); err != nil {
		t.Fatal(err)
	}
	return func() int {
		// Git exits with 1 when files differ; a real failure leaves nothing to scan.
		out, _ := exec.Command("git", "diff", "--no-index", "--numstat", a, b).Output()
		var added, removed int
		if _, err := fmt.Sscan(string(out), &added, &removed); err != nil {
			t.Fatalf("git printed %q: %v", out, err)
		}
		return added + removed
	}
}

func (w workload) changedLines(t testing.TB) int {
	before, errBefore := Parse(w.before, "")
	after, errAfter := Parse(w.after, "")
	if err := errors.Join(errBefore, errAfter); err != nil {
		t.Fatal(err)
	}
	stat := Compare(before, after).Stat()
	return stat.Added + stat.Removed + 2*stat.Changed
}

func TestNoMoreChangedLinesThanGit(t *testing.T) {
	for _, w := range workloads(30_000) {
		if got, git := w.changedLines(t), w.gitDiff(t)(); got > git+git/100 {
			t.Errorf("%s: %d changed lines, where git finds %d", w.name, got, git)
		}
	}
}

func BenchmarkStat(b *testing.B) {
	for _, w := range workloads(200_000) {
		b.Run(w.name, func(b *testing.B) {
			git := w.gitDiff(b)
			var lines, gitLines int
			var gitTime time.Duration
			b.ReportAllocs()
			for b.Loop() {
				lines = w.changedLines(b)
				b.StopTimer()
				start := time.Now()
				gitLines = git()
				gitTime += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(gitTime), "time/git")
			b.ReportMetric(float64(lines)/float64(gitLines), "lines/git")
		})
	}
}
