package policy_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"docket/core/policy"
	"docket/testdata/corpus"
)

func shippedText(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "docs", "policies", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func shipped(t testing.TB, name string) *policy.Policy {
	t.Helper()
	return load(t, shippedText(t, name))
}

func TestShippedPoliciesPassExamplesThatBreakEveryRule(t *testing.T) {
	files, _ := filepath.Glob("../../docs/policies/*.toml")
	if len(files) < 6 {
		t.Fatalf("only %d policies were found", len(files))
	}
	for _, file := range files {
		if report := shipped(t, filepath.Base(file)).Test(noon()); report.Failed > 0 || report.Passed == 0 || len(report.Untested) > 0 {
			t.Errorf("%s: %+v", file, report)
		}
	}
}

// withoutLabels returns a trace with only what a recorder would know, and each write's label by line.
func withoutLabels(t testing.TB, domain string) ([]byte, map[int]string) {
	var bare bytes.Buffer
	labels := map[int]string{}
	for i, line := range bytes.Split(bytes.TrimSpace(corpus.Read(t, "..", "tau", domain+".jsonl")), []byte("\n")) {
		var call struct {
			Task   string          `json:"task"`
			Tool   string          `json:"tool"`
			Args   json.RawMessage `json:"args"`
			OK     bool            `json:"ok"`
			Result json.RawMessage `json:"result"`
			Expect string          `json:"expect,omitempty"`
		}
		if err := json.Unmarshal(line, &call); err != nil {
			t.Fatal(err)
		}
		if call.Expect != "" {
			labels[i+1], call.Expect = call.Expect, ""
		}
		if err := json.NewEncoder(&bare).Encode(call); err != nil {
			t.Fatal(err)
		}
	}
	return bare.Bytes(), labels
}

func TestRecordedTracesWithTheirLabelsRemoved(t *testing.T) {
	verdicts := map[string]int{}
	for _, domain := range []string{"airline", "retail", "telecom"} {
		trace, labels := withoutLabels(t, domain)
		replay, err := shipped(t, domain+".toml").Replay(bytes.NewReader(trace), noon())
		if err != nil || len(replay.Problems) > 0 || len(replay.Calls) != len(labels) {
			t.Fatalf("%s: %v, %+v", domain, err, replay)
		}
		for _, call := range replay.Calls {
			if verdicts[call.Verdict]++; call.Verdict != labels[call.Line] || strings.Contains(call.Reason, "could not be checked") {
				t.Errorf("%s line %d is labelled %s: %+v", domain, call.Line, labels[call.Line], call)
			}
		}
	}
	if verdicts["allow"] != 224 || verdicts["block"] != 360 {
		t.Errorf("verdicts: %v", verdicts)
	}
}

const smallTrace = `{"task":"a","tool":"get_order","args":{"id":"A"},"ok":true,"result":{"id":"A","total":50}}
{"task":"a","tool":"refund","args":{"id":"A","amount":60},"ok":false,"expect":"allow"}

{"task":"a","tool":"refund","args":"{\"id\":\"A\",\"amount\":5}","ok":true,"result":"ok","expect":"block","rule":"manners"}
{"task":"b","tool":"get_order","args":{"id":"A"},"ok":false,"result":{"id":"A","total":50}}
{"task":"b","tool":"refund","args":{"id":"A","amount":5},"ok":false,"expect":"block"}
`

func TestLabelsAreCountedAndNeverObeyed(t *testing.T) {
	for _, trace := range []string{smallTrace, "\ufeff" + strings.ReplaceAll(smallTrace, "\n", "\r\n"), strings.ReplaceAll(smallTrace, "\n", "\r")} {
		replay, err := load(t, shop).Replay(strings.NewReader(trace), noon())
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, call := range replay.Calls {
			got = append(got, call.Verdict+" "+strings.Join(call.Rules, ","))
		}
		s := replay.Summary
		if !slices.Equal(got, []string{"block within-total", "allow ", "block read-first"}) || replay.Calls[1].Line != 4 ||
			s.Right != 1 || s.Wrong != 2 || s.Missed["manners"] != 1 ||
			!slices.Equal(s.Rules, []policy.RuleCount{{Name: "read-first", Stops: 1, Right: 1}, {Name: "within-total", Stops: 1, Wrong: 1}}) {
			t.Errorf("%+v", replay)
		}
	}
}

func TestABadTraceNamesItsLine(t *testing.T) {
	for trace, want := range map[string]string{
		"":                                "holds no calls",
		smallTrace + `{"tool":`:           "line 7: a trace has one JSON object",
		`{"tool":"a","result":NaN}`:       "invalid character 'N'",
		`{"args":{}}`:                     `line 1: the call has no "tool"`,
		`{"tool":"refund","ok":"yes"}`:    "line 1: ok cannot be a JSON string",
		`{"tool":"refund","at":"Monday"}`: "line 1: at should be a time",
	} {
		if _, err := load(t, shop).Replay(strings.NewReader(trace), noon()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkReplay(b *testing.B) {
	trace, labels := withoutLabels(b, "retail")
	retail := shipped(b, "retail.toml")
	for b.Loop() {
		if _, err := retail.Replay(bytes.NewReader(trace), noon()); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(labels))/b.Elapsed().Seconds(), "checks/s")
}
