package endtoend_test

import (
	"bytes"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/cli"
	"docket/store"
)

const database = ".docket/" + store.DBFile

func blobOf(content string) string {
	hash := string(store.Sum([]byte(content)))
	return ".docket/blobs/" + hash[:2] + "/" + hash[2:]
}

// withHistory has an approved edit, a waiting one, a message and a held draft.
func withHistory(t *testing.T) *workspace {
	t.Helper()
	w := stagedOverFourFiles(t)
	w.run(0, "approve", "e1", "--reviewer", "rita")
	w.run(0, "stage", "-m", "Waiting", w.put("a.txt", "AA\n"), "--cite", w.cite("b.txt", "L1"))
	w.run(0, "room", "send", "ops", "first @bob", "--as", "ann")
	w.run(3, "room", "send", "ops", "second", "--as", "bob")
	return w
}

// clone copies the workspace, with no regard for its files' times.
func (w *workspace) clone(t *testing.T) *workspace {
	t.Helper()
	other := newFolder(t, nil)
	other.check(os.CopyFS(other.dir, os.DirFS(w.dir)))
	return other
}

func TestVerifyFindsWrongRecords(t *testing.T) {
	t.Parallel()
	sound := withHistory(t)
	sound.json(0, "verify").has("ok", "true", "findings", "[]")
	first := store.Ordinal(1)
	for _, c := range []struct{ table, key, old, next, want string }{
		{"log", store.Ordinal(2), "agent", "someone", "the log's chain breaks at event 3"},
		{"items", "e1", `"by":"rita"`, `"by":"rosa"`, "disagree on the verdict on e1"},
		{"items", "e2", `"pending"`, `"approved"`, "submission record does not bear out"},
		{"items", "e2", "{", "[", "cannot be read"},
		{"items", "d1", "", "", "names the item d1, which is not there"},
		{"revisions", store.Key("e1", first), "a.txt", "z.txt", "disagree on the files of e1 rev 1"},
		{"revisions", store.Key("e1", first), "", "", "lacks one of its parts"},
		{"open", store.Ordinal(2), "", "", "waits, and is not in the queue"},
		{"counters", "edit", "2", "1", "never given out"},
		{"messages", store.Key("ops", first), "first", "worst", "disagree on message 1 of #ops"},
		{"rooms", "ops", "", "", "names the room ops"},
		{"trees", sound.json(0, "status").field("state"), "a.txt", "z.txt", "has been altered"},
		{"inbox", store.Key("bob", ""), "", "", "names inbox item"},
	} {
		w, table := sound.clone(t), store.Table[[]byte]{Name: c.table, Unlogged: true}
		w.check(store.At(w.dir).Exclusive(func(s *store.Session) error {
			return s.Update(func(tx *store.Tx) error {
				for key, value := range table.Scan(tx, c.key) {
					if c.old == "" {
						table.Delete(tx, key)
					} else {
						table.Put(tx, key, bytes.Replace(value, []byte(c.old), []byte(c.next), 1))
					}
					break
				}
				return nil
			})
		}))
		contains(t, w.run(1, "verify"), c.want, "To recover: ")
		if strings.Contains(c.want, "the files of e1") {
			w.json(0, "audit", "--task", "agent").has("tasks.0.as_reviewed", `{"met":0,"of":1}`)
		}
	}
}

func TestLostVersionsAreFoundAndRepaired(t *testing.T) {
	t.Parallel()
	w := withHistory(t)
	w.write(blobOf("B\n"), "rotted\n")
	w.write(blobOf("AA\n"), "rotted\n")
	w.check(os.Remove(w.path(blobOf("c\n"))))
	contains(t, w.run(1, "verify"), "b.txt@", "a.txt@", "which e2 needs, has been altered", "c.txt@", "which e1 needs, is missing", "3 problems")
	contains(t, w.run(1, "approve", "e2", "--reviewer", "rita"), "`docket verify`")
	contains(t, w.run(1, "undo", "e1", "--reviewer", "rita"), "`docket verify`")
	w.holds(afterApproval)

	w.run(3, "verify", "--repair")
	w.write("found/old c.txt", "c\n")
	w.json(1, "verify", "--repair", "--reviewer", "rita").has("repaired.len", "3", "findings.len", "1", "findings.0.kind", "blob")
	// The version that is lost for good stops only its own edit.
	w.run(0, "list")
	w.run(0, "reject", "e2", "--reviewer", "rita")
	w.run(0, "undo", "e1", "--reviewer", "rita")
	w.holds(beforeApproval)
	w.write("found/new a.txt", "AA\n")
	w.json(0, "verify", "--repair", "--reviewer", "rita").has("ok", "true")
}

func TestALostVersionIsNotQuotedPastTheReadPolicy(t *testing.T) {
	t.Parallel()
	const secret = "ask zebra@example.com\n"
	w := newWorkspace(t, files{"notes.txt": secret, "docket.toml": "[read]\nredact = [\"email\"]\n"})
	w.run(0, "stage", "-m", "New", w.put("a.txt", "a\n"), "--cite", w.cite("notes.txt", "L1"))
	w.check(os.Remove(w.path(blobOf(secret))))
	if shown := w.run(0, "show", "e1", "--json"); strings.Contains(shown, "zebra") {
		t.Fatal(shown)
	}
}

