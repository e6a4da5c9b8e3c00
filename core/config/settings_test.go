package config

import (
	"slices"
	"testing"
	"time"
)

func TestASettingThatIsNotGivenKeepsItsDefault(t *testing.T) {
	absent, err := Load(t.TempDir())
	if err != nil || absent.Gate != (Gate{"policy.toml", Duration{30 * time.Minute}}) || absent.Rooms.ForceAfter != 2 || absent.Evidence.Strict {
		t.Errorf("with no file: %+v, %v", absent, err)
	}
	partial, err := Parse([]byte("[rooms]\nforce_after = 0"))
	if err != nil || partial.Rooms.ForceAfter != 0 || partial.Rooms.DraftTTL.Duration != 24*time.Hour {
		t.Errorf("with one key: %+v, %v", partial, err)
	}
}

func TestWhatAGlobPicks(t *testing.T) {
	for _, c := range []struct {
		glob          Glob
		picks, leaves []string
	}{
		{"*.key", []string{"a.key", "deep/in/A.KEY"}, []string{"a.keys", "key"}},
		{"hr", []string{"hr", "hr/pay.txt", "old/HR/x/pay.txt"}, []string{"hrs/pay.txt"}},
		{"hr/", []string{"hr/pay.txt", "old/hr/pay.txt"}, []string{"chr/pay.txt"}},
		{"hr/**", []string{"Hr/x/pay.txt"}, []string{"old/hr/pay.txt"}},
		{"/pay.txt", []string{"pay.txt"}, []string{"hr/pay.txt"}},
		{"./hr/*.csv", []string{"hr/a.csv"}, []string{"hr/x/a.csv"}},
		{"caf\u00e9", []string{"CAFE\u0301/menu.txt"}, []string{"cafe/menu.txt"}},
	} {
		for _, path := range slices.Concat(c.picks, c.leaves) {
			if got := AnyMatches([]Glob{"nothing", c.glob}, path); got != slices.Contains(c.picks, path) {
				t.Errorf("%s picks %s: %v", c.glob, path, got)
			}
		}
	}
}

func TestAChecksScriptsAreFoundInItsCommand(t *testing.T) {
	scripts := Check{Run: []string{"sh", "-c", "./bin/lint --all && python3 checks/../totals.PY budget.xlsx"}}.Scripts()
	for path, want := range map[string]bool{"sh": true, "bin/lint": true, "totals.PY": true, "budget.xlsx": false, "--all": false} {
		if slices.Contains(scripts, path) != want {
			t.Errorf("%s is a script: want %v, in %q", path, want, scripts)
		}
	}
}

func TestARoomIsReviewedHoweverItsNameIsTyped(t *testing.T) {
	if rooms := (Rooms{Review: []string{" #Board "}}); !rooms.Reviewed("board") || rooms.Reviewed("boards") {
		t.Error("#Board is not just the room board")
	}
}
