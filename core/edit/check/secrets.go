package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"docket/core/item"
	"docket/core/place"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/shape/grid"
)

// secretPattern has only forms that their makers publish, so that it seldom cries wolf.
var secretPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?P<private_key>-----BEGIN (?:[A-Z]+ )*PRIVATE KEY)` +
		`|\b(?:(?P<AWS_key>(?:AKIA|ASIA)[A-Z2-7]{16}\b)` +
		`|(?P<GitHub_token>gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60,})` +
		`|(?P<GitLab_token>glpat-[\w-]{20})` +
		`|(?P<Slack_token>xox[abprs]-\d[\w-]{20,})` +
		`|(?P<Stripe_key>[rs]k_live_[A-Za-z0-9]{20,})` +
		`|(?P<Google_key>AIza[\w-]{35})` +
		`|(?P<API_key>sk-(?:ant|proj)-[\w-]{30,}|sk-[A-Za-z0-9]{40,}))`)
})

// secretsIn visits each secret in a file, with its kind and its place.
func secretsIn(file *parsers.File, visit func(secret, kind, locator string)) {
	const shortest = 20
	signs := []string{"PRIVATE KEY", "AKIA", "ASIA", "gh", "github_", "glpat-", "xox", "k_live_", "AIza", "sk-"}
	hasSign := func(text string) bool {
		return len(text) >= shortest && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
	}
	if file != nil && file.HasCells() && !file.Doc.(*grid.Book).MayHold(hasSign) {
		return
	}
	eachRecord(file, func(r doc.Record) {
		text := r.Text + r.Formula
		if !hasSign(text) {
			return
		}
		for _, match := range secretPattern().FindAllStringSubmatch(text, -1) {
			group := 1 + slices.IndexFunc(match[1:], func(s string) bool { return s != "" })
			if !strings.HasSuffix(match[group], "EXAMPLE") {
				visit(match[group], strings.ReplaceAll(secretPattern().SubexpNames()[group], "_", " "), r.Locator)
			}
		}
	})
}

// newSecrets names a secret's place and kind, and never the secret.
func newSecrets(f item.FileDiff) (found []string) {
	had := sync.OnceValue(func() map[string]int {
		counts := map[string]int{}
		secretsIn(f.Diff.Before, func(secret, _, _ string) { counts[secret]++ })
		return counts
	})
	secretsIn(f.Diff.After, func(secret, kind, locator string) {
		if had()[secret]--; had()[secret] < 0 {
			found = append(found, fmt.Sprintf("%s looks like a secret (%s)", place.Name(f.Path, locator), kind))
		}
	})
	return found
}
