package corpus

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// An Entry is what is known of one file of the corpus.
type Entry struct {
	File  string `json:"file"`
	Opens bool   `json:"opens"`
	Facts []struct {
		Where string `json:"where"`
		Text  string `json:"text"`
	} `json:"facts"`
}

// Expected returns the entries of the files in one folder.
func Expected(t testing.TB, folder string) (entries []Entry) {
	t.Helper()
	for line := range bytes.Lines(Read(t, "expected.jsonl")) {
		var entry Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(entry.File, folder+"/") {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		t.Fatalf("the corpus expects nothing of %s", folder)
	}
	return entries
}
