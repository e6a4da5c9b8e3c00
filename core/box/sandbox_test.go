//go:build unix

package box

import (
	"slices"
	"strings"
	"testing"
)

func TestTheSandboxProfileClosesTheWorkspaceAndThenOpensTheCopy(t *testing.T) {
	const workspace = `/Users/a") (allow default`
	arguments := sandboxArguments(Plan{Workspace: workspace, Copy: workspace + "/.docket/c1", Sealed: true, Offline: true})
	want := []string{
		"-D", "P3=/dev", "-D", "P5=/Users", "-D", "P6=/", "-D", "P7=" + workspace, "-D", "P8=" + workspace + "/.docket/c1", "-p", strings.Join([]string{
			`(version 1)`, `(allow default)`, `(deny file-write*)`, `(allow file-write* (subpath (param "P3")))`, `(deny network*)`,
			`(deny file-write-unlink (literal (param "P5")))`, `(deny file-write-unlink (literal (param "P6")))`,
			`(deny file-read-data file-read-xattr file-write* (subpath (param "P7")))`,
			`(allow file-read-data file-read-xattr file-write* (subpath (param "P8")))`,
		}, "\n"),
	}
	if !slices.Equal(arguments, want) {
		t.Errorf("got  %q\nwant %q", arguments, want)
	}
}
