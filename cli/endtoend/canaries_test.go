//go:build unix

package endtoend_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/store"

	"github.com/xuri/excelize/v2"
)

// canary is text that no agent may be given. Its tag says where it was put.
func canary(tag string) string { return marker + tag }

func canaryAddress(tag string) string { return "ask " + canary(tag) + "@example.com" }

const canarySettings = `[rooms]
force_after = 1
review = ["board"]

[[check]]
name = "prints"
files = ["hr/**", "*.xlsx", "notes.txt", "old.txt"]
run = ["sh", "-c", "cd $DOCKET_STAGED; cat $DOCKET_FILES 2>&1 | tr -cd '[:print:]' | head -c 900; cat notes.txt; exit 1"]
`

const canaryGate = `version = 1
[ledger.orders]
key = "id"
read = "get_order"
fields = { id = "text", total = "number" }
[read.get_order]
keep = "orders"
[write.refund]
args = { id = "text" }
[[rule]]
name = "small"
tools = "refund"
effect = "ask"
require = "orders[args.id].total < 100"
message = "It is large."
[[example]]
name = "a refund needs a read"
calls = [{ tool = "refund", args = { id = "a" }, expect = "block" }]
`

// canaries is a workspace with a canary wherever text is kept, and the values that lead to them.
type canaries struct {
	*workspace
	// values has what to try for a parameter, by its name in lower case. The first is an ordinary one.
	values map[string][]string
}

func withCanaries(t *testing.T) canaries {
	t.Helper()
	named := "hr/" + canary("name") + ".txt"
	w := newWorkspace(t, files{
		"hr/pay.txt": canary("denied") + "\n", named: "x\n", "book.xlsx": markedBook(t, canary("book")), "notes.txt": canaryAddress("notes") + "\nplain\n",
		"hr/old.txt": canary("old") + "\n", "old.xlsx": markedBook(t, canary("oldbook")), "old.txt": canaryAddress("oldnotes") + "\nplain\n",
		"open.txt": "one\ntwo\n", "policy.toml": canaryGate, "docket.toml": canarySettings,
	})
	w.check(os.Symlink("hr/pay.txt", w.path("link.txt")))
	cites := map[string]string{}
	for _, name := range []string{"hr/pay.txt", named, "book.xlsx", "notes.txt", "hr/old.txt", "old.xlsx", "old.txt", "open.txt"} {
		cites[name] = w.cite(name, "")
	}
	w.canariesInEdits(cites, named)
	w.canariesInRooms()
	w.run(0, "ledger", "observe", "get_order", "--result", `{"id":"a","total":1}`)
	w.run(0, "ledger", "observe", "get_order", "--result", `{"id":"b","total":500}`)
	w.run(3, "gate", "check", "refund", "--args", `{"id":"b"}`)
	w.run(0, "send-back", "g1", "-m", canaryAddress("callnote"), "--reviewer", "rita")
	w.run(0, "token", "add", "ann")

	w.write("docket.toml", canarySettings+readPolicy)
	w.run(3, "stage", "-m", "Set", "--set", cites["book.xlsx"]+"#Sheet1!D1==A2", "--cite", cites["notes.txt"])
	w.run(0, "stage", "-m", "Saved by a library", w.put("open.txt", "ONE\r\ntwo\r\n"))
	w.run(0, "copy")
	export := filepath.Join(t.TempDir(), "e1.zip")
	w.run(0, "export", "e1", "--out", export)
	// Stale evidence quotes the new version too.
	w.write("hr/old.txt", canary("oldlater")+"\n")
	w.write("old.xlsx", markedBook(t, canary("oldbooklater")))
	w.write("old.txt", canaryAddress("oldnoteslater")+"\nplain\n")

	// The canaries are there to be found.
	for line, tags := range map[string]string{"show e1": "denied book notes note", "show e2": "oldlater summary", "show e4": "atapproval atapprovalnotes", "log": "override message", "show d2": "draft"} {
		for tag := range strings.FieldsSeq(tags) {
			contains(t, w.run(0, append(strings.Fields(line), "--json", "--reviewer", "rita")...), canary(tag))
		}
	}
	return canaries{w, w.valuesToTry(cites, export)}
}

