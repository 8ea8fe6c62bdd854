// Grilla serves three grid games, and runs their tools from the command line.
package main

import (
	"os"

	"github.com/grilla/grilla/cli"
)

func main() {
	os.Exit(cli.Run(cli.UntilStopped(), os.Args, os.Stdin, os.Stdout, os.Stderr))
}
