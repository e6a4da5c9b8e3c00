//go:build unix

package endtoend_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
)

type roomPage struct {
	Version  int
	Messages []struct{ From, Text string }
}

func TestTwentyProcessesCountToAHundred(t *testing.T) {
	t.Parallel()
	const agents, to = 20, 100
	w := newWorkspace(t, nil)
	var players sync.WaitGroup
	for i := range agents {
		players.Go(func() {
			if err := w.countAs(fmt.Sprint("counter-", i), to); err != nil {
				t.Error(err)
			}
		})
	}
	players.Wait()
	var page roomPage
	w.check(json.Unmarshal([]byte(w.run(0, "room", "read", "count", "--since", "0", "--json")), &page))
	speakers := map[string]bool{}
	for i, m := range page.Messages {
		if speakers[m.From] = true; m.Text != strconv.Itoa(i+1) {
			t.Fatalf("message %d is %q", i+1, m.Text)
		}
	}
	if len(page.Messages) != to || len(speakers) < 2 {
		t.Fatalf("%d messages from %d agents", len(page.Messages), len(speakers))
	}
	w.json(0, "show", "d1").has("status", "dropped")
}

// countAs says the number after the last one it read, and stays silent when held.
func (w *workspace) countAs(name string, to int) error {
	for {
		var page roomPage
		_, output := try(w.command("room", "read", "count", "--limit", "1", "--json", "--as", name))
		if err := json.Unmarshal([]byte(output), &page); err != nil {
			return fmt.Errorf("%w in %s", err, output)
		}
		last := 0
		for _, m := range page.Messages {
			last, _ = strconv.Atoi(m.Text)
		}
		if last >= to {
			return nil
		}
		code, output := try(w.command("room", "send", "count", strconv.Itoa(last+1), "--json", "--as", name))
		var held struct{ Draft string }
		if code == 3 && json.Unmarshal([]byte(output), &held) == nil {
			code, output = try(w.command("draft", "drop", held.Draft, "--as", name))
		}
		if code != 0 {
			return fmt.Errorf("exit %d: %s", code, output)
		}
	}
}

func TestDemoCountMeasuresBothGames(t *testing.T) {
	t.Parallel()
	score := newFolder(t, nil).json(0, "demo", "count", "--agents", "4", "--to", "10").
		has("checked.messages", "10", "checked.duplicates", "0", "unchecked.holds", "0")
	if score.field("checked.holds") == "0" || score.field("unchecked.duplicates") == "0" {
		t.Errorf("the agents never met: %v", score)
	}
}

func TestLongMessages(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	send := func(size int, args ...string) (int, string) {
		command := w.command(append(args, "-", "--json")...)
		command.Stdin = strings.NewReader(strings.Repeat("x", size))
		return try(command)
	}
	if code, output := send(1<<20, "room", "send", "big", "--as", "ann"); code != 0 {
		t.Fatal(output)
	}
	if code, output := send(1<<20, "room", "send", "big", "--as", "bob"); code != 3 || len(output) > 4000 {
		t.Fatalf("a hold gave exit %d and %d bytes", code, len(output))
	}
	if code, output := send(1<<20+1, "draft", "revise", "d1", "--as", "bob"); code != 1 || !strings.Contains(output, "1 MiB") {
		t.Fatal(output)
	}
	w.json(0, "room", "read", "big").has("messages.0.truncated", "true")
	for _, text := range []string{w.json(0, "show", "d1").field("text"), w.json(0, "room", "read", "big", "--limit", "1").field("messages.0.text")} {
		if len(text) != 1<<20 {
			t.Errorf("%d bytes were kept", len(text))
		}
	}
}

func TestInboxWaitWakes(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	for kind, cause := range map[string]func(){
		"stale":   func() { w.write("rates.txt", "hosting 18400\nlicence 1\n") },
		"mention": func() { w.run(0, "room", "send", "plan", "@analyst hello") },
	} {
		waiter := w.command("inbox", "--wait", "1m", "--kind", kind, "--json", "--as", "analyst")
		var output bytes.Buffer
		waiter.Stdout = &output
		w.check(waiter.Start())
		cause()
		w.check(waiter.Wait())
		answer{t, output.String()}.has("items.0.kind", kind)
	}
}

func TestDraftVerdictsOnScreen(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	w.run(0, "room", "send", "plan", "What is the total?", "--as", "ann")
	w.run(0, "room", "send", "plan", "It moved to 431", "--as", "ann")
	for i, text := range []string{"It is 412", "No idea", "Ask Bob"} {
		w.run(3, "room", "send", "plan", text, "--seen", "1", "--as", fmt.Sprint("bot", i+1))
	}
	term := w.open(wide).sees("HELD DRAFTS 3", "What is the total?", "1 message arrived after bot1 read", "It moved to 431", "held once")

	// The room moves while the dialog is open.
	term.press("a").sees("Post d1 to #plan", "After version 2")
	w.run(0, "room", "send", "plan", "Hold on\x1b[2J", "--as", "ann")
	term.confirm().sees("Nothing was posted", "Hold on")
	term.press("a").sees("After version 3").confirm().sees("Posted d1 to #plan")
	w.json(0, "room", "read", "plan").has("version", "4", "messages.3.text", "It is 412", "messages.3.approved_by", "rita")

	term.sees("Draft by bot2").press("r").confirm().sees("Rejected d2")
	term.sees("Draft by bot3").press("sName a figure").confirm().sees("Sent d3 back to bot3")
	w.json(0, "inbox", "--as", "bot3").has("items.0.preview", "d3 was sent back: Name a figure")
	w.json(0, "room", "read", "plan").has("version", "4")
	term.quit()
}

func TestRoomsTabIsLive(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, nil)
	term := w.open(narrow).sees("Nothing waits").press(roomsTab).sees("There are no rooms yet")
	term.press("cplan"+enter+"Who has the total?").confirm().sees("#plan", "1 message").press(enter).sees("Who has the total?")
	w.run(3, "room", "send", "plan", "Anyone here?", "--as", "ann")
	term.sees("“Anyone here?” held")
	w.run(0, "draft", "drop", "d1", "--as", "ann")
	w.run(0, "room", "send", "plan", "I do", "--seen", "1", "--thread", "1", "--as", "ann")
	term.sees("held, then dropped", "I do", "1 in its thread")
	term.press(enter).sees("#plan · thread 1").press("cThanks").confirm().sees("Sent to #plan", "Thanks")
	w.json(0, "inbox", "--as", "ann").has("items.0.kind", "thread", "items.0.preview", "Thanks")
	term.quit()
}

const roomsTab = "3"
