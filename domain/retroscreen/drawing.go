package retroscreen

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/plaintext"
)

// maxKeptPieces bounds the memory that a drawing spends on past screens.
const maxKeptPieces = 25 * maxPieces

// Drawing is a screen with the steps that made it. A step is one command, or
// one whole script. Only [Drawing.Play] and [Drawing.Apply] change a Drawing;
// its other methods may run at the same time as each other.
type Drawing struct {
	blank   Screen
	steps   []*step // those not undone
	history domain.History[*step]
	current Screen
	work    int // all that its edits have taken

	// The latest screens are kept so that undo is instant. They are only a
	// cache: a screen that is dropped is drawn again from the steps' text.
	kept       []*step // oldest first
	keptPieces int
}

type step struct {
	text   string // its event
	area   image.Rectangle
	screen *Screen // after it; nil unless kept
	pieces int     // at most how many the screen does not share with the one before
}

// Outcome is what a line or a script comes to.
type Outcome struct {
	// Event is the change in the form to store and give to [Drawing.Apply]:
	// "undo", "redo", or commands one a line, with comments that hold what
	// followed from them, such as the ways of connectors. It is empty if nothing changes.
	Event   string
	Notices []domain.Message // what happened besides what was asked for
	Help    []Command        // the answer to help
	List    []domain.Message // the answer to list: a line for each figure, top first
	Exit    bool
}

// Change is what an event did.
type Change struct {
	// Area holds every pixel of the screen that may now show something else.
	Area image.Rectangle

	// The symbols of:
	removed  []string // the figures that delete_rect left with no pixel inside
	stranded []string // the connectors that went with one of their ends
	cramped  []string // the boxes that were left too small for their words

	looseHeads int // how many arrowheads an import left as text
}

// Notices returns what happened besides what the event asked for.
func (c Change) Notices() []domain.Message {
	notices := slices.Concat(about("retroscreen.removed", c.removed), about("retroscreen.stranded", c.stranded), about("retroscreen.cramped", c.cramped))
	if c.looseHeads > 0 {
		notices = append(notices, domain.Say("retroscreen.loose_heads", "Count", c.looseHeads))
	}
	return notices
}

// about returns a notice about some figures, unless there are none.
func about(key string, figures []string) []domain.Message {
	if len(figures) == 0 {
		return nil
	}
	symbols := slices.Compact(slices.Sorted(slices.Values(figures)))
	return []domain.Message{domain.Say(key, "Count", len(symbols), "Symbols", plaintext.Shorten(strings.Join(symbols, " "), MaxWidth))}
}

// New returns an empty drawing.
func New(width, height int) (*Drawing, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	blank := Screen{width: width, height: height}
	return &Drawing{blank: blank, current: blank}, nil
}

func checkSize(width, height int) error {
	if width < 1 || width > MaxWidth || height < 1 || height > MaxHeight {
		return domain.Refuse("retroscreen.wrong_size", "Width", width, "Height", height, "MaxWidth", MaxWidth, "MaxHeight", MaxHeight)
	}
	return nil
}

// Screen returns the screen as it is now. Later changes to the drawing do not reach it.
func (d *Drawing) Screen() Screen { return d.current }

// CanUndo reports whether undo would be accepted.
func (d *Drawing) CanUndo() bool { return d.history.CanUndo() }

// CanRedo reports whether redo would be accepted.
func (d *Drawing) CanRedo() bool { return d.history.CanRedo() }

// Work returns how many pieces the drawing's commands have read or made, undone
// ones too. It measures the time that applying its events again would take.
func (d *Drawing) Work() int { return d.work }

// Steps returns the number of steps that are not undone.
func (d *Drawing) Steps() int { return len(d.steps) }

// Step returns the event of step n, from 1 to [Drawing.Steps]: its commands, one a line.
func (d *Drawing) Step(n int) string { return d.steps[n-1].text }

// After returns the screen as it was after n steps, from 0 to [Drawing.Steps].
func (d *Drawing) After(n int) Screen { return d.Rewind(n)() }

// Play runs input, which is one line or a script of several. If it is refused, nothing changes.
func (d *Drawing) Play(input string) (Outcome, error) {
	outcome, _, err := d.play(input)
	return outcome, err
}

// play also returns the edit that the input made, as resolve does.
func (d *Drawing) play(input string) (Outcome, *edit, error) {
	outcome, e, err := d.resolve(context.Background(), input)
	switch {
	case e != nil && outcome.Event != "":
		d.push(outcome.Event, e)
	case e != nil:
		d.work += e.work // or a script could repeat for ever what changes nothing
	case outcome.Event != "":
		_, err = d.Apply(outcome.Event)
	}
	return outcome, e, err
}

// Resolve returns what [Drawing.Play] would, and changes nothing.
func (d *Drawing) Resolve(input string) (Outcome, error) {
	outcome, _, err := d.resolve(context.Background(), input)
	return outcome, err
}

