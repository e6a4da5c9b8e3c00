// Package policies holds the example policies that are built into the program.
package policies

import _ "embed" // For the two files below.

// Starter is the commented policy that `docket gate init` writes.
//
//go:embed starter.toml
var Starter string

// Training is the policy of the demo.
//
//go:embed training.toml
var Training string
