package access_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"docket/core"
	"docket/core/access"
	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/read"
)

const key = "-----BEGIN OPENSSH PRIVATE KEY-----\ncanary\n-----END OPENSSH PRIVATE KEY-----\n"

var sensitive = []string{
	"drafts/plan.txt", "canary\n", "sub/notes.log", "canary\n", ".env", "A=canary\n", "api/.env.production", "A=canary\n", "prod.ENV", "A=canary\n",
	"deploy", key, "cloud.json", `{"type": "service_account", "private_key": "-----BEGIN PRIVATE KEY-----\ncanary"}`, "home/.ssh/config", "canary\n",
}

func errorOf[T any](_ T, err error) error { return err }

func withSecrets(t *testing.T, settings string) *coretest.Workspace {
	return coretest.New(t, append([]string{".docketignore", "drafts/\n", "sub/.gitignore", "*.log\n", "docket.toml", settings, "a.txt", "plain\n"}, sensitive...)...)
}

func TestIgnoredFilesAndSecretsAreNotGivenToAnAgentByAnyWay(t *testing.T) {
	w := withSecrets(t, "")
	bot := w.Agent("bot")
	for i := 0; i < len(sensitive); i += 2 {
		path := sensitive[i]
		target := edit.Target{Path: path, Base: w.Hash(path)}
		for way, err := range map[string]error{
			"read":              errorOf(bot.Files.Read(path, 0, "")),
			"native":            errorOf(bot.Files.ReadNative(path, func() (io.Writer, error) { return io.Discard, nil })),
			"cite":              errorOf(bot.Edits.Fresh([]string{path + "@" + target.Base})),
			"move":              errorOf(bot.Stage(edit.Spec{Summary: "x", Move: []edit.Move{{Target: target, To: "b.txt"}}})),
			"overwrite":         errorOf(bot.Stage(w.Put(path, "mine"))),
			"input":             access.GuardInput(core.Options{Actor: bot.Actor(), Dir: w.Root}, path),
			"a client's search": bot.Guard.Read(filepath.Dir(filepath.Join(w.Root, path))),
			"a client's shell":  bot.Guard.Name(filepath.Join(w.Root, path)),
		} {
			if err == nil || !strings.Contains(err.Error(), "from agents") {
				t.Errorf("%s of %s gave: %v", way, path, err)
			}
		}
		if _, err := w.Reviewer.Files.Read(path, 0, ""); err != nil {
			t.Errorf("the reviewer must be able to read %s: %v", path, err)
		}
	}
	if found, err := bot.Files.Search(read.SearchQuery{Text: "canary"}); err != nil || found.Total > 0 {
		t.Errorf("a search gave %+v, %v", found, err)
	}
	if listing, err := bot.Files.List("", ""); err != nil || len(listing.Files) != 4 || listing.Withheld != 6 {
		t.Errorf("a listing gave %+v, %v", listing, err)
	}
}

func TestAllowLetsAnAgentReadUnlessDenyNamesItToo(t *testing.T) {
	bot := withSecrets(t, "[read]\nallow = ['drafts', '.env*']\ndeny = ['api/**']\n").Agent("bot")
	for path, want := range map[string]bool{"drafts/plan.txt": true, ".env": true, "api/.env.production": false, "deploy": false} {
		if _, err := bot.Files.Read(path, 0, ""); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestAFileThatOnlyMentionsAKeyIsNoSecret(t *testing.T) {
	w := coretest.New(t, "howto.md", "A key starts with -----BEGIN RSA PRIVATE KEY-----\n", "environment.txt", "x", "id_rsa.pub", "ssh-rsa x")
	if listing, err := w.Agent("bot").Files.List("", ""); err != nil || len(listing.Files) != 3 {
		t.Errorf("a listing gave %+v, %v", listing, err)
	}
}

func TestAnIgnoredScratchFileThatDocketMadeCanBeGivenBack(t *testing.T) {
	w := withSecrets(t, "")
	bot, scratch := w.Agent("bot"), filepath.Join(w.Root, "drafts", "scratch.txt")
	for range 2 {
		if _, err := bot.Files.SaveNative("a.txt", scratch); err != nil {
			t.Fatal(err)
		}
	}
	w.Write("drafts/scratch.txt", "changed\n")
	if err := access.GuardInput(core.Options{Actor: bot.Actor()}, scratch); err != nil {
		t.Error(err)
	}
}
