package toolcall

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/cli/spell"
	"docket/core/gate"
	"docket/core/policy"
	"docket/core/policy/value"
	"docket/core/stop"
	"docket/core/stored"
)

// mostBytes is under the length at which clients cut a hook's reason.
const mostBytes = 6000

// Refusal tells an agent why its call did not run, and what to do next. The agent may
// have no way to reach Docket, so the next step is one that it can take with its own
// tools. command spells a docket command.
func Refusal(err error, command func(args ...string) string) string {
	stopped, ok := errors.AsType[*stop.Stop](err)
	if !ok {
		return "Not run: Docket could not check this call: " + value.Clip(stop.FailureOf(err, spell.Term).Error.Message, mostBytes) + "\nTell the user. Do not try another way to do the same."
	}
	stopped.SpellAdvice(spell.Term)
	call, ok := stopped.Answer.(*gate.Clearance)
	if !ok {
		lines := []string{"Not run: " + stopped.Reason + "."}
		for _, option := range stopped.Options {
			lines = append(lines, fmt.Sprintf("- `%s`: %s", command(spell.Words(option.Action)...), option.About))
		}
		return strings.Join(lines, "\n")
	}
	switch {
	case len(call.Instead) > mostBytes:
		return fmt.Sprintf("Not run: %s\nNext: make the call with the arguments that `%s` gives.", stopped.Reason, command("show", call.ID, "--json"))
	case call.Instead != nil:
		return fmt.Sprintf("Not run: %s\nNext: make the call with these arguments: %s", stopped.Reason, call.Instead)
	case call.Status == stored.Approved && len(call.Reads) > 0:
		return fmt.Sprintf("Not run: %s.\n%s\nNext: make the reads named above, then this call again.", stopped.Reason, value.Clip(rules(call.Rules[len(call.Rules)-1:]), mostBytes))
	case !call.Status.Waiting() && call.Status != stored.Approved:
		return fmt.Sprintf("Not run: %s\nNext: do not make this call again as it is.", value.Clip(stopped.Reason, mostBytes))
	}
	head, next := "blocked by the policy as", "change the arguments, or tell the user why it cannot be done. If a person approves "+call.ID+", the same call goes through."
	switch {
	case stopped.Outcome == string(policy.Held):
		head = "held for a person's review as"
		next = fmt.Sprintf("tell the user that %s waits in Docket. Once it is approved, make the same call again. With a shell, `%s` waits for that.", call.ID, command("wait", call.ID))
	case slices.Contains(policy.Names(call.Rules), policy.RuleBadPolicy):
		next = "tell the user. No call goes through until the policy is mended."
	case len(call.Reads) > 0:
		next = "make the reads named above, then this call again."
	case len(call.Unjudged) > 0:
		next = "change the arguments, or tell the user why it cannot be done. No approval can let it through as it is."
	}
	return fmt.Sprintf("Not run: %s %s.\n%s\nNext: %s", head, call.ID, value.Clip(rules(call.Rules), mostBytes), next)
}

func rules(broken []policy.Broken) string {
	var lines []string
	for _, rule := range broken {
		lines = append(lines, "- "+rule.Name+": "+rule.Message)
		for _, path := range rule.Paths() {
			// The agent knows its own arguments.
			if !strings.HasPrefix(path, "args.") {
				lines = append(lines, fmt.Sprintf("  %s = %s", path, rule.Facts[path]))
			}
		}
		if rule.Tell != "" {
			lines = append(lines, "  Tell the customer: "+rule.Tell)
		}
	}
	return strings.Join(lines, "\n")
}
