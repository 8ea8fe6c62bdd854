//go:build unix

package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// sitting is a person at `retroscreen 6 1` in a pseudo-terminal.
type sitting struct {
	t         *testing.T
	keyboard  *os.File
	tty       *os.File
	cooked    *term.State
	display   chan []byte
	unread    []byte
	status    chan int
	terminate context.CancelFunc
}

func sitDown(t *testing.T) *sitting {
	t.Helper()
	t.Setenv("LC_ALL", "C")
	t.Setenv("TERM", "xterm")
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = tty.Close(), keyboard.Close() })
	s := &sitting{t: t, keyboard: keyboard, tty: tty, display: make(chan []byte, 1000), status: make(chan int, 1)}
	if s.cooked, err = term.GetState(int(tty.Fd())); err != nil {
		t.Fatal(err)
	}
	ctx, terminate := context.WithCancel(t.Context())
	t.Cleanup(terminate)
	s.terminate = terminate
	go func() { _, _ = io.Copy(onWrite(func(text []byte) { s.display <- bytes.Clone(text) }), keyboard) }()
	go func() { s.status <- Run(ctx, []string{"retroscreen", "6", "1"}, tty, tty, tty) }()
	s.press("", "------\r\n\r\n> ")
	return s
}

// press types keys, and waits for want to be shown.
func (s *sitting) press(keys, want string) {
	s.t.Helper()
	if _, err := s.keyboard.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
	for {
		if _, rest, found := bytes.Cut(s.unread, []byte(want)); found {
			s.unread = rest
			return
		}
		select {
		case text := <-s.display:
			s.unread = append(s.unread, text...)
		case <-time.After(20 * time.Second):
			s.t.Fatalf("after %q, %q is not in %q", keys, want, s.unread)
		}
	}
}

func TestRetroscreenEditsLinesInATerminal(t *testing.T) {
	s := sitDown(t)
	s.press("", "Type “exit” to leave.")
	s.press("ne", "new SYMBOL X Y WIDTH HEIGHT · Draws")
	s.press("\t\t0 0 2 1\r", "\r\n\r\nxx----\r\n\r\n> ")
	s.press("l", "line label lower list")
	s.press("\x7fm\t\t1 0\r", "-xx---\r\n")
	s.press("\r\x1b[A\r", "--xx--\r\n")
	s.press("\x1bOA\x1b[D\x1b[D\x7f2\r", "----xx\r\n")
	s.press("\x1a\xff\xffmvoe\r", "----xx\r\n\r\nThere is no command “mvoe”. Did you mean move?\r\n> ")
	s.press(pasteStart+"new a 0 0 1 1\rdelete q\r"+pasteEnd, "----xx\r\n\r\nThe script was not run. Line 2")
	s.press(pasteStart+"new a 0 0 1 1\rcopy a b 1 0\r"+pasteEnd, "ab--xx\r\n")
	s.press(pasteStart+"un"+pasteEnd+"do\r", "----xx\r\n")
	s.press(pasteStart+"+-+\r+-+\r"+pasteEnd, "Press Enter to add it")
	s.press("\r", "----xx\r\n------\r\n---+-+\r\n---+-+\r\n")
}

func TestRetroscreenLeavesTheTerminalAsItWas(t *testing.T) {
	for keys, want := range map[string]int{"\x04": 0, "new a\x03": 0, "nonsense\rexit\r": 0, "": statusInterrupted} {
		s := sitDown(t)
		if keys == "" {
			s.terminate()
		}
		s.press(keys, "\x1b[?2004l")
		status := <-s.status
		if now, err := term.GetState(int(s.tty.Fd())); status != want || err != nil || !reflect.DeepEqual(now, s.cooked) {
			t.Errorf("%q: status %d, settings %v, %v", keys, status, now, err)
		}
	}
}
