package handlers

import (
	"path/filepath"

	"github.com/labstack/echo/v4"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// Bounds on the puzzles of one file that a room keeps, to offer them.
const (
	maxSiblings     = 100
	maxSiblingCells = 250_000
)

func (s *Server) initPuzzle(c echo.Context) (puzzle.Setup, error) {
	name, data, err := s.InitFile()
	if err != nil {
		return puzzle.Setup{}, err
	}
	return s.filePuzzle(c, filepath.Base(name), data)
}

// filePuzzle returns a file's first puzzle, or the one that the field "number" names. Pasted text has no name.
func (s *Server) filePuzzle(c echo.Context, name string, data []byte) (puzzle.Setup, error) {
	var file format.File
	err := s.pool.Do(c.Request().Context(), func() (err error) {
		file, err = format.Read(name, data)
		return err
	})
	if reason, refused := domain.Reason(err); refused && name != "" {
		err = domain.Refuse("format.in_file", "File", name, "Cause", reason)
	}
	if err != nil {
		return puzzle.Setup{}, err
	}
	setup, err := chosenPuzzle(c, file.Puzzles)
	setup.Notices = file.Notices
	setup.Siblings = fewPuzzles(setup.Siblings)
	if kept := len(setup.Siblings); kept > 0 && kept < len(file.Puzzles) {
		setup.Notices = append(setup.Notices, domain.Say("start.many_puzzles", "Puzzles", len(file.Puzzles), "Offered", kept))
	}
	return setup, err
}

func chosenPuzzle(c echo.Context, puzzles []nonogram.Puzzle) (puzzle.Setup, error) {
	form := numbers{c: c}
	switch number := form.get("number", "start.number", 1); {
	case form.err != nil:
		return puzzle.Setup{}, form.err
	case number < 1 || number > len(puzzles):
		return puzzle.Setup{}, domain.Refuse("format.no_such_puzzle", "Number", number, "Count", len(puzzles))
	case len(puzzles) == 1:
		return puzzle.Setup{Puzzle: puzzles[0]}, nil
	default:
		return puzzle.Setup{Puzzle: puzzles[number-1], Siblings: puzzles, Number: number}, nil
	}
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

// openSibling starts another puzzle of the room's file, in a room of its own.
func openSibling(p puzzleRoom, s *seat) error {
	if len(p.Siblings) == 0 {
		return echo.ErrNotFound
	}
	setup, err := chosenPuzzle(s, p.Siblings)
	if err != nil {
		return err
	}
	return s.server.create(s.Context, puzzleKind, setup, nil)
}
