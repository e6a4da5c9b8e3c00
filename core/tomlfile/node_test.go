package tomlfile_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"docket/core/tomlfile"
)

func parse(t *testing.T, text string) *tomlfile.Node {
	t.Helper()
	top, err := tomlfile.Parse("p.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return top
}

func mistakes(err error) (lines []string) {
	all, _ := errors.AsType[tomlfile.Mistakes](err)
	for _, mistake := range all {
		lines = append(lines, mistake.Error())
	}
	return lines
}

func TestEveryValueKnowsItsLine(t *testing.T) {
	top := parse(t, `version = 1
[ledger.orders]
fields = { id = "text" }
[[rule]]
name = "first"
[[rule]]
tools = [
  "a",
  "b",
]
require = '''
x'''
[rule.more]
deep.key = 1
`)
	second := top.Get("rule").Items()[1]
	for want, node := range map[int]*tomlfile.Node{
		1: top.Get("version"), 2: top.Get("ledger").Get("orders"), 3: top.Get("ledger").Get("orders").Get("fields").Get("id"),
		5: top.Get("rule").Items()[0].Get("name"), 9: second.Get("tools").Items()[1], 14: second.Get("more").Get("deep").Get("key"),
		6:  second.Get("absent"),  // It is on the line of the table that lacks it.
		12: second.Get("require"), // The text starts after the line of its quotes.
	} {
		if got := node.Line(); got != want {
			t.Errorf("%s is on line %d, want %d", node.Name(), got, want)
		}
	}
}

func TestMistakesAreGatheredOnceEachInOrderOfLine(t *testing.T) {
	top := parse(t, "[rule]\nnaem = 1\neffect = 'blokc'\nonce = 'yes'\nmessage = 2\nargs = 3\n")
	rule := top.Get("rule")
	if top.Err() != nil {
		t.Fatal("a mistake was found before anything was asked")
	}
	rule.Get("args").Entries()
	rule.Get("message").Text()
	rule.Get("message").Text()
	rule.Get("once").Flag()
	rule.Get("effect").Choice("an effect", "block", "ask")
	rule.Only("name", "effect", "once", "message", "args")
	rule.Need("name", `"limit"`)
	want := []string{
		`p.toml line 1: this rule has no name. Add a line such as: name = "limit"`,
		`p.toml line 2: unknown key "naem". Did you mean name?`,
		`p.toml line 3: "blokc" is not an effect. Did you mean block?`,
		"p.toml line 4: once should be true or false. Write true or false, with no quotes",
		"p.toml line 5: message should be text. Put it in quotes",
		"p.toml line 6: args should be a table of names and values. Write it as a section, or as args = { name = ... }",
	}
	if got := mistakes(top.Err()); !slices.Equal(got, want) || !strings.Contains(top.Err().Error(), "and 5 more") {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestWhatIsLeftOutIsEmptyAndALoneValueIsAListOfOne(t *testing.T) {
	top := parse(t, "tools = 'refund'")
	absent, lone := top.Get("absent"), top.Get("tools").Items()
	if absent.Given() || absent.Text() != "" || absent.Flag() || len(absent.Items())+len(absent.Entries()) > 0 {
		t.Error("a key that is left out has a value")
	}
	if len(lone) != 1 || lone[0].Text() != "refund" || top.Err() != nil {
		t.Errorf("got %v, %v", lone, top.Err())
	}
}

func TestTextThatDoesNotParseNamesItsLineAndTheLikelyCause(t *testing.T) {
	for line, advice := range map[string]string{
		"b = “x”": "curly quotes", "b =\u00a01": "no-break space", "```toml": "Remove the lines of ```", "b = words": "Put text in quotes", "a = 2": "Give each name once",
	} {
		_, err := tomlfile.Parse("p.toml", []byte("a = 1\n"+line+"\n"))
		if got := mistakes(err); len(got) != 1 || !strings.HasPrefix(got[0], "p.toml line 2: ") || !strings.Contains(got[0], advice) {
			t.Errorf("%q gave %q", line, got)
		}
	}
}

func TestSuggestOffersANearWordOrElseAllOfThem(t *testing.T) {
	choices := []string{"require", "message", "id"}
	for word, want := range map[string]string{
		"reqiure": "Did you mean require?", "MESSAGE": "Did you mean message?", "error_message": "Did you mean message?",
		"x": "Choose from: id, message, require", "nothing like it": "Choose from: id, message, require",
	} {
		if got := tomlfile.Suggest(word, choices); got != want {
			t.Errorf("%q gave %q, want %q", word, got, want)
		}
	}
}
