package item

import (
	"fmt"
	"slices"
	"strings"

	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
)

// An Approval names what a reviewer saw and agrees to.
type Approval struct {
	ID string
	// Rev may be 0 only while the edit has one revision.
	Rev int
	// Saw is the Item's Saw as it was shown, or "" to take the evidence as it is now.
	Saw string
	// Seen is the version of a draft's room that was shown; nil is the draft's marker.
	Seen *int
	// Override is the reason for passing over blockers that allow it.
	Override string
	// Comments go to the agent with the approval.
	Comments []stored.Comment
}

// ApproveAgain is the option to make an approval again.
func ApproveAgain(a Approval) stop.Option {
	return stop.NewOption("approve", "try again", stop.Action{Do: stop.Approve, ID: a.ID, Rev: max(1, a.Rev), Saw: a.Saw, Override: a.Override})
}

// AlreadyDecided tells a second verdict who gave the first.
func AlreadyDecided(item stored.Item) *stop.Stop {
	const layout = "15:04 MST on 2 Jan 2006"
	v := item.LastVerdict(item.Rev)
	if v == nil || v.Status != item.Status && v.Status != stored.Approved {
		return stop.Refuse(fmt.Sprintf("%s, at %s", item.Status.EndedSentence(item.ID, item.Agent), item.Updated.Format(layout)), ShowOption(item.ID))
	}
	return stop.Refuse(fmt.Sprintf("%s was already %s by %s, at %s", item.ID, v.Status.Words(), v.By, v.At.Format(layout)), ShowOption(item.ID))
}

// RevisedSince refuses a verdict on a revision that is no longer the latest.
func RevisedSince(item stored.Item, reason string, verdict stored.Status) *stop.Stop {
	stopped := stop.Refuse(reason, ShowOption(item.ID))
	if item.Kind == stored.KindEdit {
		stopped.Options = append(stopped.Options, stop.NewOption("diff", "see the changes of the latest revision", stop.Action{Do: stop.Diff, ID: item.ID, Rev: item.Rev}))
	}
	if verdict == stored.Approved {
		stopped.Reason = "nothing was written: " + reason
		approve := ApproveAgain(Approval{ID: item.ID, Rev: item.Rev})
		approve.About = "approve the latest revision, once you have seen it"
		stopped.Options = append(stopped.Options, approve)
	}
	return stopped
}

// NotYours refuses an act that only an item's author may make.
func NotYours(item stored.Item, verb string) *stop.Stop {
	return stop.Refuse(fmt.Sprintf("%s is %s's, and only its author can %s it", item.ID, item.Agent, verb), ShowOption(item.ID))
}

// NotAnAgents refuses to revise or withdraw a combined edit.
func NotAnAgents(combined stored.Item) *stop.Stop {
	return stop.Refuse(fmt.Sprintf("%s is a reviewer's combination of %s. An agent revises or withdraws its own", combined.ID, strings.Join(combined.Combines, ", ")), ShowOption(combined.ID))
}

// ShowOption is the option to see an item as it stands.
func ShowOption(id string) stop.Option {
	return stop.NewOption("show", "see how it stands now", stop.Action{Do: stop.Show, ID: id})
}

// WithdrawOption is the option to give an edit up.
func WithdrawOption(id string) stop.Option {
	return stop.NewOption("withdraw", "give the edit up", stop.Action{Do: stop.Withdraw, ID: id})
}

// VerdictSentence says who decided what on an item, and why.
func VerdictSentence(item *Item) string {
	v := item.Verdict
	if v == nil || v.Status != item.Status {
		return item.Status.EndedSentence(item.ID, item.Agent)
	}
	sentence := fmt.Sprintf("%s was %s by %s", item.ID, item.Status.Words(), v.By)
	if item.CombinedInto != "" {
		sentence += " as part of " + item.CombinedInto
	}
	if item.Edit != nil {
		if comments := len(slices.DeleteFunc(slices.Clone(item.Comments), func(c stored.Comment) bool { return c.Rev != v.Rev })); comments > 0 {
			sentence += ", with " + phrase.Plural(comments, "comment")
		}
	}
	if v.Note != "" {
		sentence += ": " + v.Note
	}
	return sentence
}
