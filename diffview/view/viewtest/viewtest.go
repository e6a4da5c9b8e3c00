// Package viewtest holds the checks that the tests of every view share.
package viewtest

import (
	"strings"
	"testing"

	"docket/diffview/view"
)

// ShowsAll follows ToUnshown to its end at several sizes, and requires that the count
// falls to 0 only once each of some texts has been in a frame.
func ShowsAll(t *testing.T, open func() view.View, texts ...string) {
	t.Helper()
	const mostFrames = 2000
	for _, size := range [][2]int{{44, 7}, {78, 12}, {125, 36}} {
		v := open()
		v.Layout(size[0], size[1], view.Options{Wrap: true, Split: size[0] > 100})
		tracker, _ := v.(view.Tracker)
		if left, _ := tracker.Unshown(); left == 0 {
			t.Fatalf("at %v nothing is left to show before the first frame", size)
		}
		var frames strings.Builder
		for n := 0; n == 0 || tracker.ToUnshown(); n++ {
			if left, _ := tracker.Unshown(); left <= 0 || n == mostFrames {
				t.Fatalf("at %v frame %d has %d left to show", size, n, left)
			}
			for _, line := range v.Render(true) {
				frames.WriteString(line.String() + "\n")
			}
		}
		if left, _ := tracker.Unshown(); left != 0 {
			t.Errorf("at %v there is nowhere to go, and %d left to show", size, left)
		}
		for _, text := range texts {
			if !strings.Contains(frames.String(), text) {
				t.Errorf("at %v %q was in no frame", size, text)
			}
		}
	}
}
