//go:build unix

package endtoend_test

import (
	"archive/zip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"

	"docket/store"
)

var keepStore = flag.Bool("keep-store", false, "write the sample of the present store format, if there is none")

// releasedTables is how many tables each format had when its sample was kept.
var releasedTables = map[int]int{1: 43}

func TestEveryReleasedStoreOpensWhole(t *testing.T) {
	t.Parallel()
	for format := 1; format <= store.Format; format++ {
		path := filepath.Join("..", "..", "testdata", "stores", fmt.Sprintf("format-%d.zip", format))
		if _, err := os.Stat(path); err != nil && *keepStore && format == store.Format {
			writeSample(t, path)
		}
		for name, check := range map[string]func(*workspace, sample){
			"every row is read with all its fields": func(w *workspace, _ sample) { w.readsEveryRow(releasedTables[format]) },
			"it shows what the release showed":      (*workspace).answersAsBefore,
			"the cut approval is rolled back":       (*workspace).recoversTheCutApproval,
			"its waiting items can be decided":      (*workspace).goesOnWorking,
		} {
			t.Run(fmt.Sprintf("format %d/%s", format, name), func(t *testing.T) {
				t.Parallel()
				check(openSample(t, path))
			})
		}
	}
}

func openSample(t *testing.T, path string) (w *workspace, was sample) {
	t.Helper()
	w = newFolder(t, nil)
	archive, err := zip.OpenReader(path)
	w.check(err)
	defer archive.Close()
	w.check(os.CopyFS(w.dir, archive))
	w.check(json.Unmarshal([]byte(w.read(sampleFile)), &was))
	return w, was
}

// lost lists the values of one JSON text that another lacks, but for those whose paths are excused.
func lost(then, now []byte, excused func(path string) bool) (missing []string) {
	has := map[string]string{}
	walkJSON("", now, func(path string, value json.RawMessage) { has[path] = string(value) })
	walkJSON("", then, func(path string, value json.RawMessage) {
		if has[path] != string(value) && !excused(path) {
			missing = append(missing, fmt.Sprintf("%s was %s, and is %s", path, value, has[path]))
		}
	})
	return missing
}

func (w *workspace) readsEveryRow(tables int) {
	types, rows := tableTypes(), w.rows()
	if len(rows) != tables {
		w.t.Errorf("%d tables have rows, want %d", len(rows), tables)
	}
	for table, values := range rows {
		if types[table] == nil {
			w.t.Errorf("the table %s is no longer known", table)
			continue
		} else if types[table] == reflect.TypeFor[[]byte]() {
			continue
		}
		for _, stored := range values {
			record := reflect.New(types[table]).Interface()
			w.check(json.Unmarshal(stored, record))
			again, err := json.Marshal(record)
			w.check(err)
			for _, missing := range lost(stored, again, func(string) bool { return false }) {
				w.t.Errorf("%s: %s", table, missing)
			}
		}
	}
}

func (w *workspace) answersAsBefore(was sample) {
	// What is worked out, and not stored, may be worked out better later.
	workedOut := regexp.MustCompile(`\.(changes|unseen|stat|omitted|saw|why|next)\b|\.(blockers|warnings)\[\d+\]\.message`)
	for line, then := range was.Answers {
		for _, missing := range lost(then, []byte(w.askAt(was.At, line).text), workedOut.MatchString) {
			w.t.Errorf("%s: %s", line, missing)
		}
	}
}

func (w *workspace) recoversTheCutApproval(was sample) {
	w.holds(files{"cut/a.txt": afterCut["cut/a.txt"], "cut/b.txt": beforeCut["cut/b.txt"]})
	w.askAt(was.At, "log "+cutEdit).has("events.len", "2", "events.1.kind", "roll-back", "events.1.actor", "rita")
	w.holds(beforeCut)
	w.noLeftovers()
	w.askAt(was.At, "verify").has("ok", "true")
	w.askAt(was.At, "approve "+cutEdit).has("status", "approved")
	w.holds(afterCut)
	w.askAt(was.At, "verify").has("ok", "true")
}

func (w *workspace) goesOnWorking(was sample) {
	ask := func(line string) answer { return w.askAt(was.At, line) }
	ask("approve e5 --rev 2").has("status", "approved")
	ask("undo e3").has("status", "pending")
	ask("send-back e8 -m Stale").has("status", "sent-back")
	ask("approve d5 --seen 2").has("status", "sent")
	ask("approve g1 --override Agreed").has("status", "approved")
	ask("room send ops Thanks").has("version", "4")
	ask(`ledger observe get_employee --result {"employee_id":"ada","name":"Ada","leave_days":1} --task deferred --as claude`)
	ask("ledger show --task deferred").has("known", "2")
	w.write(".docket/copies/c2/minutes.md", "Changed in the copy\n")
	ask("-C .docket/copies/c2 stage -m Copied --as agent").has("id", "e10", "files.len", "1")

	var queue struct{ Items []struct{ ID, Status string } }
	w.check(json.Unmarshal([]byte(ask("list").text), &queue))
	for _, item := range queue.Items {
		if item.Status != "sent-back" && item.Status != "approved" {
			ask("reject "+item.ID).has("status", "rejected")
		}
	}
	ask("gc")
	ask("verify").has("ok", "true")
}
