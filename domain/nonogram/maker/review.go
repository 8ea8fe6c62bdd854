package maker

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// maxChecked bounds the open cells that a review searches one by one.
const maxChecked = 48

// Report is what an author needs to know about a picture.
type Report struct {
	// Verdict is Unique or Multiple, or Unknown if time ran out.
	Verdict solver.Verdict `json:"verdict"`
	// Level is set when the verdict is Unique.
	Level solver.Level `json:"level,omitempty"`
	// Ambiguous holds, in reading order, every cell that differs in some other
	// solution. When probing leaves more than 48 cells open it holds them all,
	// and a long search might still settle a few.
	Ambiguous []domain.Point `json:"ambiguous,omitempty"`
}

// Review judges the puzzle that a picture makes. Its only error is the refusal
// of a grid that cannot be a puzzle.
func Review(ctx context.Context, picture nonogram.Grid) (Report, error) {
	if err := checkPicture(picture); err != nil {
		return Report{}, err
	}
	p := nonogram.FromPicture(picture)
	deduced, err := solver.Deduce(ctx, p, solver.ByProbe)
	if err != nil {
		return Report{Verdict: solver.Unknown}, nil //nolint:nilerr // only time can have run out, and that is a verdict
	}
	open := openCells(deduced)
	if len(open) == 0 {
		rating, err := solver.Rate(ctx, p)
		if err != nil {
			return Report{Verdict: solver.Unknown}, nil //nolint:nilerr // as above
		}
		return Report{Verdict: solver.Unique, Level: rating.Level}, nil
	}

	p.Start = deduced
	verdict := solver.Multiple
	if !slices.ContainsFunc(open, func(at domain.Point) bool { return swaps(p, picture, at) }) {
		verdict = solver.Solve(ctx, p).Verdict
	}
	switch {
	case verdict == solver.Unique:
		return Report{Verdict: verdict, Level: solver.Expert}, nil
	case verdict == solver.Multiple && len(open) <= maxChecked:
		open = unforced(ctx, p, picture, open)
	}
	return Report{Verdict: verdict, Ambiguous: open}, nil
}

func checkPicture(picture nonogram.Grid) error {
	if err := nonogram.CheckSize(picture.Width(), picture.Height()); err != nil {
		return err
	}
	frame := nonogram.Puzzle{Rows: make([]nonogram.Clue, picture.Height()), Cols: make([]nonogram.Clue, picture.Width()), Start: picture}
	return frame.Validate()
}

// swaps reports whether the 2×2 square that starts at a cell can be inverted
// with no change to the clues. Most ambiguous pictures have one, which saves a search.
func swaps(p nonogram.Puzzle, picture nonogram.Grid, at domain.Point) bool {
	if !at.In(p.Width()-1, p.Height()-1) {
		return false
	}
	for _, line := range []nonogram.Line{nonogram.Row(at.Y), nonogram.Row(at.Y + 1), nonogram.Col(at.X), nonogram.Col(at.X + 1)} {
		cells, i := picture.Cells(line), at.X
		if line.Column {
			i = at.Y
		}
		cells[i], cells[i+1] = inverse(cells[i]), inverse(cells[i+1])
		if !p.Clue(line).Satisfied(cells) {
			return false
		}
	}
	return true
}

// unforced drops the cells that no other solution changes.
func unforced(ctx context.Context, p nonogram.Puzzle, picture nonogram.Grid, cells []domain.Point) []domain.Point {
	var others []nonogram.Grid
	return slices.DeleteFunc(cells, func(at domain.Point) bool {
		changed := inverse(picture.At(at))
		if slices.ContainsFunc(others, func(other nonogram.Grid) bool { return other.At(at) == changed }) {
			return false
		}
		supposed := p
		supposed.Start = p.StartGrid()
		supposed.Start[at.Y][at.X] = nonogram.Crossed
		if changed == nonogram.Painted {
			supposed.Start[at.Y][at.X] = nonogram.Painted
		}
		result := solver.Solve(ctx, supposed)
		others = append(others, result.Solutions...)
		return result.Verdict == solver.None
	})
}

// openCells returns the cells that logic has left blank, in reading order.
func openCells(deduced nonogram.Grid) []domain.Point {
	var open []domain.Point
	for y, row := range deduced {
		for x, cell := range row {
			if cell == nonogram.Blank {
				open = append(open, domain.Point{X: x, Y: y})
			}
		}
	}
	return open
}

func inverse(cell nonogram.Cell) nonogram.Cell {
	if cell == nonogram.Painted {
		return nonogram.Blank
	}
	return nonogram.Painted
}

func flip(picture nonogram.Grid, at domain.Point) { picture[at.Y][at.X] = inverse(picture.At(at)) }
