package play

import (
	"context"
	"strings"
	"time"

	"github.com/grilla/grilla/domain/retroscreen"
	"github.com/grilla/grilla/internal/game/console"
	"github.com/grilla/grilla/internal/room"
)

// maxQuestion is enough for "help" and any command. It keeps an address from running a script.
const maxQuestion = 20

// Console is a room in which people draw with RetroScreen.
type Console struct {
	*Room
	game *console.Game
}

// StartConsole starts a screen of that size, with a script on it unless that is empty.
func (s *Service) StartConsole(ctx context.Context, v Visitor, width, height int, script string) (ref Ref, err error) {
	return s.startWith(ctx, v, console.Setup{Width: width, Height: height}, script, asScript)
}

// StartDiagram starts a screen for a diagram, with a pasted one on it unless that is empty. The screen grows to hold it.
func (s *Service) StartDiagram(ctx context.Context, v Visitor, width, height int, diagram string) (ref Ref, err error) {
	return s.startWith(ctx, v, console.Setup{Width: width, Height: height, Diagram: true}, diagram, retroscreen.Screen.Import)
}

// A scripter returns the script that some input comes to on a screen.
type scripter func(screen retroscreen.Screen, input string) (string, error)

func asScript(_ retroscreen.Screen, script string) (string, error) { return script, nil }

func (s *Service) startWith(ctx context.Context, v Visitor, setup console.Setup, input string, scriptOf scripter) (Ref, error) {
	blank, err := retroscreen.New(setup.Width, setup.Height)
	var steps []string
	if err == nil && input != "" {
		err = s.compute(ctx, longTimeout, func(ctx context.Context) error {
			script, err := prepare(ctx, blank.Screen(), input, scriptOf)
			if err == nil && script.Outcome.Event != "" {
				steps = []string{script.Outcome.Event}
			}
			return err
		})
	}
	if err != nil {
		return Ref{}, err
	}
	return s.create(ctx, v, ConsoleKind, setup, console.Log(steps, s.Now()))
}

func prepare(ctx context.Context, screen retroscreen.Screen, input string, scriptOf scripter) (*retroscreen.Prepared, error) {
	script, err := scriptOf(screen, input)
	if err != nil {
		return nil, err
	}
	return screen.PrepareContext(ctx, script)
}

// StartSample starts one of RetroScreen's samples, with its words in the visitor's language.
func (s *Service) StartSample(ctx context.Context, v Visitor, name string) (ref Ref, err error) {
	sample := retroscreen.Sample{Name: name}
	d, err := sample.DrawingIn(string(v.Lang))
	if err != nil {
		return Ref{}, err
	}
	steps := make([]string, d.Steps())
	for i := range steps {
		steps[i] = d.Step(i + 1)
	}
	blank := d.After(0)
	return s.create(ctx, v, ConsoleKind, console.Setup{Width: blank.Width(), Height: blank.Height(), Name: new(sample.Title())}, console.Log(steps, s.Now()))
}

// Move runs a command, or a script of several as one step.
func (c Console) Move(ctx context.Context, input string) (outcome retroscreen.Outcome, err error) {
	if !strings.ContainsAny(strings.TrimSpace(input), "\r\n") {
		err = c.commit(ctx, func(time.Time) (_ room.Outcome, err error) {
			outcome, err = c.game.Resolve(input)
			return room.Outcome{Event: outcome.Event}, err
		})
		return outcome, err
	}
	return c.run(ctx, input, asScript)
}

// Paste adds a diagram to the drawing, as one step.
func (c Console) Paste(ctx context.Context, diagram string) (retroscreen.Outcome, error) {
	return c.run(ctx, diagram, retroscreen.Screen.Import)
}

func (c Console) run(ctx context.Context, input string, scriptOf scripter) (outcome retroscreen.Outcome, err error) {
	var screen retroscreen.Screen
	var script *retroscreen.Prepared
	err = c.commitSlow(ctx, slowMove{
		timeout:  longTimeout,
		revision: c.game.Revision,
		copy:     func() { screen = c.game.Drawing.Screen() },
		work: func(ctx context.Context) (err error) {
			script, err = prepare(ctx, screen, input, scriptOf)
			return err
		},
		resolve: func(time.Time) (room.Outcome, error) {
			outcome = script.Outcome
			return c.game.ResolvePrepared(script)
		},
	})
	return outcome, err
}

