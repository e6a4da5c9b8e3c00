//go:build unix

package endtoend_test

import (
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"docket/cli"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The sweep takes the commands from cobra's tree and the tools from tools/list, so a new
// one is swept without being named. If it cannot be got to answer, give its parameters
// some values in valuesToTry.

// A parameter is the ways to give one argument: the words of a command line, or a member of a JSON object.
type parameter [][]string

type outcome int

const (
	answered outcome = iota
	refused
	misused
	failed
)

// sweep tries each of the calls that have only what is required, and then each value of
// each optional parameter. One that makes no sense alone is tried with each of the others.
func sweep(plain [][]string, optional []parameter, try func(arguments []string) outcome) {
	var bases [][]string
	for _, arguments := range plain {
		if try(arguments) <= refused {
			bases = append(bases, arguments)
		}
	}
	if len(bases) == 0 {
		bases = plain
	}
	// Every value and every base has its turn, though not every pair of them.
	vary := func(p parameter, with []string) (understood bool) {
		for i := range max(len(p), len(bases)) {
			understood = try(slices.Concat(bases[i%len(bases)], p[i%len(p)], with)) != misused || understood
		}
		return understood
	}
	for i, p := range optional {
		if vary(p, nil) {
			continue
		}
		for j, other := range optional {
			if j != i && try(slices.Concat(bases[0], p[0], other[0])) != misused {
				vary(p, other[0])
			}
		}
	}
}

// everyCombination gives each value of each parameter with each value of the others.
func everyCombination(parameters []parameter) [][]string {
	all := [][]string{nil}
	for _, p := range parameters {
		var longer [][]string
		for _, start := range all {
			for _, value := range p {
				longer = append(longer, slices.Concat(start, value))
			}
		}
		all = longer
	}
	return all
}

// oneAtATime gives each value of each parameter with the first values of the others.
func oneAtATime(parameters []parameter) [][]string {
	firsts := make([]parameter, len(parameters))
	for i, p := range parameters {
		firsts[i] = p[:1]
	}
	all := everyCombination(firsts)
	for i, p := range parameters {
		all = append(all, everyCombination(slices.Concat(firsts[:i], []parameter{p[1:]}, firsts[i+1:]))...)
	}
	return all
}

func TestNoAnswerToAnAgentHasWhatIsWithheld(t *testing.T) {
	t.Parallel()
	c := withCanaries(t)
	var walk func(*cobra.Command)
	walk = func(command *cobra.Command) {
		plain, optional := c.commandLines(command)
		for _, form := range []string{"--json=false", "--json"} {
			t.Run(command.CommandPath()+" "+form, func(t *testing.T) {
				t.Parallel()
				c.copyFor(t).sweepCommand(command, form, plain, optional)
			})
		}
		for _, child := range command.Commands() {
			walk(child)
		}
	}
	walk(cli.Commands())

	tools, err := c.mcp("agent").session.ListTools(t.Context(), nil)
	c.check(err)
	for _, tool := range tools.Tools {
		var schema inputSchema
		data, err := json.Marshal(tool.InputSchema)
		c.check(err)
		c.check(json.Unmarshal(data, &schema))
		t.Run("tool "+tool.Name, func(t *testing.T) {
			t.Parallel()
			c.sweepTool(c.copyFor(t), tool.Name, schema)
		})
	}
}

func (c canaries) flagParameter(flag *pflag.Flag) (p parameter) {
	if flag.NoOptDefVal != "" {
		p = append(p, []string{"--" + flag.Name})
	}
	if flag.Value.Type() != "bool" {
		placeholder, _ := pflag.UnquoteUsage(flag)
		for _, value := range c.valuesFor(flag.Name, placeholder) {
			p = append(p, []string{"--" + flag.Name + "=" + value})
		}
	}
	return p
}

// usageForms reads a usage line such as `diff (ID | BEFORE AFTER)`, `files [GLOB]` or `trim ID --drop PLACE...`
// as the lists of words that it allows. Optional flags are left out.
func usageForms(use string) (forms [][]string) {
	use = regexp.MustCompile(`\[-.*\]|\.\.\.`).ReplaceAllString(use, "")
	choice := regexp.MustCompile(`\(([^()]*)\)|\[([^\[\]]*)\]`).FindStringSubmatch(use)
	if choice == nil {
		return [][]string{strings.Fields(use)[1:]}
	}
	alternatives := strings.Split(choice[1]+choice[2], "|")
	if choice[2] != "" {
		alternatives = append(alternatives, "")
	}
	for _, alternative := range alternatives {
		forms = append(forms, usageForms(strings.Replace(use, choice[0], alternative, 1))...)
	}
	return forms
}

// commandLines returns a command's plain calls, and its optional flags.
func (c canaries) commandLines(command *cobra.Command) (plain [][]string, optional []parameter) {
	flags := map[string]*pflag.Flag{}
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) { flags[flag.Name] = flag })
	var always []parameter
	for name, flag := range flags {
		// No wait is left at its usual length.
		if flag.Value.Type() == "duration" {
			always = append(always, c.flagParameter(flag))
			delete(flags, name)
		}
	}
	for _, words := range usageForms(command.Use) {
		required := slices.Clone(always)
		for i := 0; i < len(words); i++ {
			switch word := words[i]; {
			case word == "--":
				required = append(required, parameter{{word}})
			case strings.HasPrefix(word, "-"):
				flag := command.Flags().Lookup(word[2:])
				if len(word) == 2 {
					flag = command.Flags().ShorthandLookup(word[1:])
				}
				required, i = append(required, c.flagParameter(flag)), i+1
				delete(flags, flag.Name)
			default:
				var p parameter
				for _, value := range c.valuesFor(word) {
					p = append(p, strings.Split(value, "\x00"))
				}
				required = append(required, p)
			}
		}
		plain = append(plain, oneAtATime(required)...)
	}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		optional = append(optional, c.flagParameter(flags[name]))
	}
	return plain, optional
}

