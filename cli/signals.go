package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilStopped returns a context that ends when the process is asked to stop: by Ctrl-C, by
// SIGTERM, or because its terminal has closed. A second Ctrl-C or SIGTERM ends the process at once.
//
// A closing terminal sends SIGHUP, often twice, unless nohup has had the process ignore it.
// Go reports a closing Windows console as SIGTERM, and keeps the process alive while Windows allows.
func UntilStopped() context.Context {
	ctx, stop := context.WithCancel(context.Background())
	asked, hungUp := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(asked, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(hungUp, syscall.SIGHUP)
	}
	go func() {
		select {
		case <-asked:
		case <-hungUp:
			signal.Notify(hungUp, syscall.SIGPIPE) // whatever read the log has gone with the terminal
		}
		signal.Stop(asked)
		stop()
	}()
	return ctx
}
