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

// Review judges the puzzle that a picture makes, in black and white or in letters.
// Its only error is the refusal of a grid that cannot be a puzzle.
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
	for y, row := range picture {
		if len(row) != picture.Width() {
			return domain.Refuse("nonogram.ragged_grid", "Row", y+1, "Count", len(row), "Want", picture.Width())
		}
	}
	return nonogram.FromPicture(picture).Validate()
}

// swaps reports whether the diagonals of the 2×2 square that starts at a cell can trade
// places with no change to the clues. Most ambiguous pictures have one, which saves a search.
func swaps(p nonogram.Puzzle, picture nonogram.Grid, at domain.Point) bool {
	if !at.In(p.Width()-1, p.Height()-1) {
		return false
	}
	top, bottom := picture[at.Y][at.X:], picture[at.Y+1][at.X:]
	if same(top[0], top[1]) || !same(top[0], bottom[1]) || !same(top[1], bottom[0]) {
		return false
	}
	for _, line := range []nonogram.Line{nonogram.Row(at.Y), nonogram.Row(at.Y + 1), nonogram.Col(at.X), nonogram.Col(at.X + 1)} {
		cells, i := picture.Cells(line), at.X
		if line.Column {
			i = at.Y
		}
		cells[i], cells[i+1] = cells[i+1], cells[i]
		if !p.Satisfied(line, cells) {
			return false
		}
	}
	return true
}

// unforced drops the cells that no other solution changes.
func unforced(ctx context.Context, p nonogram.Puzzle, picture nonogram.Grid, cells []domain.Point) []domain.Point {
	var others []nonogram.Grid
	return slices.DeleteFunc(cells, func(at domain.Point) bool {
		if slices.ContainsFunc(others, func(other nonogram.Grid) bool { return !same(other.At(at), picture.At(at)) }) {
			return false
		}
		return !slices.ContainsFunc(append(p.Paints(), nonogram.Crossed), func(cell nonogram.Cell) bool {
			if same(cell, picture.At(at)) {
				return false
			}
			supposed := p
			supposed.Start = p.StartGrid()
			supposed.Start[at.Y][at.X] = cell
			result := solver.Solve(ctx, supposed)
			others = append(others, result.Solutions...)
			return result.Verdict != solver.None
		})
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

// same reports whether two cells look alike in a picture.
func same(a, b nonogram.Cell) bool { return a.Uncrossed() == b.Uncrossed() }
