package gate

import (
	"fmt"

	"docket/core/item"
	"docket/core/policy"
	"docket/core/stop"
	"docket/core/stored"
)

// refusalFor tells an agent why its call is stopped, and what it can do.
func refusalFor(c *stoppedCall, key stored.Hash, v *policy.Verdict, answer *Clearance) *stop.Stop {
	stopped := &stop.Stop{Outcome: string(v.Outcome), Reason: v.Reason, Answer: answer}
	switch verdict := c.LastVerdict(c.Rev); {
	case c.grants(key) && len(v.Reads) > 0:
		stopped.Reason = c.ID + " is approved, but an approval waives no rule that could not be judged"
		stopped.Options = waitingOptions(c.ID, v)[:1]
	case c.Status == stored.Approved && v.Digest != "":
		answer.Instead = c.latest.Args
		stopped.Outcome, stopped.Reason = stop.OutcomeBlocked, fmt.Sprintf("%s approved this call with other arguments: %s", verdict.By, verdict.Note)
		stopped.Options = []stop.Option{grantOption(c.ID, c.latest.Ruling)}
	case c.Status == stored.Rejected || c.Status == stored.SentBack:
		stopped.Outcome, stopped.Reason = stop.OutcomeBlocked, item.VerdictSentence(item.FromRecord(c.Item))
		stopped.Options = turnedDownOptions(c.ID)
	default:
		stopped.Exact, stopped.Options = true, waitingOptions(c.ID, v)
	}
	return stopped
}

func waitingOptions(id string, v *policy.Verdict) []stop.Option {
	look, wait := ledgerOption(), stop.NewOption("wait", "wait for a person's verdict; once approved, make the same call again", stop.Action{Do: stop.Wait, ID: id})
	withdraw := stop.NewOption("withdraw", "give the call up", stop.Action{Do: stop.Withdraw, ID: id})
	switch {
	case len(v.Reads) > 0:
		look.Name, look.About = "read-first", "make the reads named above, then this call again; this shows what is known"
		return []stop.Option{look, withdraw}
	case v.Outcome == policy.Held:
		return []stop.Option{wait, withdraw}
	}
	look.Name, look.About = "revise", "call with other arguments, or tell the user why not; this shows the facts"
	if !v.Grantable() {
		return []stop.Option{look, withdraw}
	}
	wait.About = "wait for a person to make an exception"
	return []stop.Option{look, wait, withdraw}
}

func turnedDownOptions(id string) []stop.Option {
	return []stop.Option{stop.NewOption("show", "see the call; do not make it again as it is", stop.Action{Do: stop.Show, ID: id}), ledgerOption()}
}

// grantOption is the step that uses a grant, if its arguments are short enough for a command.
func grantOption(id string, r stored.Ruling) stop.Option {
	const longest = 2000
	if len(r.Args) > longest {
		return stop.NewOption("call", "make the call with the arguments that this shows", stop.Action{Do: stop.Show, ID: id})
	}
	return stop.NewOption("call", "make the call as it was approved; it is let through once", stop.Action{Do: stop.CheckCall, Tool: r.Tool, Args: r.Args})
}

// CallOptions are an agent's next steps once its call no longer waits, and has no grant.
func CallOptions(it *item.Item) []stop.Option {
	switch it.Status {
	case stored.Rejected, stored.SentBack, stored.Withdrawn:
		return turnedDownOptions(it.ID)
	case stored.Used, stored.Shadowed:
		return []stop.Option{item.ShowOption(it.ID)}
	}
	again := grantOption(it.ID, it.Ruling)
	again.About = "make the call again, if it has not run and is still wanted"
	return []stop.Option{again}
}

func ledgerOption() stop.Option {
	return stop.NewOption("ledger", "see the facts that the gate has", stop.Action{Do: stop.ShowLedger})
}