func TestALostDatabaseOrHeader(t *testing.T) {
	t.Parallel()
	w := withHistory(t)
	backup := w.read(database)
	w.write(database, strings.Repeat("\x00", 100)+backup[100:])
	contains(t, w.run(1, "list"), "header", "`docket verify`")
	w.json(1, "verify").has("findings.0.kind", "header")
	w.json(0, "verify", "--repair", "--reviewer", "rita").has("repaired.0", "wrote the database's lost header page again")

	backup = w.read(database)
	w.check(os.Remove(w.path(database)))
	for _, command := range []string{"list", "verify", "gc", "init"} {
		contains(t, w.run(1, command), "has lost its database", "backup")
	}
	w.write(database, backup)
	w.run(0, "approve", "e2", "--reviewer", "rita")
}

func TestAWorkspaceThatIsPutBackIsNoticedAndGivesNoIDOutTwice(t *testing.T) {
	t.Parallel()
	w := withHistory(t)
	backup := w.clone(t)
	w.json(0, "stage", "-m", "Lost", w.put("x.txt", "x\n")).has("id", "e3")
	w.check(os.RemoveAll(w.dir))
	w.check(os.CopyFS(w.dir, os.DirFS(backup.dir)))

	contains(t, w.run(1, "list"), "put back", "`docket verify`")
	w.json(1, "verify").has("findings.0.kind", "put-back")
	w.json(0, "verify", "--repair", "--reviewer", "rita").has("ok", "true")
	w.json(0, "stage", "-m", "Next", w.put("y.txt", "y\n")).has("id", "e4")
	w.run(0, "approve", "e2", "--reviewer", "rita")
	backup.run(0, "verify")
}

func TestADamagedDatabaseGivesAMessage(t *testing.T) {
	t.Parallel()
	w, random, size := withHistory(t), rand.New(rand.NewPCG(5, 6)), os.Getpagesize()
	sound, noticed := []byte(w.read(database)), 0
	used := len(bytes.TrimRight(sound, "\x00"))
	for round := range *damages {
		data, at := bytes.Clone(sound), random.IntN(used)
		switch page := data[at-at%size:][:size]; round % 4 {
		case 0:
			data = data[:at]
		case 1:
			clear(page)
		case 2:
			for i := range page {
				page[i] = byte(random.Uint32())
			}
		case 3:
			for range 8 {
				data[random.IntN(used)] ^= 1 << random.IntN(8)
			}
		}
		damaged := w.clone(t)
		damaged.write(database, string(data))
		for _, line := range []string{"list --all", "show e2", "audit", "room read ops", "inbox --as bob", "approve e2", "verify", "gc"} {
			var output bytes.Buffer
			args := append(strings.Fields(line), "-C", damaged.dir, "--reviewer", "rita")
			code := cli.Run(context.Background(), cli.System{Args: args, In: &bytes.Buffer{}, Out: &output, Err: &output})
			// Changed bits may leave a page well formed, and so give any answer but a crash.
			if round%4 != 3 && code != 0 && (code != 1 || !strings.Contains(output.String(), "recover")) {
				t.Fatalf("round %d: %s gave exit %d:\n%s", round, line, code, &output)
			}
			if line == "verify" && code == 1 {
				noticed++
			}
		}
		if text := damaged.read("a.txt"); text != "A\n" && text != "AA\n" {
			t.Fatalf("round %d wrote %q", round, text)
		}
		w.check(os.RemoveAll(damaged.dir))
	}
	if noticed < *damages/3 {
		t.Fatalf("only %d of %d were noticed", noticed, *damages)
	}
}

var damages = flag.Int("damages", 24, "how many damaged databases TestADamagedDatabaseGivesAMessage tries")

func TestAMovedOrCopiedWorkspace(t *testing.T) {
	t.Parallel()
	w := withHistory(t)
	w.run(0, "copy")
	outside := filepath.Join(t.TempDir(), "outside")
	w.run(0, "copy", outside)
	w.crash("file-replaced", "approve", "e2", "--reviewer", "rita")
	if strings.Contains(w.read(database), w.dir) {
		t.Fatal("the store names its own folder")
	}

	// A copy has its own history from here on, and cannot reach the first one's working copy.
	twin := w.clone(t)
	twin.run(0, "undo", "e2", "--reviewer", "rita")
	twin.json(0, "copy", "remove", "c2").has("missing", "true")
	twin.holds(files{"a.txt": "A\n"})
	w.holds(files{"a.txt": "AA\n"})
	w.json(0, "copy", "list").has("copies.1.missing", "absent")

	moved := &workspace{t, filepath.Join(t.TempDir(), "new name é")}
	w.check(os.Rename(w.dir, moved.dir))
	moved.json(0, "show", "e2").has("status", "approved", "evidence.0.freshness", "fresh")
	contains(t, moved.run(1, "-C", outside, "status"), "correct the path in .docket-copy")
	for _, each := range []*workspace{twin, moved} {
		each.write(".docket/copies/c1/b.txt", each.dir)
		each.json(0, "-C", ".docket/copies/c1", "stage", "-m", "From the copy").has("id", "e3")
		each.run(0, "approve", "e3", "--reviewer", "rita")
		each.holds(files{"b.txt": each.dir})
		each.run(0, "verify")
	}
}
