package order

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/align/pairing"
	"docket/parsers/ops"
)

// editOf pairs the letters of two words.
func editOf(base, edited string) Edit {
	targets := make([]int, len(base))
	for i := range base {
		targets[i] = strings.IndexByte(edited, base[i])
	}
	return pairing.Of(targets, len(edited))
}

// merged carries out a plan on a List, and checks the positions that the plan gives.
func merged(t *testing.T, base, ours, theirs string, keep func(Change) bool) string {
	t.Helper()
	mine := editOf(base, ours)
	kept := slices.DeleteFunc(Changes(mine), func(c Change) bool { return keep != nil && !keep(c) })
	plan := Merge(mine, editOf(base, theirs), kept, func(i, j int) bool { return ours[i] == theirs[j] })
	if len(plan.Clashes) > 0 {
		return "clash at " + base[plan.Clashes[0].Base:][:1]
	}
	list := NewList[byte](len(theirs))
	for _, a := range plan.Actions {
		switch a.Kind {
		case ops.Insert:
			list.Replace(a.At, a.At, []byte(ours[a.Ours:a.Ours+a.N])...)
		case ops.Delete:
			list.Replace(a.At, a.At+a.N)
		default:
			list.Move(a.At, a.At+a.N, a.To)
		}
	}
	var out []byte
	for _, r := range list.Each(0, list.Len()) {
		if out = append(out, r.Item); r.From != None {
			out[len(out)-1] = theirs[r.From]
		}
	}
	for word, positions := range map[*string][]int{&ours: plan.Ours, &theirs: plan.Theirs} {
		for i, at := range positions {
			if plan.Len != len(out) || at != None && out[at] != (*word)[i] {
				t.Fatalf("%s, %s and %s give %s, but the plan is %+v", base, ours, theirs, out, plan)
			}
		}
	}
	return string(out)
}

func TestMerge(t *testing.T) {
	for _, c := range [][3]string{
		{"aXbcd", "abcYd", "aXbcYd"}, {"aXbcd", "aYbcd", "aYXbcd"}, {"aXbcd", "aXYbcd", "aXYbcd"}, {"aWXbcd", "aXbcd", "aWXbcd"},
		{"aXbcd", "acd", "aXcd"}, {"acd", "acd", "acd"}, {"dabc", "abXcd", "dabXc"}, {"dabc", "dabc", "dabc"}, {"abcXd", "dabc", "dabcX"},
		{"dabc", "abc", "clash at d"}, {"abc", "dabc", "clash at d"}, {"dabc", "adbc", "clash at d"}, {"", "abcdY", "Y"},
	} {
		if got := merged(t, "abcd", c[0], c[1], nil); got != c[2] {
			t.Errorf("%s onto %s gives %s, not %s", c[0], c[1], got, c[2])
		}
	}
	if got := merged(t, "abcd", "dXac", "abcd", func(c Change) bool { return c.Kind == ops.Insert }); got != "Xabcd" {
		t.Errorf("the insertion alone gives %s", got)
	}
}

func TestAnyEditCarriedOntoItsBaseIsItself(t *testing.T) {
	const base = "abcdefghij"
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 1))
		edit := func(letters string) string {
			word := []byte(base)
			for _, letter := range []byte(letters[:random.IntN(len(letters))]) {
				if i := random.IntN(len(word)); random.IntN(3) > 0 {
					letter = word[i]
					word = slices.Delete(word, i, i+1)
				}
				if random.IntN(3) > 0 {
					word = slices.Insert(word, random.IntN(len(word)+1), letter)
				}
			}
			return string(word)
		}
		ours, theirs := edit("ABCDEFGH"), edit("STUV")
		if got := merged(t, base, ours, base, nil); got != ours {
			t.Fatalf("%s gives %s", ours, got)
		} else if got := merged(t, base, ours, ours, nil); got != ours {
			t.Fatalf("%s onto itself gives %s", ours, got)
		}
		got := merged(t, base, ours, theirs, nil)
		for _, letter := range ours + theirs {
			if wanted := letter < 'a' || strings.ContainsRune(ours, letter) && strings.ContainsRune(theirs, letter); !strings.HasPrefix(got, "clash") && wanted != (strings.Count(got, string(letter)) == 1) {
				t.Fatalf("%s onto %s gives %s", ours, theirs, got)
			}
		}
	}
}
