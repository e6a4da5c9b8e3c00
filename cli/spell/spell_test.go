package spell

import (
	"testing"
	"time"

	"docket/core/stop"
)

func TestAnActionIsSpelledAsACommandThatRunsAsPrinted(t *testing.T) {
	for want, action := range map[string]stop.Action{
		"approve e4 --rev 2 --saw 9f2c --override 'It'\\''s fine'": {Do: stop.Approve, ID: "e4", Rev: 2, Saw: "9f2c", Override: "It's fine"},
		"read 'a b.csv#B2'":                   {Do: stop.Read, Place: "a b.csv#B2"},
		"read -- -odd.txt":                    {Do: stop.Read, Place: "-odd.txt"},
		"trim e1 --rev 1 --drop a.txt":        {Do: stop.Trim, ID: "e1", Rev: 1, Place: "a.txt"},
		"room read talk --wait 30s --since 0": {Do: stop.ReadRoom, Room: "talk", Wait: 30 * time.Second, Since: new(0)},
		"inbox --room talk --all":             {Do: stop.Inbox, Room: "talk", All: true},
		"inbox ack i1 i2":                     {Do: stop.AckInbox, IDs: []string{"i1", "i2"}},
		"draft revise d1 -- '-5 $(x)'":        {Do: stop.ReviseDraft, ID: "d1", Text: "-5 $(x)"},
		`gate check refund --args '{"n":1}'`:  {Do: stop.CheckCall, Tool: "refund", Args: []byte(`{"n":1}`)},
	} {
		if got := Command(Words(action)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAdviceNamesCommandsAndFlags(t *testing.T) {
	advice := stop.Advise(". Use %s with %s and %s", stop.Action{Do: stop.List, All: true}, stop.Argument("summary"), stop.Argument("put"))
	if got, want := advice.Spell(Term), ". Use `docket list --all` with -m and --put"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
