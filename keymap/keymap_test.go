package keymap

import "testing"

func TestEachKeyHasOneAction(t *testing.T) {
	for _, group := range Groups() {
		for _, binding := range group.Bindings {
			for _, key := range binding.Keys {
				if got := Lookup(key); got != binding.Action {
					t.Errorf("%s is listed for %s, but does %s", key, binding.Action, got)
				}
			}
		}
	}
}

func TestEveryKeyReadsBackFromItsLabel(t *testing.T) {
	for _, key := range append(namedKeys(), "a", "G", "+", "-", "ö") {
		if got, err := ParseKey(Label(key)); got != key && key != "ctrl+i" && key != "ctrl+m" {
			t.Errorf("%s is shown as %s, which reads as %q, %v", key, Label(key), got, err)
		}
	}
}

func TestARebindingTakesKeysFromTheDefaults(t *testing.T) {
	Use(Layout{Keys: map[Action][]string{Approve: {"r"}, Sort: {"2"}, Quit: {"Q"}, Down: {"n"}}, ASCII: true})
	defer Use(Layout{})
	for key, want := range map[string]Action{"r": Approve, "a": None, "2": Sort, "q": None, "ctrl+c": Quit, "j": None, "down": Down, "": None} {
		if got := Lookup(key); got != want {
			t.Errorf("%q does %q, want %q", key, got, want)
		}
	}
	if TabOf("3") != 2 || Reject.Key() != "p “reject”" || Label("up") != "Up" {
		t.Errorf("3 is tab %d, reject is %s, and up is %s", TabOf("3"), Reject.Key(), Label("up"))
	}
}
