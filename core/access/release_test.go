package access_test

import (
	"errors"
	"strings"
	"testing"

	"docket/core/coretest"
	"docket/core/item"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
)

const (
	address = "ann@example.com"
	policy  = "[read]\ndeny = ['hr/**']\nredact = ['email', 'phone']\n"
)

func text(t *testing.T, answer any) string {
	t.Helper()
	data, err := reply.Marshal(answer)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAnAnswerThatNobodyNamedIsRedactedAtAnyDepth(t *testing.T) {
	type inner struct{ Remark string }
	type answer struct {
		inner
		List    []*inner
		ByName  map[string]inner
		Any     any
		Files   []tree.File
		Cite    string
		Literal string `access:"exact"`
	}
	const cite = "a.txt@012345678901" // A hash can look like a phone number.
	shared := []*inner{{address}}
	got := &answer{inner{address}, shared, map[string]inner{"a": {address}}, inner{address}, []tree.File{{Path: "hr/pay.csv"}, {Path: "a.txt"}}, cite, "bob@example.com"}
	if err := coretest.New(t, "docket.toml", policy).Agent("bot").Release(got, nil); err != nil {
		t.Fatal(err)
	}
	if all := text(t, got); strings.Count(all, "[email]") != 4 || strings.Contains(all, address) || strings.Contains(all, "hr/") {
		t.Errorf("it gave %s", all)
	}
	if got.Cite != cite || got.Literal != "bob@example.com" || len(got.Files) != 1 {
		t.Errorf("names and exact fields must stay: %+v", got)
	}
}

func TestAnAnswerThatCannotBeChangedIsAnErrorUnderAnyPolicy(t *testing.T) {
	if err := coretest.New(t).Reviewer.Release(item.DiffList{}, nil); err == nil {
		t.Error("a value was taken, so a command that passed one would print it unfiltered")
	}
}

func TestAReviewerSeesEverythingAndAnAuthorItsOwnWords(t *testing.T) {
	w := coretest.New(t, "docket.toml", policy)
	for reader, whole := range map[string]bool{"rita": true, "bot": true, "other": false} {
		desk := w.Agent(reader)
		if reader == "rita" {
			desk = w.Reviewer
		}
		message := &stored.Message{From: "bot", Text: address}
		if err := desk.Release(message, nil); err != nil || (message.Text == address) != whole {
			t.Errorf("%s was given %q, %v", reader, message.Text, err)
		}
	}
}

func TestWhatAFailedCheckPrintedIsKeptFromTheItemTheListAndTheReason(t *testing.T) {
	w := coretest.New(t, "people.txt", address+"\n", "docket.toml", policy+"[[check]]\nname = 'odd'\nrun = ['go', 'canary-command']\n")
	bot := w.Agent("bot")
	_, err := bot.Stage(w.Put("people.txt", "nobody\n"))
	stopped := coretest.Stopped(t, bot.Release(nil, err))
	list, err := bot.List(item.Filter{})
	if err = bot.Release(&list, err); err != nil {
		t.Fatal(err)
	}
	for _, all := range []string{text(t, stopped), text(t, list)} {
		if strings.Contains(all, "canary") || strings.Contains(all, address) || !strings.Contains(all, "[withheld]") {
			t.Errorf("it gave %s", all)
		}
	}
	if it, err := w.Reviewer.Show("e1", 0); err != nil || !strings.Contains(text(t, it), "canary") {
		t.Errorf("the reviewer must see what the check printed: %v", err)
	}
}

func TestAnErrorIsRedactedAndKeepsItsCodeAndAdvice(t *testing.T) {
	err := coretest.New(t, "docket.toml", policy).Agent("bot").Release(nil, stop.WithAdvice(stop.Errorf(stop.CodeLimit, "line 2 has %s", address), ". Use %s", stop.Argument("put")))
	got := stop.FailureOf(err, func(stop.Term) string { return "put" }).Error
	if want := (stop.Cause{Code: stop.CodeLimit, Message: "line 2 has [email]. Use put"}); got != want {
		t.Errorf("it gave %+v", got)
	}
}

func TestSettingsThatDoNotLoadHideAllThatAnyCould(t *testing.T) {
	err := coretest.New(t, "docket.toml", "[read\n").Agent("bot").Release(nil, errors.New(address))
	if err.Error() != "[email]" {
		t.Errorf("it gave %v", err)
	}
}
