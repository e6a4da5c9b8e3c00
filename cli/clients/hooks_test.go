package clients_test

import (
	"bytes"
	"strings"
	"testing"

	"docket/cli/clients"

	"github.com/tailscale/hujson"
)

func TestHooksJoinWhatIsThere(t *testing.T) {
	t.Parallel()
	for _, client := range clients.All() {
		hooks := client.Hooks()
		if hooks.File == "" {
			continue
		}
		for _, layout := range []string{
			"", "{}", `{"hooks":{"EVENT":[]}}`, `{"hooks":{"EVENT":[ /* none */ ]}}`, `{"hooks":{"EVENT":[{"command":"a && b"}]}}`,
			"{\r\n\t\"hooks\": {\"EVENT\": [\r\n{\"command\":\"a\"}, // mine\r\n]},\r\n}\r\n", "{\"hooks\":{\"EVENT\":[{} // mine\n]}}",
		} {
			old := []byte(strings.ReplaceAll(layout, "EVENT", hooks.Events[0]))
			add := func(settings []byte, flag string) []byte {
				merged, err := hooks.Add(settings, "docket gate hook "+client.Name, flag)
				if err == nil {
					_, err = hujson.Parse(merged)
				}
				if err != nil || !within(settings, merged) {
					t.Fatalf("%q became %q: %v", settings, merged, err)
				}
				return merged
			}
			plain := add(old, "")
			strict := add(plain, "--refuse-writes")
			if bytes.Count(strict, []byte(client.Name+" --refuse-writes\"")) != len(hooks.Events) || bytes.Count(strict, []byte("gate hook")) != len(hooks.Events) {
				t.Errorf("%q became %s", old, strict)
			}
			if !bytes.Equal(add(plain, ""), plain) || !bytes.Equal(add(strict, "--refuse-writes"), strict) || !bytes.Equal(add(old, "--refuse-writes"), strict) {
				t.Errorf("a second setup changed %s", strict)
			}
			if relaxed, err := hooks.Add(strict, "docket gate hook "+client.Name, ""); err != nil || !bytes.Equal(relaxed, plain) {
				t.Errorf("with the flag taken off it is %s, %v", relaxed, err)
			}
		}
	}
}

// within reports whether all of old's bytes are in merged, in their order.
func within(old, merged []byte) bool {
	for _, b := range merged {
		if len(old) > 0 && old[0] == b {
			old = old[1:]
		}
	}
	return len(old) == 0
}
