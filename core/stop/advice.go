package stop

import (
	"errors"
	"fmt"
)

// Advice is the end of a message that names actions or arguments, which each front end
// has its own words for. The message is whole without it.
type Advice struct {
	format string
	terms  []Term
}

// A Term is an Action or an Argument.
type Term interface{ term() }

// An Argument is one of an action's, by the name that it has in JSON.
type Argument string

func (Action) term()   {}
func (Argument) term() {}

// Advise returns advice with a %s for each term. It starts with the punctuation that joins it to its message.
func Advise(format string, terms ...Term) Advice { return Advice{format, terms} }

// Spell words the advice. It is empty if spell gives "" for any term, since the caller could not follow it.
func (a Advice) Spell(spell func(Term) string) string {
	words := make([]any, len(a.terms))
	for i, term := range a.terms {
		if words[i] = spell(term); words[i] == "" {
			return ""
		}
	}
	return fmt.Sprintf(a.format, words...)
}

type advisedError struct {
	error
	advice Advice
}

func (e *advisedError) Unwrap() error { return e.error }

// WithAdvice adds advice to an error. It is no part of the error's own text.
func WithAdvice(err error, format string, terms ...Term) error {
	return &advisedError{err, Advise(format, terms...)}
}

// AdviceOf returns the advice that an error has, if any.
func AdviceOf(err error) Advice {
	if advised, ok := errors.AsType[*advisedError](err); ok {
		return advised.advice
	}
	return Advice{}
}
