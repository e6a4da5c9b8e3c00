package hooks_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"docket/docs/policies"
)

func TestEachClientsCallsAreGated(t *testing.T) {
	t.Parallel()
	for _, d := range dialects {
		t.Run(d.client, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, "policy.toml", policies.Starter)
			p.refund(d, "1", 20).denied("read-first", "get_order")
			p.reads(d, "2")
			p.refund(d, "3", 200).passes().fails("declined")
			p.refund(d, "4", 100).passes().returns("done")
			p.refund(d, "5", 100).passes().returns("done")
			p.refund(d, "6", 150).denied("has 100 left", "as g2")
			p.review("approve", "g2", "--override", "Once")
			p.refund(d, "7", 150).passes().returns("done")
			p.refund(d, "8", 150).denied("as g3")
			p.use(d, "9", d.prefix+"wipe", "{}").denied("unknown-tool")
			p.use(d, "10", d.prefix+"withdraw", `{"account":"A"}`).denied("unknown-tool")
			if d.prefix == "MCP:" { // With no server named, Docket's own tools are known by their arguments.
				p.use(d, "11", "MCP:wait", `{"id":"e1","task":"q3"}`).passes()
			}
			p.use(d, "11", strings.Replace(d.prefix, "shop", "docket", 1)+"withdraw", `{"id":"e1"}`).passes().returns("{}")
			p.use(d, "12", "TodoWrite", "{}").passes().returns("ok")

			d.head = strings.Replace(d.head, `"s"`, `"another"`, 1)
			p.refund(d, "1", 20).denied("read-first")
		})
	}
}

func TestACallThatArrivesTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	p, viaClaude := newProject(t, "policy.toml", policies.Starter), cursor
	viaClaude.client = "claude"
	p.reads(cursor, "1")
	for _, d := range []dialect{cursor, viaClaude} {
		p.refund(d, "2", 250).denied("review as g1", "docket wait g1 --as cursor")
	}
	contains(t, p.review("approve", "g1", "--override", "Once"), `"count":1`)
	first, second := p.refund(cursor, "3", 250).passes(), p.refund(viaClaude, "3", 250).passes()
	first.returns("done")
	second.returns("done")
	p.refund(cursor, "4", 60).denied("has 50 left")
}

func TestAWriteThatIsNeverReported(t *testing.T) {
	t.Parallel()
	for _, d := range []dialect{claude, gemini} {
		p := newProject(t, "policy.toml", policies.Starter)
		p.reads(d, "1")
		lost := p.refund(d, "2", 200).passes()
		p.ahead = time.Minute
		p.refund(d, "3", 20).denied("refund got no answer")
		p.reads(d, "4")
		p.refund(d, "5", 150).denied("has 100 left", "may or may not")
		// It may have run after that read.
		lost.returns("done")
		p.refund(d, "6", 20).denied("read-first")
		p.reads(d, "7")
		p.refund(d, "8", 100).passes().fails("Request timed out")
		p.refund(d, "9", 1).denied("refund got no answer")
	}
}

func TestAWriteWaitsForTheOneBefore(t *testing.T) {
	t.Parallel()
	p := newProject(t, "policy.toml", policies.Starter)
	p.reads(claude, "1")
	first, second := p.refund(claude, "2", 200).passes(), make(chan string)
	go func() { second <- p.refund(claude, "3", 150).send(claude.before, "") }()
	p.use(claude, "4", "mcp__shop__search_help", "{}").passes().returns("help")
	first.returns("done")
	answer := <-second
	if contains(t, answer, "has 100 left"); strings.Contains(answer, "no answer") {
		t.Error(answer)
	}
}

func TestAHeldCallPassesOnceApproved(t *testing.T) {
	t.Parallel()
	p := newProject(t, "policy.toml", policies.Starter)
	p.reads(claude, "1")
	held, done := p.refund(claude, "2", 250), make(chan use)
	held.flags = []string{"--wait", "1m"}
	go func() { done <- held.passes() }()
	for queue := ""; !strings.Contains(queue, "g1") && !t.Failed(); {
		queue = p.review("list")
	}
	p.review("approve", "g1", "--override", "Fine")
	<-done
}

func TestThePolicyMayNameOwnToolsAndServers(t *testing.T) {
	t.Parallel()
	p := newProject(t, "policy.toml", `reads = ["send"]
writes = ["mcp__mail__send"]
[write.Bash]
args = { command = "text" }
[[rule]]
name = "no-push"
tools = ["Bash"]
require = "!args.command.contains('git push')"
message = "Do not push."
[[rule]]
name = "no-mail"
tools = ["mcp__mail__*"]
require = "false"
message = "Do not mail."`)
	p.use(claude, "1", "Bash", `{"command":"ls"}`).passes().returns("")
	p.use(claude, "2", "Bash", `{"command":"git push"}`).denied("Do not push")
	p.use(claude, "3", "mcp__mail__send", "{}").denied("Do not mail")
	p.use(claude, "4", "mcp__chat__send", "{}").passes()
}

func TestWhatIsMissingOrBroken(t *testing.T) {
	t.Parallel()
	p := &project{t: t, dir: t.TempDir()}
	p.refund(claude, "1", 20).passes().returns("done")
	p.write("docket.toml", "")
	p.refund(claude, "2", 20).denied("docket init")
	p.run("", "init", "-C", p.dir)
	p.refund(claude, "3", 20).passes().returns("done")

	p.write("policy.toml", policies.Starter)
	p.reads(claude, "4")
	for _, broken := range [][]string{{"policy.toml", "reads = ["}, {"docket.toml", "oops = 1"}} {
		p.write(broken...)
		p.use(claude, "5", "Bash", `{"command":"ls"}`).denied(broken[0] + " line 1")
		p.use(claude, "6", "mcp__docket__files", "{}").passes()
	}
	p.write("docket.toml", "")
	if err := os.Remove(filepath.Join(p.dir, "policy.toml")); err != nil {
		t.Fatal(err)
	}
	p.refund(claude, "7", 20).denied("has no policy.toml")

	for _, d := range dialects {
		for _, input := range []string{"", "[]", "{", "{}", `{"hook_event_name":"` + d.before + `"}`, `{"hook_event_name":"` + d.before + `","tool_name":7}`} {
			contains(t, p.run(input, "gate", "hook", d.client), d.denial, "could not check")
		}
	}
	if answer := p.run(`{"hook_event_name":"SessionStart"}`, "gate", "hook", "claude"); answer != "" {
		t.Error(answer)
	}
}
