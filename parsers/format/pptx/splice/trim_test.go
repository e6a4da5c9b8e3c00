package splice

import (
	"bytes"
	"strings"
	"testing"
)

func TestTrim(t *testing.T) {
	base := board(nil)
	edit := board(func(s slides) slides {
		s[0].Notes, s[1].Notes, s[1].Bullets, s[2].Table[1][2] = "Welcome.", "Go on.", s[1].Bullets[:2], "19,150"
		return s
	})
	some, err := editor.Trim(base, edit, []string{bullets, "slide:2/notes"})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, told(t, base, some), "notes slide:1/notes", "cell "+table)
	if none, err := editor.Trim(base, some, []string{"slide:1/notes", table}); err != nil || !bytes.Equal(none, base) {
		t.Errorf("trimming everything does not give the base (%v)", err)
	}
}

func TestAnUnsafeTrimSaysWhy(t *testing.T) {
	edit := do(t, board(nil), on(`{'op':'insert','at':'TABLE!4:4','values':[['Travel']]}`), on(`{'op':'format','at':'TABLE!2:2','bold':true}`),
		`{'op':'delete','at':'slide:1'}`, `{'op':'write','at':'slide:1/shape:2','text':'Prospects'}`)
	for locator, says := range map[string]string{"slide:2/shape:4!4:4": "bound up with", "slide:1": "give old:slide:1 or new:slide:1", "slide:2/shape:2": "changes nothing there", "B4": "slide:3/shape:7"} {
		if data, err := editor.Trim(board(nil), edit, []string{locator}); data != nil || err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", locator, err)
		}
	}
}
