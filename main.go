// Grilla serves three grid games, and runs their tools from the command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/grilla/grilla/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(cli.Run(ctx, os.Args, os.Stdin, os.Stdout, os.Stderr))
}