// Ask returns the answer to help or list. Any other line has none, and changes nothing.
func (c Console) Ask(question string) retroscreen.Outcome {
	return read(c.Room, func() (answer retroscreen.Outcome) {
		if len(question) <= maxQuestion {
			if outcome, err := c.game.Resolve(question); err == nil && outcome.Event == "" {
				answer = outcome
			}
		}
		return answer
	})
}

// Complete returns the ways to go on with a half-typed line.
func (c Console) Complete(line string) retroscreen.Completion { return c.screen().Complete(line) }

func (c Console) screen() retroscreen.Screen { return read(c.Room, c.game.Drawing.Screen) }

// PastScreen is a drawing as it was after one of its steps.
type PastScreen struct {
	Step     int
	Version  int64  // of the room, when it had that step
	Latest   bool   // no step has followed it
	Commands string // of that step
	Screen   retroscreen.Screen
}

// Past returns the drawing as it was after that many steps.
func (c Console) Past(ctx context.Context, step int) (*PastScreen, error) {
	past := &PastScreen{Step: step}
	var rewind func() retroscreen.Screen
	var err error
	c.shared.Read(func(stamp room.Stamp) {
		d := c.game.Drawing
		if err = console.CheckStep(step, d.Steps()); err != nil {
			return
		}
		if rewind, past.Version, past.Latest = d.Rewind(step), stamp.Version, step == d.Steps(); step > 0 {
			past.Commands = d.Step(step)
		}
	})
	if err != nil {
		return nil, err
	}
	return past, c.service.compute(ctx, longTimeout, func(context.Context) error {
		past.Screen = rewind()
		return nil
	})
}

// ForkAt copies the first steps that the room had at a version, whatever has been undone since.
func (c Console) ForkAt(ctx context.Context, step int, version int64) (ref Ref, err error) {
	ref, err = c.fromLog(ctx, func(log []room.Event) (Ref, error) {
		steps := console.Steps(log, version)
		if err := console.CheckStep(step, len(steps)); err != nil {
			return Ref{}, err
		}
		return c.service.create(ctx, c.visitor, ConsoleKind, c.game.Setup, console.Log(steps[:step], c.service.Now()))
	})
	return c.forked(ctx, ref, err)
}

var textNames = map[string]string{"txt": "drawing.txt", "plain": "drawing-plain.txt", "unicode": "drawing-unicode.txt", "markdown": "drawing.md"}

func (c Console) export(ctx context.Context, format string) (File, error) {
	switch format {
	case "txt", "plain", "unicode", "markdown":
		file := File{Name: textNames[format], MediaType: plainText}
		var err error
		c.shared.Read(func(room.Stamp) { file.Data, err = c.game.Drawing.Export(format) })
		return file, err
	case "script":
		return File{"drawing-script.txt", plainText, []byte(read(c.Room, c.game.Drawing.Script))}, nil
	case "svg":
		return File{"drawing.svg", "image/svg+xml", c.screen().SVG()}, nil
	case "png":
		file := File{Name: "drawing.png", MediaType: "image/png"}
		err := c.service.compute(ctx, longTimeout, func(context.Context) error {
			file.Data = c.screen().PNG()
			return nil
		})
		return file, err
	}
	return File{}, unknownFormat(format)
}

func (c Console) state(head StateHead) any {
	type figure struct {
		Symbol string              `json:"symbol"`
		ID     string              `json:"id"`
		X      int                 `json:"x"`
		Y      int                 `json:"y"`
		Width  int                 `json:"width"`
		Height int                 `json:"height"`
		Pixels int                 `json:"pixels"`
		Kind   retroscreen.Command `json:"kind,omitempty"`
		Words  string              `json:"words,omitempty"`
		From   string              `json:"from,omitempty"`
		To     string              `json:"to,omitempty"`
		Title  string              `json:"title,omitempty"`
		Way    [][2]int            `json:"way,omitempty"`
	}
	screen, figures := c.game.Drawing.Screen(), []figure{}
	for _, f := range screen.Figures() {
		box := f.Bounds()
		from, to := f.Ends()
		var way [][2]int
		for _, corner := range f.Way() {
			way = append(way, [2]int{corner.X, corner.Y})
		}
		figures = append(figures, figure{f.Symbol(), f.ID(), box.Min.X, box.Min.Y, box.Dx(), box.Dy(), f.Area(), f.Kind(), f.Words(), from, to, f.Title(), way})
	}
	return struct {
		StateHead
		Screen  []string `json:"screen"`
		Figures []figure `json:"figures"`
		Steps   int      `json:"steps"`
	}{head, screen.Rows(), figures, c.game.Drawing.Steps()}
}
