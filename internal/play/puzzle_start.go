package play

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// What the generator makes unless it is asked for something else.
const (
	DefaultPuzzleSide  = 15
	DefaultPuzzleLevel = solver.Medium
)

const (
	generateTimeout = 10 * time.Second

	// Bounds on the puzzles of one file that a room keeps, to offer them.
	maxSiblings     = 100
	maxSiblingCells = 250_000
)

// StartPuzzle starts the server's own file if it has one. Otherwise it goes on with the visitor's picture or day, or starts their next picture.
// number is as for [Service.StartPuzzleFile].
func (s *Service) StartPuzzle(ctx context.Context, v Visitor, number int) (ref Ref, err error) {
	if s.initFile == nil {
		p := s.progressOf(ctx, v)
		if ref := s.toContinue(ctx, v, p); !ref.IsZero() {
			return ref, nil
		}
		next := p.nextPicture("")
		return s.startOrResume(ctx, v, p, next.setup(next.name()))
	}
	name, data, err := s.initFile()
	if err != nil {
		return Ref{}, err
	}
	return s.StartPuzzleFile(ctx, v, File{Name: filepath.Base(name), Data: data}, number)
}

// StartGenerated starts a puzzle from the generator.
func (s *Service) StartGenerated(ctx context.Context, v Visitor, recipe maker.Recipe) (ref Ref, err error) {
	var picture nonogram.Grid
	err = s.compute(ctx, generateTimeout, func(ctx context.Context) (err error) {
		if picture, err = maker.Generate(ctx, recipe); errors.Is(err, context.DeadlineExceeded) {
			return domain.Refuse("start.generator_too_slow", "Seconds", generateTimeout.Seconds())
		}
		return err
	})
	if err != nil {
		return Ref{}, err
	}
	name := domain.Say("start.generated_name", "Cause", recipe.Level.Name(), "Width", recipe.Width, "Height", recipe.Height, "Seed", recipe.Seed)
	if recipe.Colours > 1 {
		name = domain.Say("start.generated_in_colour", "Cause", name, "Count", recipe.Colours)
	}
	return s.create(ctx, v, PuzzleKind, puzzle.Setup{Puzzle: nonogram.FromPicture(picture), Name: &name}, nil)
}

// StartPuzzleFile starts the puzzle of a file that has that number, from 1.
func (s *Service) StartPuzzleFile(ctx context.Context, v Visitor, upload File, number int) (ref Ref, err error) {
	var file format.File
	err = s.compute(ctx, longTimeout, func(context.Context) (err error) {
		file, err = format.Read(upload.Name, upload.Data)
		return err
	})
	if reason, refused := domain.Reason(err); refused && upload.Name != "" {
		err = domain.Refuse("format.in_file", "File", upload.Name, "Cause", reason)
	}
	if err != nil {
		return Ref{}, err
	}
	setup, err := choosePuzzle(file.Puzzles, number)
	if err != nil {
		return Ref{}, err
	}
	setup.Notices, setup.Siblings = file.Notices, fewPuzzles(setup.Siblings)
	if kept := len(setup.Siblings); kept > 0 && kept < len(file.Puzzles) {
		setup.Notices = append(setup.Notices, domain.Say("start.many_puzzles", "Puzzles", len(file.Puzzles), "Offered", kept))
	}
	return s.create(ctx, v, PuzzleKind, setup, nil)
}

// StartSibling starts another puzzle of the room's file, in a room of its own.
func (p Puzzle) StartSibling(ctx context.Context, number int) (ref Ref, err error) {
	if len(p.game.Siblings) == 0 {
		return Ref{}, notFound("error.no_page")
	}
	setup, err := choosePuzzle(p.game.Siblings, number)
	if err != nil {
		return Ref{}, err
	}
	return p.service.create(ctx, p.visitor, PuzzleKind, setup, nil)
}

func choosePuzzle(puzzles []nonogram.Puzzle, number int) (puzzle.Setup, error) {
	switch {
	case number < 1 || number > len(puzzles):
		return puzzle.Setup{}, domain.Refuse("format.no_such_puzzle", "Number", number, "Count", len(puzzles))
	case len(puzzles) == 1:
		return puzzle.Setup{Puzzle: puzzles[0]}, nil
	}
	return puzzle.Setup{Puzzle: puzzles[number-1], Siblings: puzzles, Number: number}, nil
}

func fewPuzzles(puzzles []nonogram.Puzzle) []nonogram.Puzzle {
	cells := 0
	for i, p := range puzzles {
		if cells += p.Width() * p.Height(); i == maxSiblings || cells > maxSiblingCells {
			return puzzles[:i]
		}
	}
	return puzzles
}
