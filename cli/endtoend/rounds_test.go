//go:build unix

package endtoend_test

import (
	"testing"
)

const historyTab, filesTab = "2", "5"

// The keys are those of docs/tour.md.
func TestTheTour(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]terminalOptions{"80×24": narrow, "160×48": wide} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			followTheTour(newFolder(t, nil).open(size, "demo").sees("Update Q3 costs"))
		})
	}
}

func followTheTour(term *terminal) {
	term.press(enter).sees("5 of 6 figures traced", "48,200 at Q3!E10 has no cited source", "Licences")
	term.press("]]]").sees("replaced by a fixed value")
	term.press("cKeep the formula").confirm().sees("Comment kept").press("s").confirm().sees("Sent e1 back", "travel-policy.md  ")
	term.press("i").sees("since revision 1 is shown", "changed since", "What about trips", "1 November").loses("Book at least")
	term.press("a").sees("This writes 1 file").loses("still being compared").confirm().sees("Approved e2", "File 1 of 3")
	term.sees("1 computed, 1 doubtful", "90% at L4").press("jjj=").sees("Source: D3 in sales.csv", "Q2 · Renewals").press(esc).loses("Source:")
	term.press("k=").sees("431,000 - 388,000").press(esc).loses("Source:")
	term.press("..").sees("before · slide 2", "more to see")
	term.press(esc).sees("Enter open").press("jj"+enter).sees("Blocked: rates.csv has changed", "655")
	term.pressAlone("b").sees("Revision 2: you merged it", "1240", "655").press("a").sees("This writes 1 file").confirm().sees("Approved e5", "Draft by analyst")
	term.press(esc).sees("Enter open").press("j"+enter).sees("Blocked by the policy: attendance", "employee_id")
	term.press(roomsTab).sees("#counting").press(enter).sees("counter-", "held, then dropped")
	term.press(historyTab).sees("Raise the contractors", "Tighten").press("u").sees("Undo the verdict on e5").confirm().sees("Undone").quit()
}

func TestReworkAndLookBackOnScreen(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	options := wide
	options.env = []string{"VISUAL=", `EDITOR=sh -c 'echo "Due: May" >>"$0"'`}
	term := w.open(options).sees("Budget: 1205", "1 of 1 figure")
	term.pressAlone("e").sees("Revision 2: you amended plan.md", "Due: May")
	term.press("]x").sees("The change at L4 in plan.md").confirm().sees("you left out L4").loses("Due: May")
	term.press("a").sees("This writes 1 file").confirm().sees("Approved e1")
	w.holds(files{"plan.md": planAfter})
	term.press("u").sees("Undo the verdict on e1", "plan.md goes back").confirm().sees("Undone", "Budget: 1205")
	w.holds(files{"plan.md": planBefore})
	term.press("a").sees("This writes 1 file").confirm().sees("Approved e1")

	w.write("rates.txt", "hosting 18400\nlicence 1240\n")
	term.press(historyTab).sees("Budget: 1205", "✓ fresh", "! outdated", "is now “licence 1240”")
	term.press("/nothing" + enter).sees("Nothing matches").press(esc).sees("Raise the budget")
	w.write("plan.md", planBefore+"Late: yes\n")
	term.sees("! reverted", "L2 in plan.md is back as it was")
	term.press(filesTab).sees("Late: yes", "changed outside Docket", "e1 by analyst, approved by rita", "as Docket first saw it")
	term.press("j").sees("e1 (approved): L2 in rates.txt was “licence 1205”")
	term.quit()
}

func TestMarksOutlastTheScreen(t *testing.T) {
	t.Parallel()
	w := stagedPlan(t)
	w.open(wide).sees("Budget: 1205").press(enter).pressAlone(" ").sees("✓ seen").quit()
	w.open(wide).sees("✓ seen").quit()
}
