package editpage

import (
	"slices"
	"testing"
)

func TestAWindowsEditorMayHaveSpacesInItsPath(t *testing.T) {
	for command, want := range map[string][]string{
		`"C:\Program Files\Editor\edit.exe" --wait`: {`C:\Program Files\Editor\edit.exe`, "--wait"},
		`edit.exe -n --wait`:                        {"edit.exe", "-n", "--wait"},
	} {
		if got := windowsWords(command); !slices.Equal(got, want) {
			t.Errorf("%s gave %q", command, got)
		}
	}
}
