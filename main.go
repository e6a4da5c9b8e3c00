// Docket is the review desk between AI agents and the files they edit.
package main

import (
	"os"

	"docket/cli"
)

func main() { os.Exit(cli.Main()) }
