//go:build unix

package proxy_test

import (
	"os/exec"
	"strconv"
	"testing"
	"time"

	"docket/store"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// BenchmarkRead times a read with and without the proxy, and the smallest write to a
// store. The three take turns, so that a change in the disk's speed falls on all.
func BenchmarkRead(b *testing.B) {
	w := newWorkspace(b)
	read := func(session *sdk.ClientSession) func(int) {
		return func(i int) {
			got, err := session.CallTool(b.Context(), &sdk.CallToolParams{Name: "get_order", Arguments: order{ID: strconv.Itoa(i)}})
			if w.check(err); got.IsError {
				b.Fatal(got.Content[0])
			}
		}
	}
	other, table := store.At(newWorkspace(b).dir), store.Table[int]{Name: "bench", Unlogged: true}
	works := []func(int){read(sdkSession(w, exec.Command("shop"))), read(sdkSession(w, w.proxy("--", "shop"))), func(i int) {
		w.check(other.Exclusive(func(s *store.Session) error {
			return s.Update(func(tx *store.Tx) error {
				table.Put(tx, "n", i)
				return nil
			})
		}))
	}}
	var spent [3]time.Duration
	for i := 0; b.Loop(); i++ {
		for at, work := range works {
			start := time.Now()
			work(i)
			spent[at] += time.Since(start)
		}
	}
	b.ReportMetric(float64((spent[1]-spent[0]).Microseconds())/float64(b.N), "added-µs")
	b.ReportMetric(float64(spent[2].Microseconds())/float64(b.N), "write-µs")
	b.ReportMetric(float64(spent[1]-spent[0])/float64(spent[2]), "ratio")
}
