package toolcall_test

import (
	"encoding/json"
	"testing"

	"docket/cli/gate/toolcall"
)

func TestWhatAPolicySeesOfAResult(t *testing.T) {
	t.Parallel()
	for given, want := range map[string]string{
		`{}`: `""`,
		`{"content":[{"text":"a"},{"type":"image"},{"resource":{"text":"b"}}]}`:                `"a\nb"`,
		`{"content":[{"text":"{\"n\":1}"}],"structuredContent":null}`:                          `"{\"n\":1}"`,
		`{"content":[{"text":"{\"n\":1}"},{"text":"{\"n\":2}"}]}`:                              `[{"n":1},{"n":2}]`,
		`{"content":[{"text":"Found one"}],"structuredContent":{"orders":[1]}}`:                `{"orders":[1]}`,
		`{"content":[{"text":"a"}],"structuredContent":{"content":"a"}}`:                       `"a"`,
		`{"content":[{"text":"sent"}],"structuredContent":{"status":"sent"}}`:                  `{"status":"sent"}`,
		`{"structuredContent":{"note":null}}`:                                                  `{"note":null}`,
		`{"content":[{"text":"1"},{"text":"2"}],"structuredContent":{"result":[1,2]}}`:         `[1,2]`,
		`{"content":[{"text":"{\"result\":\"pass\"}"}],"structuredContent":{"result":"pass"}}`: `{"result":"pass"}`,
	} {
		var result toolcall.Result
		if err := json.Unmarshal([]byte(given), &result); err != nil || string(result.Value()) != want {
			t.Errorf("%s gave %s, %v; want %s", given, result.Value(), err, want)
		}
	}
}
