package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/plaintext"
)

const promptText = "> "

type retroscreenCommand struct {
	Width  int     `arg:"" help:"help.screen_width"`
	Height int     `arg:"" help:"help.screen_height"`
	To     *string `enum:"txt,script,svg,png" placeholder:"FORMAT" help:"help.screen_to"`
}

// Validate makes a size that no screen can have a wrong call.
func (c *retroscreenCommand) Validate(call *kong.Context) error {
	if !slices.ContainsFunc(call.Path, func(p *kong.Path) bool { return p.Positional != nil && p.Positional.Name == "height" }) {
		return nil // the parser is about to name the missing argument
	}
	_, err := retroscreen.New(c.Width, c.Height)
	return err
}

func (c *retroscreenCommand) Run(ctx context.Context, t *terminal) error {
	drawing, err := retroscreen.New(c.Width, c.Height)
	if err != nil {
		return err
	}
	console := &console{terminal: *t, drawing: drawing, piped: !interactive(t.in)}
	console.in = interruptible{ctx, t.in}
	switch {
	case c.To != nil:
		return console.export(*c.To)
	case console.piped || !takesEscapes(t.out):
		return console.run(ctx, console.plainLines())
	}
	editor, err := openLineEditor(&console.terminal, t.in.(*os.File), drawing)
	if err != nil {
		return err
	}
	return errors.Join(console.run(ctx, editor.readLine), editor.close())
}

// console is RetroScreen in the terminal.
type console struct {
	terminal
	drawing *retroscreen.Drawing
	piped   bool
}

// run shows the screen after each line that readLine prompts for and returns.
func (c *console) run(ctx context.Context, readLine func() (string, error)) error {
	var status error
	if err := c.print(c.drawing.Screen().String(), "\n"); err != nil {
		return err
	}
	for number := 1; ctx.Err() == nil; number++ {
		line, err := readLine()
		if errors.Is(err, io.EOF) {
			return status
		} else if err != nil {
			return err
		}
		outcome, err := c.drawing.Play(line)
		if outcome.Exit {
			return status
		}
		if reason, refused := domain.Reason(err); refused {
			outcome.Notices = []domain.Message{reason}
			if c.piped {
				status = errReported
			}
		}
		if err := c.print("\n", c.drawing.Screen().String(), "\n", c.answer(outcome)); err != nil {
			return err
		}
		c.tell(number, append(outcome.Notices, c.sizeNotices(line)...))
	}
	return ctx.Err()
}

func (c *console) print(texts ...string) error {
	_, err := io.WriteString(c.out, strings.Join(texts, ""))
	return err
}

// tell writes the notices about a line. Piped input is not on view, so they name it.
func (c *console) tell(line int, notices []domain.Message) {
	for _, notice := range notices {
		if c.piped {
			notice = domain.Say("retroscreen.on_line", "Line", line, "Cause", notice)
		}
		c.notice(c.lang.Tell(notice))
	}
}

// sizeNotices warns of a script that would look different, or lose figures, on this screen.
func (c *console) sizeNotices(script string) []domain.Message {
	screen := c.drawing.Screen()
	if width, height, ok := retroscreen.ScriptSize(script); ok && (width != screen.Width() || height != screen.Height()) {
		return []domain.Message{domain.Say("retroscreen.other_size", "Width", width, "Height", height)}
	}
	return nil
}

// answer returns the table that help or list asked for, with a blank line after it.
func (c *console) answer(outcome retroscreen.Outcome) string {
	var rows []string
	for _, command := range outcome.Help {
		rows = append(rows, c.lang.Tell(command.Usage())+"\t"+c.lang.Tell(command.About()))
	}
	for _, figure := range outcome.List {
		rows = append(rows, c.lang.Tell(figure))
	}
	if rows == nil {
		return ""
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "\n")+"\n\n") // a Builder takes every write
	_ = table.Flush()
	return text.String()
}

// plainLines prompts and reads without line editing.
func (c *console) plainLines() func() (string, error) {
	in := bufio.NewReader(c.in)
	if c.piped {
		in.Reset(plaintext.NewReader(c.in))
	}
	return func() (string, error) {
		if err := c.print(promptText); err != nil {
			return "", err
		}
		line, err := boundedLine(in)
		if err != nil && interactive(c.out) {
			_ = c.print("\n") // only so that the shell's prompt starts a line
		}
		return line, err
	}
}

// boundedLine reads a whole line, but keeps no more of it than is needed to have it refused.
func boundedLine(in *bufio.Reader) (string, error) {
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= retroscreen.MaxScriptBytes {
			line = append(line, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case errors.Is(err, io.EOF) && len(line) > 0:
			return string(line), nil
		default:
			return string(line), err
		}
	}
}

func (c *console) export(format string) error {
	file, err := c.read("-")
	if err != nil {
		return err
	}
	script := retroscreen.DecodeScript(file)
	outcome, err := c.drawing.Play(script)
	if strings.TrimSpace(script) == "" {
		err = domain.Refuse("retroscreen.empty_script")
	}
	for _, notice := range append(c.sizeNotices(script), outcome.Notices...) {
		c.notice(c.lang.Tell(notice))
	}
	if err != nil {
		return err
	}
	if file, err = c.drawing.Export(format); err != nil {
		return err
	}
	_, err = c.out.Write(file)
	return err
}

// interruptible is a reader that stops waiting when its context ends, which a read of standard input cannot.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	data, done := make([]byte, len(p)), make(chan error, 1) // an abandoned read must not write to p
	var n int
	go func() {
		var err error
		n, err = r.reader.Read(data)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, data[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