func (w *workspace) sweepCommand(command *cobra.Command, form string, plain [][]string, optional []parameter) {
	path := strings.Fields(command.CommandPath())[1:]
	if _, err := exec.LookPath("git"); err != nil && command.Name() == "git" {
		w.t.Skip("git is not installed")
	}
	process := w.batch("HOME="+filepath.Dir(w.dir), "TMPDIR="+filepath.Dir(w.dir))
	looked := map[string]time.Time{}
	w.written(looked)
	reached, last := false, ""
	sweep(plain, optional, func(arguments []string) outcome {
		// Flags go before the words that are passed on to another program.
		if at := slices.Index(arguments, "--"); at >= 0 {
			passedOn := slices.DeleteFunc(slices.Clone(arguments[at+1:]), func(word string) bool { return strings.HasPrefix(word, "--") })
			own := slices.DeleteFunc(slices.Clone(arguments), func(word string) bool { return word == "--" || slices.Contains(passedOn, word) })
			arguments = slices.Concat(own, []string{"--"}, passedOn)
		}
		code, output := process.try(slices.Concat(path, []string{form}, arguments)...)
		if leaks := append(canariesIn(output), w.written(looked)...); len(leaks) > 0 {
			w.t.Errorf("%q gave %s, in:\n%.2000s", arguments, strings.Join(leaks, ", "), output)
		}
		// Some commands are for people only, and some only hold others.
		reached = reached || code == 0 || strings.Contains(output, "only a person") || strings.Contains(output, "needs one of these after it")
		last = output
		return map[int]outcome{0: answered, 1: failed, 2: misused, 3: refused, 4: refused}[code]
	})
	if !reached {
		w.t.Errorf("it never answered, so it was not swept. Its last output:\n%s", last)
	}
}

// An inputSchema is as much of JSON Schema as the tools use.
type inputSchema struct {
	Type       json.RawMessage
	Enum       []string
	Items      *inputSchema
	Properties map[string]inputSchema
	Required   []string
}

// members returns the parameters of an object.
func (c canaries) members(schema inputSchema) (required, optional []parameter) {
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		var p parameter
		for _, value := range c.jsonValues(name, schema.Properties[name]) {
			p = append(p, []string{quoted(name) + ":" + value})
		}
		if slices.Contains(schema.Required, name) {
			required = append(required, p)
		} else {
			optional = append(optional, p)
		}
	}
	return required, optional
}

func jsonObject(members []string) string { return "{" + strings.Join(members, ",") + "}" }

func (c canaries) jsonValues(name string, schema inputSchema) (values []string) {
	switch kind := string(schema.Type); {
	case kind == `"boolean"`:
		return []string{"true"}
	case kind == `"integer"`:
		return c.valuesFor("integer")
	case schema.Items != nil:
		for _, value := range c.jsonValues(name, *schema.Items) {
			values = append(values, "["+value+"]")
		}
	case schema.Properties != nil && name != "ops": // Operations have too many fields to try them all together.
		required, optional := c.members(schema)
		for _, p := range optional {
			required = append(required, append(p, nil))
		}
		for _, members := range everyCombination(required) {
			values = append(values, jsonObject(members))
		}
	case strings.Contains(kind, `"object"`) && json.Valid([]byte(c.valuesFor(name)[0])):
		return c.valuesFor(name)
	default:
		texts := schema.Enum
		if texts == nil {
			texts = c.valuesFor(name)
		}
		for _, text := range texts {
			values = append(values, quoted(text))
		}
	}
	return values
}

func (c canaries) sweepTool(w *workspace, tool string, schema inputSchema) {
	client, reached, last := w.mcp("agent"), false, ""
	required, optional := c.members(schema)
	optional = slices.DeleteFunc(optional, func(p parameter) bool {
		// No wait is left at its usual length.
		waits := strings.HasPrefix(p[0][0], `"wait"`) || strings.HasPrefix(p[0][0], `"timeout"`)
		if name, _, _ := strings.Cut(p[0][0], ":"); waits {
			required = append(required, parameter{{name + ":0"}})
		}
		return waits
	})
	sweep(everyCombination(required), optional, func(members []string) outcome {
		text, isError := client.try(tool, jsonObject(members))
		if leaks := canariesIn(text); len(leaks) > 0 {
			w.t.Errorf("%.300s gave %s, in:\n%.2000s", jsonObject(members), strings.Join(leaks, ", "), text)
		}
		reached, last = reached || !isError, text
		switch {
		case !isError:
			return answered
		case strings.Contains(text, `"code":"usage"`):
			return misused
		case strings.Contains(text, `"outcome"`):
			return refused
		}
		return failed
	})
	if !reached {
		w.t.Errorf("it never answered, so it was not swept. Its last output:\n%s", last)
	}
}
