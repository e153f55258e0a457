// Runtime plays 2D Defold projects straight from their source files.
package main

import (
	"os"

	"example.com/gameruntime/cmd/cli"
)

func main() { os.Exit(cli.Main()) }
