// Package cli is Grilla's command line, and the one place where its parts are wired together.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/grilla/grilla/internal/locale"
)

// Exit statuses.
const (
	statusOK          = 0
	statusRefused     = 1
	statusWrongCall   = 2
	statusInterrupted = 130
)

type commands struct {
	Version kong.VersionFlag `help:"help.version"`

	Serve       serveCommand       `cmd:"" default:"withargs" help:"help.serve"`
	Nonogram    nonogramCommands   `cmd:"" help:"help.nonogram"`
	Robots      robotsCommands     `cmd:"" help:"help.robots"`
	Retroscreen retroscreenCommand `cmd:"" help:"help.retroscreen"`
	Mark        markCommands       `cmd:"" help:"mark.help"`
	Backup      backupCommand      `cmd:"" help:"help.backup"`
	Copy        copyCommand        `cmd:"" help:"help.copy"`
}

// Run runs the command that args name, args[0] being the program, and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	t := &terminal{
		in: stdin, out: stdout, err: stderr,
		lang: locale.Match(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))),
	}
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("grilla"),
		kong.Description("help.grilla"),
		kong.Help(t.help),
		kong.Vars{"version": version()},
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoAppSummary: true}),
		decimal(reflect.Int), decimal(reflect.Uint32), decimal(reflect.Uint64),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	call, err := parser.Parse(arguments(args))
	switch {
	case answered:
		return statusOK
	case err != nil:
		t.notice(t.lang.T("cli.wrong_call", "Error", withoutPasswords(t.lang.Explain(err))))
		return statusWrongCall
	}

	switch err := runCommand(call, t); {
	case err == nil:
		return statusOK
	case errors.Is(err, errReported):
		return statusRefused
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	default:
		t.notice(withoutPasswords(t.lang.Explain(err)))
		return statusRefused
	}
}

// arguments drops the program's name, unless that name is the retroscreen command's.
func arguments(args []string) []string {
	if name := strings.TrimSuffix(filepath.Base(args[0]), ".exe"); name == "retroscreen" {
		return append([]string{name}, args[1:]...)
	}
	return args[1:]
}

// seedOf returns the flag --seed, or else draws one that is short enough to copy from a projector.
func seedOf(flag *uint64) uint64 {
	if flag != nil {
		return *flag
	}
	return rand.Uint64N(1_000_000)
}
