package clients

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func addServer(name, settings string) (string, error) {
	client := All()[slices.IndexFunc(All(), func(c Client) bool { return c.Name == name })]
	added, err := client.AddServer([]byte(settings), Entry{Command: `C:\docket`, Args: []string{}})
	return string(added), err
}

func TestAServerIsAddedOnceInTheFilesOwnLayout(t *testing.T) {
	for _, c := range [][3]string{
		{"vscode", "", "{\n  \"servers\": {\n    \"docket\": {\n      \"command\": \"C:\\\\docket\",\n      \"args\": []\n    }\n  }\n}\n"},
		{
			"claude", "{\r\n\t\"mcpServers\": {\r\n\t\t\"mine\": {}, // kept\r\n\t}\r\n}",
			"{\r\n\t\"mcpServers\": {\r\n\t\t\"docket\": {\r\n\t\t\t\"command\": \"C:\\\\docket\",\r\n\t\t\t\"args\": []\r\n\t\t},\r\n\t\t\"mine\": {}, // kept\r\n\t}\r\n}",
		},
		{"claude", `{"mcpServers":{"docket":{"command":"mine"}}}`, `{"mcpServers":{"docket":{"command":"mine"}}}`},
		{"codex", "model = 'x' # kept", "model = 'x' # kept\n\n[mcp_servers.docket]\ncommand = \"C:\\\\docket\"\nargs = []\n"},
	} {
		for _, settings := range c[1:] {
			if got, err := addServer(c[0], settings); got != c[2] || err != nil {
				t.Errorf("%s: %q became %q, want %q: %v", c[0], settings, got, c[2], err)
			}
		}
	}
}

func TestSettingsThatCannotTakeAServerAreRefusedWithTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"claude", "{", "it is not JSON"}, {"claude", "[]", "it is not a JSON object"}, {"claude", `{"mcpServers":1}`, "mcpServers is not a JSON object"},
		{"codex", "a = 1\nb =", "line 2"}, {"codex", "mcp_servers = {}", "a table cannot be added"},
	} {
		if _, err := addServer(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %q gave %v", c[0], c[1], err)
		}
	}
}

func TestRewriteKeepsALinkAndAModeAndLeavesNothingBehind(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes are another matter there")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "new", "settings.json"), filepath.Join(dir, "link.json")
	rewrite := func(path, next string, failure error, wantChanged bool, wantText string, wantMode os.FileMode) {
		t.Helper()
		changed, err := Rewrite(path, func([]byte) ([]byte, error) { return []byte(next), failure })
		text, _ := os.ReadFile(file)
		entries, _ := os.ReadDir(filepath.Dir(file))
		if info, _ := os.Stat(file); !errors.Is(err, failure) || changed != wantChanged || string(text) != wantText || len(entries) != 1 || info.Mode() != wantMode {
			t.Fatalf("changed: %v, to %q, among %v: %v", changed, text, entries, err)
		}
	}
	rewrite(file, "first", nil, true, "first", 0o644)
	if err := errors.Join(os.Chmod(file, 0o640), os.Symlink(file, link)); err != nil {
		t.Fatal(err)
	}
	rewrite(link, "second", nil, true, "second", 0o640)
	rewrite(link, "second", nil, false, "second", 0o640)
	rewrite(link, "third", errors.New("refused"), false, "second", 0o640)
}
