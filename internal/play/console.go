package play

import (
	"context"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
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
func (s *Service) StartConsole(ctx context.Context, v Visitor, width, height int, script string) (path string, err error) {
	d, err := retroscreen.New(width, height)
	if err == nil && script != "" {
		err = s.compute(ctx, longTimeout, func(context.Context) error {
			_, err := d.Play(script)
			return err
		})
	}
	if err != nil {
		return "", err
	}
	return s.startDrawing(ctx, v, d, nil)
}

// StartSample starts one of RetroScreen's samples.
func (s *Service) StartSample(ctx context.Context, v Visitor, name string) (path string, err error) {
	sample := retroscreen.Sample{Name: name}
	d, err := sample.Drawing()
	if err != nil {
		return "", err
	}
	return s.startDrawing(ctx, v, d, new(sample.Title()))
}

func (s *Service) startDrawing(ctx context.Context, v Visitor, d *retroscreen.Drawing, name *domain.Message) (string, error) {
	setup := console.Setup{Width: d.Screen().Width(), Height: d.Screen().Height(), Name: name}
	return s.create(ctx, v, ConsoleKind, setup, console.Log(d, d.Steps(), s.Now()))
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
	var screen retroscreen.Screen
	var script *retroscreen.Prepared
	err = c.commitSlow(ctx, slowMove{
		timeout:  longTimeout,
		revision: c.game.Revision,
		copy:     func() { screen = c.game.Drawing.Screen() },
		work: func(context.Context) (err error) {
			script, err = screen.Prepare(input)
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
	Latest   bool   // no step has followed it
	Commands string // of that step
	Screen   retroscreen.Screen
}

// Past returns the drawing as it was after that many steps.
func (c Console) Past(ctx context.Context, step int) (*PastScreen, error) {
	past := &PastScreen{Step: step}
	var rewind func() retroscreen.Screen
	err := c.atStep(step, func(d *retroscreen.Drawing) {
		if rewind, past.Latest = d.Rewind(step), step == d.Steps(); step > 0 {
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

// ForkAt copies the room's first steps.
func (c Console) ForkAt(ctx context.Context, step int) (path string, err error) {
	err = c.service.forks.Do(ctx, func() (err error) {
		var log []room.Event
		if err = c.atStep(step, func(d *retroscreen.Drawing) { log = console.Log(d, step, c.service.Now()) }); err == nil {
			path, err = c.service.create(ctx, c.visitor, ConsoleKind, c.game.Setup, log)
		}
		return err
	})
	return path, err
}

// atStep calls use while the drawing stands still, if it has that step.
func (c Console) atStep(step int, use func(*retroscreen.Drawing)) error {
	return read(c.Room, func() error {
		err := c.game.CheckStep(step)
		if err == nil {
			use(c.game.Drawing)
		}
		return err
	})
}

func (c Console) export(ctx context.Context, format string) (File, error) {
	switch format {
	case "txt":
		return File{"drawing.txt", plainText, []byte(c.screen().String())}, nil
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
		Symbol string `json:"symbol"`
		X      int    `json:"x"`
		Y      int    `json:"y"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
		Pixels int    `json:"pixels"`
	}
	screen, figures := c.game.Drawing.Screen(), []figure{}
	for _, f := range screen.Figures() {
		box := f.Bounds()
		figures = append(figures, figure{f.Symbol(), box.Min.X, box.Min.Y, box.Dx(), box.Dy(), f.Area()})
	}
	return struct {
		StateHead
		Screen  []string `json:"screen"`
		Figures []figure `json:"figures"`
		Steps   int      `json:"steps"`
	}{head, screen.Rows(), figures, c.game.Drawing.Steps()}
}