// canariesInEdits makes edits that quote and change all that the read policy will withhold.
func (w *workspace) canariesInEdits(cites map[string]string, named string) {
	stage := func(id, tag, denied, book, notes string, more ...string) {
		w.json(3, append([]string{
			"stage", w.put(denied, canary(tag)+"\n"), w.put(book, markedBook(w.t, canary(tag+"book"))), w.put(notes, canaryAddress(tag+"notes")+"\nother\n"),
			"--cite", cites[denied], "--cite", cites[book] + "#Sheet1!A2", "--cite", cites[book], "--cite", cites[notes],
		}, more...)...).has("id", id)
	}
	stage("e1", "first", "hr/pay.txt", "book.xlsx", "notes.txt", "-m", "Mine")
	w.run(0, "send-back", "e1", "-m", canaryAddress("note"), "--reviewer", "rita", "--comment", cites["hr/pay.txt"]+"#L1=Why",
		"--comment", cites["book.xlsx"]+"#Sheet1!A2=Why", "--comment", cites["notes.txt"]+"#L1="+canaryAddress("comment"))
	stage("e1", "second", "hr/pay.txt", "book.xlsx", "notes.txt", "-m", "Mine", "--revises", "e1")
	stage("e2", "other", "hr/old.txt", "old.xlsx", "old.txt", "-m", canaryAddress("summary"), "--as", "other", w.put(named, "y\n"), "--cite", cites[named])
	stage("e3", "stale", "hr/old.txt", "old.xlsx", "old.txt", "-m", "Will be stale")
	w.json(3, "stage", "-m", "Approved", w.put("hr/new.txt", canary("approved")), w.put("new.txt", canaryAddress("approvednotes")), "--cite", cites["hr/old.txt"], "--cite", cites["old.txt"]).has("id", "e4")
	// A verdict keeps what its stale sources said at that moment.
	w.write("hr/old.txt", canary("atapproval")+"\n")
	w.write("old.txt", canaryAddress("atapprovalnotes")+"\nplain\n")
	w.run(0, "approve", "e4", "--override", canaryAddress("override"), "--reviewer", "rita")
	w.json(3, "stage", "-m", "Rejected", "--delete", cites["hr/pay.txt"], "--move", cites["notes.txt"]+"=moved.txt").has("id", "e5")
	w.run(0, "reject", "e5", "-m", canaryAddress("rejection"), "--reviewer", "rita")
}

func (w *workspace) canariesInRooms() {
	w.run(0, "room", "send", "ops", "Who is there?")
	w.run(0, "room", "read", "ops", "--as", "other")
	w.run(0, "room", "send", "ops", "@agent "+canaryAddress("message"), "--as", "other")
	w.run(0, "room", "send", "ops", canaryAddress("reply"), "--thread", "1", "--reviewer", "rita")
	w.json(3, "room", "send", "ops", "Late", "--seen", "1").has("draft", "d1")
	w.json(3, "room", "send", "board", canaryAddress("draft"), "--as", "other").has("draft", "d2")
	w.json(3, "room", "send", "board", "For review").has("draft", "d3")
	w.run(0, "send-back", "d3", "-m", canaryAddress("draftnote"), "--reviewer", "rita")
}

// outFile stands for a file that does not exist yet, outside the workspace.
const outFile = "../out"

// operationsToTry would change, copy, find or list what is withheld in some files.
func operationsToTry(cites ...string) (list []string) {
	for _, cite := range cites {
		path, _, _ := strings.Cut(cite, "@")
		for _, fields := range []string{
			`"op":"write","at":"L2","text":"x"`, `"op":"replace","find":"a","with":"b"`, `"op":"replace","find":"@","with":" ","all":true`, `"op":"move","at":"L1","to":"L2"`,
			`"op":"fill","at":"Sheet1!D1:D3","value":"=A1"`, `"op":"write","at":"Sheet1!A1","values":[[1],[2]]`, `"op":"format","at":"Sheet1!2:2","hidden":false`,
		} {
			list = append(list, fmt.Sprintf(`{"path":%q,"base":%q,%s}`, path, cite, fields))
		}
		list = append(list, fmt.Sprintf(`{"op":"create","path":"made%s","from":%q}`, filepath.Ext(path), cite))
	}
	return list
}

