package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes turns on what a console needs to obey escape sequences: term.MakeRaw sets up its input alone.
func enableEscapes(screen *os.File) bool {
	console := windows.Handle(screen.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
