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
