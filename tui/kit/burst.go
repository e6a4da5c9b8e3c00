package kit

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Not every terminal marks a paste, so one is also known by its speed.
const (
	// keyGap is the silence that a typed key has on each side of it.
	keyGap = 40 * time.Millisecond
	// burstGap is the silence that it needs after a burst, which may come in pieces,
	// or after the same key, which may be held down.
	burstGap = 150 * time.Millisecond
	// burstKeys is how many keys with no gap between them make a burst. Fast fingers make two.
	burstKeys = 3
)

// A burstGuard tells a key that a person typed from one in a paste or a burst.
//
// A gap counts only once its timer has come through the message loop, behind any keys
// that were waiting. So a busy machine can make typing pass for a burst, which costs
// one more press, but not a burst for typing.
type burstGuard struct {
	// keys counts them all, and run those since the last keyGap.
	keys, run int
	// last is the latest key, until burstGap has passed.
	last            string
	lastAt          time.Time
	inBurst, timing bool
	// alone is set if the latest key had silence before it.
	alone bool
	held  *heldKey
	// advice is what to say of a key that was refused, once the keys have stopped.
	advice string
}

type heldKey struct {
	advice  string
	act     func() tea.Cmd
	refused func()
}

// NoteKey is told of each key and click before it is acted on. bunched is set for
// a key that the terminal handed over together with others.
func (e *Env) NoteKey(name string, bunched bool) tea.Cmd {
	g := &e.burst
	g.refuse()
	g.alone = !bunched && g.run == 0 && !g.inBurst && name != g.last
	g.keys, g.run, g.last, g.lastAt = g.keys+1, g.run+1, name, time.Now()
	g.inBurst = g.run >= burstKeys
	if g.timing {
		return nil
	}
	g.timing = true
	return afterSilence(keyGap, e.endKeyGap)
}

// IfTyped does act if the key in hand turns out to have been typed on its own. All
// that gives a verdict, or changes an item, goes through it. If it was not, refused
// is called, unless it is nil, and the reviewer is given the advice.
func (e *Env) IfTyped(advice string, act func() tea.Cmd, refused func()) tea.Cmd {
	g := &e.burst
	if g.held = (&heldKey{advice, act, refused}); !g.alone {
		g.refuse()
	}
	return nil
}

func (g *burstGuard) refuse() {
	if held := g.held; held != nil {
		if g.held, g.advice = nil, held.advice; held.refused != nil {
			held.refused()
		}
	}
}

// A Silence is the message that some time has passed since a key. Most change nothing
// on screen, and need no frame.
type Silence func() (next tea.Cmd, changed bool)

func afterSilence(wait time.Duration, then Silence) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return then })
}

func (e *Env) endKeyGap() (cmd tea.Cmd, acted bool) {
	g := &e.burst
	if wait := keyGap - time.Since(g.lastAt); wait > 0 {
		return afterSilence(wait, e.endKeyGap), false
	}
	if held := g.held; held != nil {
		g.held, g.advice = nil, ""
		cmd, acted = held.act(), true
	}
	g.timing, g.run = false, 0
	keys := g.keys
	return tea.Batch(cmd, afterSilence(burstGap-keyGap, func() (tea.Cmd, bool) {
		return nil, g.keys == keys && e.endBurstGap()
	})), acted
}

// TooFast opens what is said of a key that was refused.
const TooFast = "That came too fast, like a paste."

func (e *Env) endBurstGap() (advised bool) {
	g := &e.burst
	advised = g.advice != ""
	switch form, inForm := e.Dialog().(*Form); {
	case !advised:
	case inForm:
		form.Problem = TooFast + " " + g.advice
	default:
		e.Warn(TooFast + " " + g.advice)
	}
	g.last, g.inBurst, g.advice = "", false, ""
	return advised
}
