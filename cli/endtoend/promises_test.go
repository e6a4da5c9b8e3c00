//go:build unix

package endtoend_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"docket/core/config"
	"docket/parsers/sample/pptxwrite"
)

// exercise makes the demo's workspace, runs every command that has an answer there,
// and passes each command's name, exit code and JSON to seen.
func exercise(t *testing.T, seen func(name string, code int, answer string)) *workspace {
	t.Helper()
	w := newFolder(t, nil)
	do := func(name string, args ...string) answer {
		code, output := try(w.command(slices.Concat([]string{"--json"}, strings.Fields(name), args)...))
		// Progress goes to stderr, before the answer.
		output = output[max(0, strings.Index(output, "{")):]
		if !json.Valid([]byte(output)) || code == 2 {
			t.Fatalf("%s %v gave exit %d: %s", name, args, code, output)
		}
		seen(name, code, output)
		return answer{t, output}
	}
	do("demo", ".", "--no-tui")
	minutes, export := w.cite("minutes.md", ""), filepath.Join(t.TempDir(), "e3.zip")
	const trace = `{"task":"t","tool":"nothing","args":{},"ok":true,"result":1}`
	w.write("docket.toml", "[read]\ndeny = [\"private\"]\n")
	for line := range strings.SplitSeq(`--version: | init: | status: | files: | guide: | read: budget.xlsx#Q3!E2 | read: nothing | search: hosting
		fresh: `+minutes+` | stage: -m One --set `+minutes+`#L1=Minutes --key k --cite `+minutes+`#L5 | stage: -m Two --set `+minutes+`#L1=Other --set `+minutes+`#L3=Third
		list: | show: e1 | show: e2 | show: e3 | show: e4 | show: d1 | show: g1 | diff: e3 | diff: e2 --since | diff: rates.csv sales.csv | wait: e1 --timeout 1ms
		approve: e1 | approve: e6 --reviewer rita | wait: e6 | rebase: e7 --reviewer rita | trim: e7 --drop minutes.md#L1 --reviewer rita | amend: e7 minutes.md sales.csv --reviewer rita
		withdraw: e7 | rebase: e5 --reviewer rita | approve: e3 --reviewer rita | undo: e3 --reviewer rita | approve: e3 --reviewer rita
		send-back: e4 -m No --comment minutes.md#L1=Why --reviewer rita | wait: e4 | approve: e1 --override Agreed --reviewer rita | impact: rates.csv | reject: e2 --reviewer rita
		room join: finance | room send: finance @writer | draft send: d2 | room send: finance Again --seen 0 --thread 1 | draft revise: d3 Anew | room send: finance Late --seen 0 | room send: other Hello
		draft force: d4 | draft drop: d4 | room read: finance | room list: | room leave: finance | inbox: --as writer | inbox show: i2 --as analyst | inbox ack: i2 --as analyst
		ledger list: | ledger show: --task safety-training | ledger observe: nothing --result 1 | gate check: nothing --args {} | gate replay: `+w.outside(trace)+` | gate test: | gate stats: | approve: g2 --override Fine --reviewer rita
		copy: | copy list: | copy refresh: c1 | copy remove: c1 | token add: ann | token add: bob | token list: | token revoke: bob | setup claude:
		audit: | export: e3 --out `+export+` | verify: `+export+` | gc: | verify: | log: --limit 0 | list: --all`, "\n") {
		for command := range strings.SplitSeq(line, "|") {
			name, args, _ := strings.Cut(strings.TrimSpace(command), ":")
			do(name, strings.Fields(args)...)
		}
	}
	// Operations leave no trace of saving, so this deck is saved whole.
	deck := func(id int) string {
		return string(pptxwrite.Deck{Slides: []pptxwrite.Slide{{ID: id, Title: "Same"}}}.Bytes())
	}
	w.write("saved.pptx", deck(256))
	saved := do("stage", "-m", "Saved", w.put("saved.pptx", deck(300))).field("id")
	for _, command := range []string{"show", "diff", "approve --reviewer rita", "undo --reviewer rita", "send-back -m No --reviewer rita", "wait"} {
		words := strings.Fields(command)
		do(words[0], append(words[1:], saved)...)
	}
	return w
}

// walkJSON visits each value that is neither an object nor a list, with its path.
func walkJSON(path string, data json.RawMessage, visit func(path string, value json.RawMessage)) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	switch {
	case data[0] == '{' && json.Unmarshal(data, &object) == nil && len(object) > 0:
		for key, value := range object {
			walkJSON(path+"."+key, value, visit)
		}
	case data[0] == '[' && json.Unmarshal(data, &list) == nil && len(list) > 0:
		for i, value := range list {
			walkJSON(fmt.Sprintf("%s[%d]", path, i), value, visit)
		}
	default:
		visit(path, data)
	}
}

func settingKeys(prefix string, settings reflect.Type, add func(string)) {
	if settings.Kind() == reflect.Slice {
		settings = settings.Elem()
	}
	for i := 0; settings.Kind() == reflect.Struct && i < settings.NumField(); i++ {
		if key := settings.Field(i).Tag.Get("toml"); key != "" {
			add(prefix + key)
			settingKeys(prefix+key+".", settings.Field(i).Type, add)
		}
	}
}

func TestNothingIsTakenFromTheInterface(t *testing.T) {
	t.Parallel()
	has := map[string]bool{}
	index, usersOwn := regexp.MustCompile(`\[\d+\]`), regexp.MustCompile(`(\.(facts|args)\b).*`)
	w := exercise(t, func(name string, code int, answer string) {
		walkJSON("", []byte(answer), func(path string, _ json.RawMessage) {
			for path = usersOwn.ReplaceAllString(index.ReplaceAllString(path, ""), "$1"); path != ""; path = path[:strings.LastIndex(path, ".")] {
				has[fmt.Sprintf("json %s (exit %d) %s", name, code, path)] = true
			}
		})
	})
	pages := helpPages(w)
	pages["docket"] = w.run(0, "--help")
	for name, help := range pages {
		own, _, _ := strings.Cut(help, "\nGlobal Flags:")
		_, own, _ = strings.Cut(own, "\nFlags:")
		for _, match := range regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`).FindAllStringSubmatch(own, -1) {
			has[strings.TrimSpace("flag "+name+" "+match[2]+" "+match[1])] = true
		}
	}
	tools, err := w.mcp("ann").session.ListTools(t.Context(), nil)
	w.check(err)
	for _, tool := range tools.Tools {
		schema, err := json.Marshal(tool.InputSchema)
		w.check(err)
		walkJSON("", schema, func(path string, value json.RawMessage) {
			if path = strings.ReplaceAll(index.ReplaceAllString(path, ""), ".properties", ""); !strings.HasSuffix(path, ".description") {
				has[fmt.Sprintf("mcp %s %s %s", tool.Name, path, value)] = true
			}
		})
	}
	settingKeys("", reflect.TypeFor[config.Config](), func(key string) { has["setting "+key] = true })

	// An argument that is no longer required breaks nobody.
	holdToRecord(t, "interface.txt", has, func(line string) bool { return strings.Contains(line, ".required ") })
}
