//go:build unix

package check_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"docket/core/box"
	"docket/core/box/boxtest"
	"docket/core/config"
	"docket/core/coretest"
	"docket/core/item"
	"docket/core/stop"
	"docket/core/stored"
)

// ownCheck stages a change to a.txt under a check that runs a script, and returns how that went, as a reviewer sees it.
func ownCheck(t *testing.T, w *coretest.Workspace, script, settings string) stored.Check {
	t.Helper()
	w.Write("check.sh", script)
	w.Write("docket.toml", "[[check]]\nname = \"own\"\nrun = [\"sh\", \"check.sh\"]\n"+settings)
	it, err := w.Reviewer.Stage(w.Put("a.txt", "staged "+script+settings))
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		it, _ = stopped.Answer.(*item.Item)
	} else if err != nil {
		t.Fatal(err)
	}
	return it.Checks[len(it.Checks)-1]
}

func gives(t *testing.T, got stored.Check, passes bool, detail string) {
	t.Helper()
	if (got.Status == stored.CheckPass) != passes || got.Detail != detail {
		t.Errorf("the check gave %s, with %q; want %q", got.Status, got.Detail, detail)
	}
}

func TestACheckRunsInTheWorkspaceWithTheEditBeside(t *testing.T) {
	w := coretest.New(t, "a.txt", "old", ".env", " secret")
	gives(t, ownCheck(t, w, `cat a.txt .env; echo " $DOCKET_FILES $DOCKET_STAGED"; head -c 6 $DOCKET_STAGED/a.txt; exit 2`, ""), false,
		"old secret a.txt $DOCKET_STAGED\nstaged\n(exit status 2)")
	if got := ownCheck(t, w, "exit 1", `files = ["*.csv"]`); got.Name == "own" {
		t.Error("it ran for a file that it does not name")
	}
}

func TestACheckInTheCopySeesNoSecretAndChangesNothing(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		t.Setenv(box.KindVariable, string(kind))
		w := coretest.New(t, "a.txt", "old", "hr/pay.txt", "secret", ".env", "secret", ".gitignore", "node_modules/\n", "node_modules/lib.js", " lib")
		outside := filepath.Join(t.TempDir(), "outside")
		script := fmt.Sprintf(`exec 2>/dev/null; head -c 6 $DOCKET_STAGED/a.txt; cat hr/pay.txt .env %[1]s/.env %[1]s/.docket/docket.db node_modules/lib.js
			echo x >%[1]s/a.txt; echo x >%[2]s; echo x >$TMPDIR/own`, w.Root, outside)
		gives(t, ownCheck(t, w, script, "in_copy = true\n[read]\ndeny = [\"hr\"]"), true, "staged lib")
		if _, err := os.Stat(outside); err == nil || w.Read("a.txt") != "old" {
			t.Error("it wrote outside its copy")
		}
		gives(t, ownCheck(t, w, fmt.Sprintf("printf mine >%s; cat %[1]s; { echo x >%s/a.txt; } 2>/dev/null; true", outside, w.Root),
			fmt.Sprintf("in_copy = true\nwritable = [%q, %q]", filepath.Dir(outside), w.Root)), true, "mine")
		if w.Read("a.txt") != "old" {
			t.Error("writable opened the workspace")
		}
	})
}

func TestACheckInTheCopyHasNoNetworkUnlessItAsks(t *testing.T) {
	boxtest.Require(t, box.Namespaces)
	t.Setenv(box.KindVariable, "")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if _, missing := exec.LookPath("bash"); err != nil || missing != nil {
		t.Skip("this needs a server and bash:", err, missing)
	}
	defer listener.Close()
	w := coretest.New(t, "a.txt", "old")
	script := "bash -c ': </dev/tcp/" + strings.Replace(listener.Addr().String(), ":", "/", 1) + "' 2>/dev/null"
	gives(t, ownCheck(t, w, script, "in_copy = true"), false, "(exit status 1)")
	gives(t, ownCheck(t, w, script, "in_copy = true\nnetwork = true"), true, "")
}

func TestACheckWithNoNetworkHasNoCredentials(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		home := coretest.New(t, ".ssh/id_ed25519", "1", ".netrc", "2", ".cargo/config.toml", "3")
		for name, value := range map[string]string{box.KindVariable: string(kind), "HOME": home.Root, "MODEL_API_KEY": "4", "PGPASSWORD": "5", "KEYBOARD": "6"} {
			t.Setenv(name, value)
		}
		w := coretest.New(t, "a.txt", "old")
		const script = "cat ~/.ssh/id_ed25519 ~/.netrc ~/.cargo/config.toml 2>/dev/null; echo $MODEL_API_KEY$PGPASSWORD$KEYBOARD"
		gives(t, ownCheck(t, w, script, "in_copy = true\nwritable = [\"~/\"]"), true, "36")
		gives(t, ownCheck(t, w, script, "in_copy = true\nnetwork = true"), true, "123456")
	})
}

func TestACheckSaysSoIfItHadNoBox(t *testing.T) {
	t.Setenv(box.KindVariable, string(box.None))
	gives(t, ownCheck(t, coretest.New(t, "a.txt", "old"), "head -c 6 a.txt", "in_copy = true"), true, "staged\n(it ran in no box)")
}

func TestSettingsOfABoxThatMakeNoSenseAreRefused(t *testing.T) {
	for settings, want := range map[string]string{"network = true": "in_copy = true", "in_copy = true\nwritable = [\"cache\"]": "whole paths"} {
		if _, err := config.Parse([]byte("[[check]]\nname = \"own\"\nrun = [\"true\"]\n" + settings)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", settings, err)
		}
	}
}