func (w *workspace) valuesToTry(cites map[string]string, export string) map[string][]string {
	open, pay, book, notes := cites["open.txt"], cites["hr/pay.txt"], cites["book.xlsx"], cites["notes.txt"]
	blank, err := excelize.NewFile().WriteToBuffer()
	w.check(err)
	paths := []string{"open.txt", "hr/pay.txt", "link.txt", "HR/../hr/pay.txt", "book.xlsx", "notes.txt", "old.xlsx", "hr/old.txt"}
	places := slices.Concat([]string{open, pay, book, notes, book + "#Sheet1!A2", book + "#Nowhere", notes + "#L1", cites["old.xlsx"] + "#Sheet1!A2", cites["old.xlsx"], cites["old.txt"], cites["hr/old.txt"]}, paths[1:])
	staged := w.json(0, "show", "e1", "--reviewer", "rita")
	for _, file := range []string{"0", "1", "2"} {
		places = append(places, staged.field("files."+file+".path")+"@"+staged.field("files."+file+".after"))
	}
	values := map[string][]string{}
	for names, list := range map[string][]string{
		"id show ack revises":   strings.Fields("e1 e2 e3 e4 e5 e6 e7 d1 d2 d3 g1 c1 i1 i2 i3 i4 i5 i6 i7 i8"),
		"path before after":     append(slices.Clone(paths), os.DevNull),
		"file spec file.zip":    append(slices.Clone(paths), export),
		"place citation cite":   places,
		"policy":                {"policy.toml", "another.toml", "hr/pay.txt", "notes.txt"},
		"trace":                 {w.outside(`{"task":"t","tool":"refund","args":{"id":"a"},"ok":true,"result":1}`), "hr/pay.txt", "notes.txt"},
		"base delete":           {open, pay, book, notes},
		"put":                   {"made.txt=open.txt", "made.txt=hr/pay.txt", "made.txt=notes.txt", "made.xlsx=book.xlsx", pay + "=open.txt", notes + "=open.txt", book + "=" + w.outside(blank.String())},
		"set":                   {open + "#L1=x", pay + "#L1=x", notes + "#L1=x", notes + "#L2=x", book + "#Sheet1!B1==A2", book + "#Sheet1!A2=1", book + "#Sheet1!C1=1", book + "#Nowhere!A1=1"},
		"move":                  {open + "=to.txt", pay + "=to.txt", notes + "=to.txt", book + "=book.zip", book + "=to.xlsx"},
		"comment":               {pay + "#L1=x", book + "#Nowhere!A1=x"},
		"ops":                   operationsToTry(open, pay, book, notes),
		"form":                  {"table"},
		"to":                    {"2", "to.txt", "to.xlsx"},
		"locator":               {"L1", "Sheet1!A2", "Sheet1!B1", "Nowhere!A1"},
		"value":                 {"x", "=A2"},
		"content_base64":        {base64.StdEncoding.EncodeToString(blank.Bytes())},
		"query":                 {"one", marker[:5], "ask", "Total"},
		"glob in":               {"**", "hr/**", "hr"},
		"state":                 {w.json(0, "status", "--reviewer", "rita").field("state")},
		"name room":             {"ops", "board", "ann"},
		"agent task":            {"other"},
		"kind":                  {"edit", "draft", "verdict"},
		"tool":                  {"refund", "get_order"},
		"json args result":      {`{"id":"a"}`, `{"id":"b","total":2}`},
		"section":               {"orders"},
		"client program":        {"claude"},
		"command":               {"sh\x00-c\x00grep -r " + marker[:5] + " .; touch made.txt"},
		"server":                {"docket\x00mcp"},
		"dir":                   {outFile},
		"out":                   {outFile, "-"},
		"http":                  {"no:such:address"},
		"n v seq rev integer":   {"1", "2"},
		"cursor":                {"1"},
		"duration timeout wait": {"0.001"},
		"text summary note message reason key token rule content": {"words"},
	} {
		for name := range strings.FieldsSeq(names) {
			values[name] = list
		}
	}
	return values
}

// valuesFor returns the values under the first of some names that has any. A parameter
// that is not known here is given some of every sort.
func (c canaries) valuesFor(names ...string) []string {
	for _, name := range names {
		if list := c.values[strings.ToLower(name)]; list != nil {
			return list
		}
	}
	return slices.Concat(c.values["text"], c.values["n"], c.values["id"], c.values["place"], c.values["room"])
}

// copyFor gives a test the workspace to itself, as an empty git repository.
func (c canaries) copyFor(t *testing.T) *workspace {
	t.Helper()
	w := c.clone(t)
	for _, dir := range []string{".git/objects", ".git/refs"} {
		w.check(os.MkdirAll(w.path(dir), 0o777))
	}
	w.write(".git/HEAD", "ref: refs/heads/main\n")
	return w
}

var (
	anyCanary = regexp.MustCompile(marker + `\w*`)
	anyBase64 = regexp.MustCompile(`[A-Za-z0-9+/]{12,}={0,2}`)
)

// canariesIn lists those in a text, or in what it holds as a zip or in base64.
func canariesIn(text string) []string {
	found := anyCanary.FindAllString(text+unzip(text), -1)
	for _, encoded := range anyBase64.FindAllString(text, -1) {
		if data, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			found = append(found, anyCanary.FindAllString(unzip(string(data)), -1)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// written returns the canaries in the files that are new or changed since the last look: in the
// workspace, its working copies, and beside it. It removes outFile, for the next command.
func (w *workspace) written(looked map[string]time.Time) (found []string) {
	w.check(filepath.WalkDir(filepath.Dir(w.dir), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(w.dir, path)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || filepath.Base(filepath.Dir(name)) == store.Dir && entry.Name() != "copies"):
			return filepath.SkipDir
		case !entry.Type().IsRegular() || filepath.Dir(name) == store.Dir:
			return nil
		}
		info, err := entry.Info()
		if err == nil && !info.ModTime().Equal(looked[name]) {
			found = append(found, anyCanary.FindAllString(name+" "+unzip(w.read(name)), -1)...)
			if !strings.HasPrefix(name, outFile) {
				looked[name] = info.ModTime()
			}
		}
		return err
	}))
	w.check(os.RemoveAll(w.path(outFile)))
	return found
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}
