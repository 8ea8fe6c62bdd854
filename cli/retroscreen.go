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
	Width   int     `arg:"" help:"help.screen_width"`
	Height  int     `arg:"" help:"help.screen_height"`
	To      *string `enum:"txt,plain,unicode,markdown,script,svg,png" placeholder:"FORMAT" help:"help.screen_to"`
	Plain   bool    `help:"help.screen_plain"`
	Diagram string  `placeholder:"FILE" help:"help.screen_diagram"`
	outputFlag
}

// Validate makes a size that no screen can have a wrong call.
func (c *retroscreenCommand) Validate(call *kong.Context) error {
	if !slices.ContainsFunc(call.Path, func(p *kong.Path) bool { return p.Positional != nil && p.Positional.Name == "height" }) {
		return nil // the parser is about to name the missing argument
	}
	if c.Output != "" && c.To == nil {
		return domain.Refuse("cli.output_needs_to")
	}
	_, err := retroscreen.New(c.Width, c.Height)
	return err
}

func (c *retroscreenCommand) Run(ctx context.Context, t *terminal) error {
	drawing, err := retroscreen.New(c.Width, c.Height)
	if err != nil {
		return err
	}
	console := &console{terminal: *t, drawing: drawing, piped: !interactive(t.in), plain: c.Plain}
	console.in = interruptible{ctx, t.in}
	if c.Diagram != "" {
		file, err := console.read(c.Diagram)
		if err == nil {
			var outcome retroscreen.Outcome
			outcome, err = console.addDiagram(plaintext.Decode(file))
			for _, notice := range outcome.Notices {
				console.notice(console.lang.Tell(notice))
			}
		}
		if err != nil {
			return err
		}
	}
	switch {
	case c.To != nil && c.Diagram != "":
		return console.export(*c.To)
	case c.To != nil:
		if err := console.runScript(); err != nil {
			return err
		}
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
	plain   bool   // empty pixels are spaces
	offered string // a pasted diagram, which a blank line adds
}

func (c *console) screen() string {
	if c.plain {
		return strings.Join(c.drawing.Screen().PlainRows(), "\n") + "\n"
	}
	return c.drawing.Screen().String()
}

// play offers several pasted lines as a diagram if they are not a script.
func (c *console) play(input string) (retroscreen.Outcome, error) {
	offered := c.offered
	c.offered = ""
	switch {
	case offered != "" && strings.TrimSpace(input) == "":
		return c.addDiagram(offered)
	case isDiagram(input):
		c.offered = input
		return retroscreen.Outcome{Notices: []domain.Message{domain.Say("retroscreen.offer_diagram")}}, nil
	}
	return c.drawing.Play(input)
}

// isDiagram reports whether text has several lines, of which none is a command, or fewer than half of those that are not comments.
func isDiagram(text string) bool {
	var commands, comments, others int
	for line := range strings.Lines(text) {
		switch words := strings.Fields(strings.ToLower(line)); {
		case len(words) == 0:
		case words[0][0] == '#':
			comments++
		case slices.Contains(retroscreen.Commands(), retroscreen.Command(words[0])):
			commands++
		default:
			others++
		}
	}
	return commands+comments+others > 1 && commands < max(others, 1)
}

func (c *console) addDiagram(diagram string) (retroscreen.Outcome, error) {
	script, err := c.drawing.Screen().Import(diagram)
	if err != nil {
		return retroscreen.Outcome{}, err
	}
	return c.drawing.Play(script)
}

// run shows the screen after each line that readLine prompts for and returns.
func (c *console) run(ctx context.Context, readLine func() (string, error)) error {
	var status error
	if err := c.print(c.screen(), "\n"); err != nil {
		return err
	}
	for number := 1; ctx.Err() == nil; number++ {
		line, err := readLine()
		if errors.Is(err, io.EOF) {
			return status
		} else if err != nil {
			return err
		}
		otherSize := c.sizeNotices(line)
		outcome, err := c.play(line)
		if outcome.Exit {
			return status
		}
		if reason, refused := domain.Reason(err); refused {
			outcome.Notices = []domain.Message{reason}
			if c.piped {
				status = errReported
			}
		}
		if err := c.print("\n", c.screen(), "\n", c.answer(outcome)); err != nil {
			return err
		}
		c.tell(number, append(outcome.Notices, otherSize...))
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
	in := &lineReader{Reader: bufio.NewReader(c.in)}
	if c.piped {
		in.Reset(plaintext.NewReader(c.in))
	}
	return func() (string, error) {
		if err := c.print(promptText); err != nil {
			return "", err
		}
		line, err := in.next()
		if err != nil && interactive(c.out) {
			_ = c.print("\n") // only so that the shell's prompt starts a line
		}
		return line, err
	}
}

// lineReader reads lines that end in LF, CR LF or CR. It never waits for what may follow a CR.
type lineReader struct {
	*bufio.Reader
	afterCR bool
}

// next reads a whole line, but keeps no more of it than is needed to have it refused.
func (r *lineReader) next() (string, error) {
	var line []byte
	for {
		b, err := r.ReadByte()
		sameEnd := r.afterCR && b == '\n'
		switch r.afterCR = b == '\r'; {
		case errors.Is(err, io.EOF) && len(line) > 0:
			return string(line), nil
		case sameEnd:
		case err != nil || b == '\n' || b == '\r':
			return string(line), err
		case len(line) <= retroscreen.MaxScriptBytes:
			line = append(line, b)
		}
	}
}

// runScript plays all of the input as one step.
func (c *console) runScript() error {
	file, err := c.read("-")
	if err != nil {
		return err
	}
	script := plaintext.Decode(file)
	if strings.TrimSpace(script) == "" {
		return domain.Refuse("retroscreen.empty_script")
	}
	otherSize := c.sizeNotices(script)
	outcome, err := c.drawing.Play(script)
	for _, notice := range append(otherSize, outcome.Notices...) {
		c.notice(c.lang.Tell(notice))
	}
	return err
}

func (c *console) export(format string) error {
	file, err := c.drawing.Export(format)
	if err == nil {
		_, err = c.out.Write(file)
	}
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
