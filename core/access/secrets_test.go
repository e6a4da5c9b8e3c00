package access_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"docket/core"
	"docket/core/access"
	"docket/core/audit"
	"docket/core/coretest"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/read"
)

const key = "-----BEGIN OPENSSH PRIVATE KEY-----\ncanary\n-----END OPENSSH PRIVATE KEY-----\n"

var sensitive = []string{
	"drafts/plan.txt", "canary\n", "sub/notes.log", "canary\n", ".env", "A=canary\n", "api/.env.production", "A=canary\n", "prod.ENV", "A=canary\n",
	".env-prod", "canary\n", "prod.env.bak", "canary\n", "site.crt", strings.Repeat("certificate\n", 100) + key,
	"deploy", "# For the server\n" + key, "cloud.json", `{"type": "service_account", "private_key": "-----BEGIN PRIVATE KEY-----\ncanary"}`, "home/.ssh/config", "canary\n",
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
			"native":            errorOf(bot.Files.ReadNative(path, discard)),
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
	if listing, err := bot.Files.List("", ""); err != nil || len(listing.Files) != 4 || listing.Withheld != 9 {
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
	w := coretest.New(t, "howto.md", "A key starts with -----BEGIN RSA PRIVATE KEY-----\n", "environment.txt", "x", "id_rsa.pub", "ssh-rsa x", "Talk.key", "PK\x03\x04")
	if listing, err := w.Agent("bot").Files.List("", ""); err != nil || len(listing.Files) != 4 {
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

func discard() (io.Writer, error) { return io.Discard, nil }

func TestASecretStaysOneWhenAnEditRemovesOrMovesIt(t *testing.T) {
	w := withSecrets(t, "")
	deploy, env := w.Hash("deploy"), w.Hash(".env")
	for _, spec := range []edit.Spec{
		{Summary: "Remove", Delete: []edit.Target{{Path: "deploy", Base: deploy}}},
		{Summary: "Move", Move: []edit.Move{{Target: edit.Target{Path: ".env", Base: env}, To: "settings.txt"}}},
	} {
		if _, err := w.Reviewer.Stage(spec); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := w.Reviewer.Approve(item.Approval{ID: "e1"}); err != nil {
		t.Fatal(err)
	}
	bot := w.Agent("bot")
	for _, target := range []edit.Target{{Path: "deploy", Base: deploy}, {Path: "settings.txt", Base: env}} {
		coretest.Stopped(t, errorOf(bot.Files.Read(target.Path+"@"+target.Base, 0, "")))
		coretest.Stopped(t, errorOf(bot.Files.ReadNative(target.Path+"@"+target.Base, discard)))
		change := edit.Spec{Summary: "x", Set: []edit.Set{{Target: target, Locator: "L1", Value: []byte(`"x"`)}}}
		if coretest.Stopped(t, errorOf(bot.Stage(change))).Answer != nil {
			t.Errorf("an edit was made of %s", target.Path)
		}
	}
	if seen := allThatIsSeen(t, bot, "e1", "e2"); strings.Contains(seen, "canary") {
		t.Errorf("it gave %s", seen)
	}
}

func TestAnAgentSeesTheSensitiveFileThatItAddsAndNoOtherAgentDoes(t *testing.T) {
	w := coretest.New(t)
	w.Stage("ann", w.Put(".env.example", "PORT=canary\n"))
	for agent, want := range map[string]bool{"ann": true, "bob": false} {
		if strings.Contains(allThatIsSeen(t, w.Agent(agent), "e1"), "canary") != want {
			t.Errorf("%s should see it: %v", agent, want)
		}
	}
}

func TestALinkThatIsNamedAsASecretIsOne(t *testing.T) {
	w := coretest.New(t, "conf/dev", "A=1\n")
	link, bot := filepath.Join(w.Root, ".env"), w.Agent("bot")
	if err := os.Symlink(filepath.Join("conf", "dev"), link); err != nil {
		t.Skip("no links here:", err)
	}
	for _, err := range []error{errorOf(bot.Files.Read(".env", 0, "")), bot.Guard.Read(link), bot.Guard.Name(link)} {
		coretest.Stopped(t, err)
	}
}

func TestAnExportInTheWorkspaceIsOnlyItsMakers(t *testing.T) {
	w := coretest.New(t)
	w.Stage("ann", w.Put("a.txt", "x\n"))
	ann := w.Agent("ann")
	for name, maker := range map[string]*core.Desk{"hers.zip": ann, "reviewers.zip": w.Reviewer} {
		if _, err := maker.Audit.Export("e1", 0, filepath.Join(w.Root, name), func(io.Writer, *audit.ExportRecord) error { return nil }); err != nil {
			t.Fatal(err)
		}
		for _, reader := range []*core.Desk{ann, w.Agent("bob")} {
			if _, err := reader.Files.ReadNative(name, discard); (err == nil) != (reader == maker) {
				t.Errorf("%s read %s: %v", reader.Actor().Name, name, err)
			}
		}
	}
}

func TestInstalledPackagesStopNoSearchAndNoShellCommand(t *testing.T) {
	w := coretest.New(t, ".gitignore", ".venv/\n__pycache__/\n", ".venv/bin/activate", "x", "src/__pycache__/a.pyc", "x", ".venv/.env", "x")
	guard := w.Agent("bot").Guard
	if err := errors.Join(guard.Read(filepath.Join(w.Root, "src")), guard.Name(filepath.Join(w.Root, ".venv", "bin", "activate"))); err != nil {
		t.Error(err)
	}
	coretest.Stopped(t, guard.Name(filepath.Join(w.Root, ".venv", ".env")))
}
