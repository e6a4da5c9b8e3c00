package kit

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// finish runs a command, and all that follows from it.
func finish(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case Done:
		finish(msg())
	case tea.BatchMsg:
		for _, each := range msg {
			finish(each)
		}
	}
}

func TestWritesHappenInOrderEvenIfTheScreenHasClosed(t *testing.T) {
	env, release := testEnv(), make(chan struct{})
	var written []int
	for i := range 5 {
		Save(env, func() (int, error) {
			<-release
			written = append(written, i)
			return i, nil
		}, nil)
	}
	close(release)
	if env.Flush(); !slices.Equal(written, []int{0, 1, 2, 3, 4}) {
		t.Errorf("got %v", written)
	}
}

func TestAPanicCostsOnlyItsOwnWork(t *testing.T) {
	var got error
	finish(Do(testEnv(), func() (int, error) { panic("broken") }, func(_ int, err error) tea.Cmd {
		got = err
		return nil
	}))
	if got == nil || !strings.HasSuffix(got.Error(), "broken") {
		t.Errorf("got %v", got)
	}
}

func TestALoaderHasOneRequestOutAndDropsAnOutdatedAnswer(t *testing.T) {
	for restart, want := range map[bool][]int{false: {1, 2}, true: {2}} {
		var taken []int
		requests := 0
		loader := Loader[int]{
			Request: func() func() (int, error) {
				requests++
				return func() (int, error) { return requests, nil }
			},
			Take: func(n int, _ error) tea.Cmd {
				taken = append(taken, n)
				return nil
			},
		}
		first := loader.Reload()
		finish(tea.Batch(loader.Reload(), loader.Reload()))
		if restart {
			finish(loader.Restart())
		}
		if finish(first); !slices.Equal(taken, want) {
			t.Errorf("with restart %v, it took %v, want %v", restart, taken, want)
		}
	}
}
