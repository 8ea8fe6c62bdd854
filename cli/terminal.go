package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/locale"
)

// maxFileBytes bounds a file that a command reads whole.
const maxFileBytes = 64 << 20

// errReported ends a command with status 1 once it has told its own refusals.
var errReported = errors.New("refusals were reported")

// terminal is a command's surroundings. Results go to out; everything else goes to err.
type terminal struct {
	in       io.Reader
	out, err io.Writer
	lang     locale.Language
}

// notice writes a line to standard error. The text may quote a file, so it goes through printable.
func (t *terminal) notice(text string) {
	_, _ = fmt.Fprintln(t.err, printable(text)) // nowhere is left to report a failure
}

// read returns the contents of a file, or of standard input for "-".
func (t *terminal) read(name string) ([]byte, error) {
	in := t.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, unreadable(name, err)
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case len(data) > maxFileBytes:
		return nil, domain.Refuse("cli.file_too_large", "File", name, "Max", maxFileBytes>>20)
	}
	return data, nil
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return domain.Refuse("cli.no_such_file", "File", name)
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return domain.Refuse("cli.unreadable", "File", name, "Error", err)
}

// printable replaces the control characters through which a file's text could drive the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// interactive reports whether a stream is a person's terminal.
func interactive[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes reports whether a stream is a terminal that obeys escape sequences, having asked it to where that is needed.
func takesEscapes(stream io.Writer) bool {
	return interactive(stream) && os.Getenv("TERM") != "dumb" && enableEscapes(stream.(*os.File))
}

// screenSize returns a terminal's columns and rows, or zeros for any other stream.
// It takes an output, because on Windows the keyboard's handle has no size.
func screenSize(stream io.Writer) (width, height int) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, 0
	}
	width, height, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0, 0
	}
	return cmp.Or(width, 80), cmp.Or(height, 24)
}
