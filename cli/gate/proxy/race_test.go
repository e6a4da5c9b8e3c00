//go:build unix

package proxy_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"docket/docs/policies"
)

const (
	tillTotal  = 300
	tillRefund = 70
)

// till is a server that pays whatever it is asked to. All tills keep one file, with a line for each refund.
func till() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			ID     int
			Params struct{ Name string }
		}
		if json.Unmarshal(lines.Bytes(), &request) != nil {
			os.Exit(1)
		}
		if request.Params.Name == "refund" {
			file, _ := os.OpenFile("paid", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
			fmt.Fprintln(file, tillRefund)
			file.Close()
		}
		fmt.Println(text(request.ID, fmt.Sprintf(`{"status":"sent","total":%d,"refunded":%d}`, tillTotal, paid("."))))
	}
}

func paid(dir string) int {
	data, _ := os.ReadFile(filepath.Join(dir, "paid"))
	return tillRefund * strings.Count(string(data), "\n")
}

func TestTwentyConnectionsNeverPayOutMoreThanTheTotal(t *testing.T) {
	t.Parallel()
	for name, policy := range map[string]string{
		"by the calls": policies.Starter,
		"by the order": `[ledger.orders]
key = "order_id"
read = "get_order"
fields = { order_id = "text", total = "number", refunded = "number" }
[read.get_order]
keep = "orders"
[write.refund]
args = { order_id = "text", amount = "number" }
keep = "orders"
[[rule]]
name = "refund-within-total"
tools = "refund"
require = "orders[args.order_id].refunded + args.amount <= orders[args.order_id].total"
message = "Too much."`,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t)
			w.policy(policy)
			var ready, done sync.WaitGroup
			ready.Add(20)
			for range 20 {
				ask := w.connectToTill()
				done.Go(func() {
					read := call(1, "get_order", `{"order_id":"A1"}`)
					ask(read)
					ready.Done()
					ready.Wait()
					// Each goes on, as it is told to, until the rule itself says no.
					for answer := ask(refund(2, tillRefund)); answer != "" && !strings.Contains(answer, "- refund-within-total") && paid(w.dir) <= tillTotal; answer = ask(refund(2, tillRefund)) {
						ask(read)
					}
				})
			}
			if done.Wait(); paid(w.dir) != tillTotal/tillRefund*tillRefund {
				t.Errorf("%d was paid on an order of %d, in refunds of %d", paid(w.dir), tillTotal, tillRefund)
			}
			contains(t, w.run("verify"), `"ok":true`)
		})
	}
}

// connectToTill returns a way to send a line through a new proxy, and have its answer.
func (w workspace) connectToTill() func(string) string {
	proxy := w.proxy("--", "till")
	in, err := proxy.StdinPipe()
	w.check(err)
	out, err := proxy.StdoutPipe()
	w.check(err)
	w.check(proxy.Start())
	w.t.Cleanup(func() {
		in.Close()
		_ = proxy.Wait()
	})
	answers := bufio.NewReader(out)
	return func(line string) string {
		fmt.Fprintln(in, line)
		answer, err := answers.ReadString('\n')
		if err != nil {
			w.t.Error(err)
		}
		return answer
	}
}
