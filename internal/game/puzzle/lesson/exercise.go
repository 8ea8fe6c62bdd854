package lesson

import (
	"errors"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzle"
)

// ErrNotFound says that no lesson has that name, step and board.
var ErrNotFound = errors.New("no such exercise")

// Exercise is one step of a lesson, as far as the visitor has got.
type Exercise struct {
	Lesson      string
	Step, Steps int // Step counts from 0
	// Puzzle, in most rules' lessons, is one row whose columns' clues do not count.
	Puzzle nonogram.Puzzle
	Board  nonogram.Grid
	Lines  []nonogram.Line // if any, where the marks must go
	Hint   solver.Hint     // what is to do. In the tutorial it has only cells
	Shown  bool            // the hint shows
	Slip   *domain.Message // why the last stroke was not taken

	known nonogram.Grid // every mark that the clues force
}

// Open returns a lesson's step with a board as [Exercise.Marks] wrote it, or with "" as it starts.
// The tutorial's step follows from its board.
func Open(name string, step int, marks string) (*Exercise, error) {
	e := tutorial()
	if name != Tutorial {
		i := slices.IndexFunc(rules, func(r Rule) bool { return r.Name == name })
		if i < 0 || step < 0 || step >= len(rules[i].examples) {
			return nil, ErrNotFound
		}
		e = rules[i].exercise(step)
	}
	width := e.Board.Width()
	if marks != "" && len(marks) != width*e.Board.Height() {
		return nil, ErrNotFound
	}
	for i := range len(marks) {
		switch cell, ok := game.ReadMark(marks[i : i+1]); {
		case !ok || cell != nonogram.Blank && cell != e.known[i/width][i%width]:
			return nil, ErrNotFound
		case cell != nonogram.Blank:
			e.Board[i/width][i%width] = cell
		}
	}
	if name == Tutorial {
		e.advance()
	}
	return e, nil
}

// Marks returns the board's rows in one word.
func (e *Exercise) Marks() string { return strings.Join(e.Board.Strings(), "") }

// Line is [puzzle.Game.Line] for the exercise's board.
func (e *Exercise) Line(line nonogram.Line) (puzzle.LineState, []bool) {
	return puzzle.JudgeLine(e.Puzzle.Blocks(line), e.Board.Cells(line))
}

// Left returns the hint with only the cells that are still to mark.
func (e *Exercise) Left() solver.Hint {
	marked := func(at domain.Point) bool { return e.Board.At(at) != nonogram.Blank }
	return puzzle.Without(e.Hint, marked)
}

// Done reports whether nothing is left to do.
func (e *Exercise) Done() bool {
	left := e.Left()
	return len(left.Paint)+len(left.Cross) == 0
}

// Play takes "paint", "cross" or a colour's letter with a cell, or with the two ends of a stroke, which passes over marks.
// A stroke with a wrong cell in it changes nothing, and leaves a [Exercise.Slip].
func (e *Exercise) Play(move string) error {
	verb, words := game.Split(move)
	contents := map[string]nonogram.Cell{"paint": e.Puzzle.Paints()[0], "cross": nonogram.Crossed}
	for paint := range e.Puzzle.Colours {
		contents[paint.String()] = paint
	}
	content, known := contents[verb]
	words, _ = game.CutSeen(words)
	ends, ok := game.ReadCells(words)
	outside := func(at domain.Point) bool { return !at.In(e.Board.Width(), e.Board.Height()) }
	if !known || !ok || len(ends) < 1 || len(ends) > 2 || slices.ContainsFunc(ends, outside) {
		return domain.Refuse("lesson.bad_move", "Move", game.Excerpt(move))
	}
	if e.Done() {
		return nil
	}
	from, to, board := ends[0], ends[len(ends)-1], e.Board.Clone()
	for y := min(from.Y, to.Y); y <= max(from.Y, to.Y); y++ {
		for x := min(from.X, to.X); x <= max(from.X, to.X); x++ {
			if board[y][x] != nonogram.Blank {
				continue
			}
			if key := e.slip(domain.Point{X: x, Y: y}, content); key != "" {
				e.Slip = new(domain.Say(key, "Row", y+1, "Col", x+1, "Colour", e.Puzzle.ColourName(e.known[y][x])))
				return nil
			}
			board[y][x] = content
		}
	}
	if e.Board = board; e.Lesson == Tutorial {
		e.advance()
	}
	return nil
}

// slip returns the key of what is wrong with a mark, or "".
func (e *Exercise) slip(at domain.Point, content nonogram.Cell) string {
	switch {
	case len(e.Lines) > 0 && !slices.Contains(e.Lines, nonogram.Row(at.Y)) && !slices.Contains(e.Lines, nonogram.Col(at.X)):
		return "lesson.slip_elsewhere"
	case e.known.At(at) == content:
		return ""
	case e.known.At(at) == nonogram.Blank:
		return "lesson.slip_open"
	case e.known.At(at) == nonogram.Crossed:
		return "lesson.slip_empty"
	case e.Puzzle.Coloured():
		return "lesson.slip_colour"
	}
	return "lesson.slip_painted"
}
