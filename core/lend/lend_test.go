//go:build unix

package lend_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"docket/core/access"
	"docket/core/coretest"
	"docket/core/lend"
	"docket/core/stored"
	"docket/core/workspace"
)

func TestWhatIsLent(t *testing.T) {
	const packages = ".venv/lib .venv/pyvenv.cfg kept/bin/python web/node_modules"
	for name, c := range map[string]struct{ settings, program, want string }{
		"installed packages, and nothing else that is ignored": {"", "sh", packages},
		"the program, without its folder":                      {"", "build/tool", packages + " build/tool"},
		"no program with a secret's name":                      {"", "./.env", packages},
		"what is allowed, as a whole folder where it can be":   {`allow = ["data", "*.log"]`, "sh", packages + " data build/out.log"},
		"nothing that is denied":                               {"allow = [\"data\"]\ndeny = [\"b.csv\", \"pay.js\", \"tool\"]", "build/tool", ".venv/lib .venv/pyvenv.cfg kept/bin/python web/node_modules/left data/a.csv"},
		"no allowed file while the settings screen files":      {"allow = [\"data\"]\nredact = [\"email\"]", "sh", packages},
	} {
		t.Run(name, func(t *testing.T) {
			w := coretest.New(t, "docket.toml", "[read]\n"+c.settings, ".gitignore", ".venv/\nnode_modules/\nbuild/\ndata/\n.env\n",
				".env", "", ".venv/pyvenv.cfg", "", ".venv/.env", "", ".venv/lib/ca.pem", "", "build/tool", "", "build/out.log", "", "data/a.csv", "", "data/b.csv", "",
				"web/app.js", "", "web/node_modules/left/index.js", "", "web/node_modules/pay.js", "", "kept/pyvenv.cfg", "", "kept/bin/pip", "", "kept/.env", "")
			for _, err := range []error{os.Chmod(w.Root+"/build/tool", 0o755), os.Chmod(w.Root+"/.env", 0o755), os.Symlink("/bin/sh", w.Root+"/kept/bin/python"), os.Symlink("/tmp", w.Root+"/link")} {
				if err != nil {
					t.Fatal(err)
				}
			}
			ws, err := workspace.Open(workspace.Options{Dir: w.Root, Actor: stored.Actor{Name: "ann"}})
			if err != nil {
				t.Fatal(err)
			}
			filter, err := access.For(ws)
			if err != nil {
				t.Fatal(err)
			}
			got := lend.Choose(filter, []string{"docket.toml", ".gitignore", "web/app.js", "kept/pyvenv.cfg", "kept/bin/pip"}, w.Root, c.program)
			if want := slices.Sorted(strings.FieldsSeq(c.want)); !slices.Equal(got, want) {
				t.Errorf("it lends %q, want %q", got, want)
			}
		})
	}
}
