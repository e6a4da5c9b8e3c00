package stop_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"docket/core/reply"
	"docket/core/stop"
	"docket/store"
)

func TestAnErrorKeepsItsCodeHoweverItIsWrapped(t *testing.T) {
	for want, err := range map[stop.Code]error{
		stop.CodeLimit:    stop.WithAdvice(stop.Errorf(stop.CodeLimit, "too long: %w", fs.ErrNotExist), ". Cut it"),
		stop.CodeNotFound: fs.ErrNotExist,
		stop.CodeDamaged:  store.ErrNoBlob,
		stop.CodeFailed:   errors.New("anything else"),
	} {
		if got := stop.CodeOf(fmt.Errorf("read a.txt: %w", err)); got != want {
			t.Errorf("%v has the code %s, want %s", err, got, want)
		}
	}
}

func TestAStopIsOneObjectWithItsAnswersFieldsBesideItsOwn(t *testing.T) {
	stopped := stop.Refuse("a < b", stop.NewOption("show", "look", stop.Action{Do: stop.Show, ID: "e1"}))
	stopped.Answer = struct {
		ID string `json:"id"`
	}{"e1"}
	got, err := reply.Marshal(stopped)
	if want := `{"outcome":"refused","reason":"a < b","options":[{"name":"show","about":"look"}],"id":"e1"}`; string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAdviceIsLeftOutWhereItCannotBeFollowed(t *testing.T) {
	onlyArguments := func(term stop.Term) string {
		argument, _ := term.(stop.Argument)
		return string(argument)
	}
	for want, term := range map[string]stop.Term{"no. Use put": stop.Argument("put"), "no": stop.Action{Do: stop.List}} {
		if got := stop.FailureOf(stop.WithAdvice(errors.New("no"), ". Use %s", term), onlyArguments).Error.Message; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALabelIsShortVisibleText(t *testing.T) {
	for label, want := range map[string]bool{"Zoë O'Neil": true, " ": false, "a\x00b": false, "a\nb": false, "\xff": false, strings.Repeat("a", 201): false} {
		if err := stop.CheckLabel("a name", label); (err == nil) != want {
			t.Errorf("%q: %v", label, err)
		}
	}
}
