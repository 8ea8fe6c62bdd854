package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/locale"
	"github.com/grilla/grilla/internal/plaintext"
)

const (
	escape     = '\x1b'
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	// probe is a key that no keyboard has. term.Terminal shows its line only to
	// the callback for keys that it does not know, so one follows every real key.
	probe = '\uE000'
)

// lineEditor is term.Terminal's editing and history, with completion, a hint
// after the line, and pasted scripts. It sits between the Terminal and the
// keyboard, and hands over one key at a time.
type lineEditor struct {
	tty      *os.File
	cooked   *term.State
	keyboard *bufio.Reader
	display  io.Writer
	editor   *term.Terminal
	lang     locale.Language
	drawing  *retroscreen.Drawing

	pending bytes.Buffer // keys that the Terminal has yet to read
	width   int          // of the display
	line    string
	cursor  int    // in bytes
	tabbed  bool   // the last key was Tab
	script  string // pasted lines that end the line being read
}

// openLineEditor takes over the terminal until close, and reroutes t's output to suit its raw mode.
func openLineEditor(t *terminal, tty *os.File, drawing *retroscreen.Drawing) (*lineEditor, error) {
	cooked, err := term.MakeRaw(int(tty.Fd()))
	if err != nil {
		return nil, fmt.Errorf("setting up the terminal: %w", err)
	}
	e := &lineEditor{tty: tty, cooked: cooked, keyboard: bufio.NewReader(t.in), display: t.out, lang: t.lang, drawing: drawing, width: 80}
	e.editor = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{e, t.out}, promptText)
	e.editor.AutoCompleteCallback = e.onKey
	e.editor.History = typedLines{e.editor.History}
	e.editor.SetBracketedPasteMode(true)
	e.fit()
	if t.out = e.editor; interactive(t.err) {
		t.err = e.editor
	}
	return e, nil
}

// typedLines is a history without blank lines or a line twice in a row.
type typedLines struct{ term.History }

func (h typedLines) Add(line string) {
	if strings.TrimSpace(line) != "" && (h.Len() == 0 || h.At(0) != line) {
		h.History.Add(line)
	}
}

func (e *lineEditor) close() error {
	e.editor.SetBracketedPasteMode(false)
	return term.Restore(int(e.tty.Fd()), e.cooked)
}

// readLine returns io.EOF for Ctrl-C, and for Ctrl-D on an empty line.
func (e *lineEditor) readLine() (string, error) {
	e.line, e.cursor, e.script = "", 0, ""
	line, err := e.editor.ReadLine()
	if err != nil {
		_, _ = io.WriteString(e.display, "\r\n") // only so that the shell's prompt starts a line
		return "", err
	}
	if e.script != "" {
		_, err = fmt.Fprintln(e.editor, printable(e.script))
	}
	return line + e.script, err
}

func (e *lineEditor) onKey(line string, cursor int, key rune) (string, int, bool) {
	switch key {
	case probe:
		e.line, e.cursor = line, cursor
		return line, cursor, true
	case '\t':
		completed := e.drawing.Screen().Complete(line[:cursor]).Line
		return completed + line[cursor:], len(completed), true
	}
	return "", 0, false
}

// Read is called when the Terminal has drawn all that it was given. The hint is on view only while it waits.
func (e *lineEditor) Read(p []byte) (int, error) {
	if e.pending.Len() == 0 {
		hint := e.hint()
		if hint != "" {
			e.afterLine("\x1b[2m" + hint + "\x1b[0m")
		}
		keys, err := e.readKeys()
		if hint != "" {
			e.afterLine("\x1b[K")
		}
		if err != nil {
			return 0, err
		}
		e.fit()
		e.tabbed = keys == "\t"
		// The Terminal stalls on what is not UTF-8.
		e.pending.WriteString(strings.ReplaceAll(keys, string(utf8.RuneError), "") + string(probe))
	}
	return e.pending.Read(p)
}

// fit follows the width of the window.
func (e *lineEditor) fit() {
	if width, height := screenSize(e.display); width > 0 {
		e.width = width
		_ = e.editor.SetSize(width, height) // a display that fails will fail the next write too
	}
}

// hint returns the usage or the choices, cut to fit beside the line.
func (e *lineEditor) hint() string {
	completion := e.drawing.Screen().Complete(e.line[:e.cursor])
	var hint string
	switch {
	case strings.TrimSpace(e.line) == "" && !e.tabbed:
		if e.drawing.Steps() == 0 {
			hint = e.lang.T("retroscreen.first_prompt")
		}
	case completion.Command == "" || e.tabbed && len(completion.Choices) > 1:
		hint = strings.Join(completion.Choices, " ")
	default:
		hint = e.lang.Tell(completion.Command.Usage()) + " · " + e.lang.Tell(completion.Command.About())
	}
	const gap = "    "
	room := e.width - 1 - len(promptText+e.line+gap)
	if hint == "" || room <= 0 {
		return ""
	}
	return gap + plaintext.Shorten(hint, room-1)
}

// afterLine writes at the end of a line that does not wrap, and puts the cursor back.
func (e *lineEditor) afterLine(text string) {
	column := len(promptText) + utf8.RuneCountInString(e.line) + 1
	_, _ = fmt.Fprintf(e.display, "\x1b7\x1b[%dG%s\x1b8", column, text) // a hint is not worth stopping for
}

// readKeys returns one key, with its whole escape sequence, or what a paste amounts to.
func (e *lineEditor) readKeys() (string, error) {
	var typed []rune
	for {
		r, _, err := e.keyboard.ReadRune()
		if err != nil {
			return "", err
		}
		typed = append(typed, r)
		switch key := string(typed); {
		case key == pasteStart:
			return e.readPaste()
		case r < ' ' && r != escape:
			return string(r), nil
		case key[0] != escape:
			return key, nil
		case len(typed) == 2 && r != '[' && r != 'O':
			return string(r), nil // Escape alone does nothing
		case len(typed) > 2 && (r < '0' || r > '?'):
			return strings.Replace(key, "\x1bO", "\x1b[", 1), nil // the arrows have two spellings
		}
	}
}

// readPaste types a single line. Several lines are a script, which enters the line at once.
func (e *lineEditor) readPaste() (string, error) {
	var pasted []byte
	for !bytes.HasSuffix(pasted, []byte(pasteEnd)) {
		b, err := e.keyboard.ReadByte()
		if err != nil {
			return "", err
		}
		pasted = append(pasted, b)
	}
	text := strings.NewReplacer(pasteEnd, "", "\r\n", "\n", "\r", "\n").Replace(string(pasted))
	if text = strings.TrimRight(text, "\n"); !strings.Contains(text, "\n") {
		return printable(strings.ReplaceAll(text, "\t", " ")), nil
	}
	e.script = text
	return "\r", nil
}
