// Package celtest holds Docket's evaluator to cel-go's own interpreter, on random rules and calls.
// It has only tests, so the interpreter is no part of the program.
package celtest