// Apply makes the change of an [Outcome]'s Event. Applying a drawing's events in order rebuilds it.
func (d *Drawing) Apply(event string) (Change, error) {
	switch event {
	case "undo":
		s, ok := d.history.Undo()
		if !ok {
			return Change{}, nothingTo("undo")
		}
		d.steps = d.steps[:len(d.steps)-1]
		d.restore()
		return Change{Area: s.area}, nil
	case "redo":
		s, ok := d.history.Redo()
		if !ok {
			return Change{}, nothingTo("redo")
		}
		d.steps = append(d.steps, s)
		d.restore()
		return Change{Area: s.area}, nil
	}
	e := d.current.edit()
	if err := e.apply(event); err != nil {
		return Change{}, err
	}
	d.push(event, &e)
	return e.Change, nil
}

func nothingTo(c Command) error { return domain.Refuse("move.nothing_to_" + string(c)) }

// resolve also returns the edit that the input makes, if it is neither undo, redo nor a question.
func (d *Drawing) resolve(ctx context.Context, input string) (Outcome, *edit, error) {
	if len(input) > MaxScriptBytes {
		return Outcome{}, nil, scriptTooLarge()
	}
	input = strings.TrimPrefix(input, byteOrderMark)
	if strings.ContainsAny(strings.TrimSpace(input), "\r\n") {
		return d.current.resolveScript(ctx, input)
	}
	c, err := parse(input)
	switch {
	case err != nil || c.syntax == nil:
		return Outcome{}, nil, err
	case c.is("undo") && !d.CanUndo(), c.is("redo") && !d.CanRedo():
		return Outcome{}, nil, nothingTo(c.name)
	case c.is("undo"), c.is("redo"):
		return Outcome{Event: string(c.name)}, nil, nil
	case c.is("help") && c.topic != "":
		return Outcome{Help: []Command{c.topic}}, nil, nil
	case c.is("help"):
		return Outcome{Help: Commands()}, nil, nil
	case c.is("list"):
		return Outcome{List: d.current.list()}, nil, nil
	case c.is("exit"):
		return Outcome{Exit: true}, nil, nil
	}
	e := d.current.edit()
	event, err := e.play(d.current, c)
	if err != nil {
		return Outcome{}, nil, err
	}
	if e.equal(d.current) {
		return Outcome{}, &e, nil
	}
	return Outcome{Event: event, Notices: e.Notices()}, &e, nil
}

func (s Screen) list() []domain.Message {
	if len(s.figures) == 0 {
		return []domain.Message{domain.Say("retroscreen.no_figures")}
	}
	var lines []domain.Message
	for i, showing := range slices.Backward(s.Showing()) {
		f := s.figures[i]
		box := f.Bounds()
		line := domain.Say("retroscreen.figure", "Symbol", f.Symbol(), "X", box.Min.X, "Y", box.Min.Y,
			"Width", box.Dx(), "Height", box.Dy(), "Count", f.Area(), "Showing", showing)
		if f.is(worded) {
			from, to := f.Ends()
			what := strings.Join(strings.Fields(fmt.Sprintln(f.Kind(), from, to, excerpt(f.words))), " ")
			line = domain.Say("retroscreen.labelled_figure", "Cause", line, "What", what)
		}
		lines = append(lines, line)
	}
	return lines
}

// repeat runs a step on the screen that once accepted it.
func (e *edit) repeat(s *step) {
	if err := e.apply(s.text); err != nil {
		panic(fmt.Sprintf("retroscreen: a step that was accepted is now refused: %v", err))
	}
}

func (d *Drawing) push(text string, e *edit) {
	e.Area = e.touched(d.current)
	s := &step{text: text, area: e.Area, pieces: min(e.work, e.pieces)}
	d.steps = append(d.steps, s)
	d.history.Push(s)
	d.keep(s, e)
}

// keptBy returns the latest screen at hand that is no later than step n, and its step.
func (d *Drawing) keptBy(n int) (int, Screen) {
	for ; n > 0; n-- {
		if screen := d.steps[n-1].screen; screen != nil {
			return n, *screen
		}
	}
	return 0, d.blank
}

// restore makes the screen after the last step current.
func (d *Drawing) restore() {
	var from int
	from, d.current = d.keptBy(len(d.steps))
	for _, s := range d.steps[from:] {
		e := d.current.edit()
		e.repeat(s)
		d.keep(s, &e)
	}
}

// keep makes a step's screen current, and drops the oldest screens that no longer fit.
func (d *Drawing) keep(s *step, e *edit) {
	d.work += e.work
	d.current, s.screen = e.Screen, new(e.Screen)
	d.kept = append(d.kept, s)
	d.keptPieces += s.pieces
	for len(d.kept) > domain.HistoryDepth+1 || d.keptPieces > maxKeptPieces {
		d.kept[0].screen = nil
		d.keptPieces -= d.kept[0].pieces
		d.kept = d.kept[1:]
	}
}
