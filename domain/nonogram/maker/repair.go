package maker

// A repair is greedy. It tries changing cells that logic leaves open, keeps the
// change that leaves the fewest, and goes on until none is left. Then it takes back
// every change that the others have made needless. A cell's paint is changed at most
// once and a fully painted picture has one solution, so it always ends.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

// repairProbes is how many cells line logic may leave open for probing to be worth its time in a loop.
const repairProbes = 150

// Change gives one cell of a picture another content: paint, or Blank.
type Change struct {
	At   domain.Point
	Cell nonogram.Cell
}

// apply makes the change, and returns the one that takes it back.
func (c Change) apply(picture nonogram.Grid) Change {
	c.Cell, picture[c.At.Y][c.At.X] = picture.At(c.At), c.Cell
	return c
}

// Changes returns a few changes, in reading order, that give a picture one solution.
// They bring in no new colour. It returns none if the picture has one solution
// already. If time runs out, the error is a refusal that wraps the context's.
func Changes(ctx context.Context, picture nonogram.Grid) ([]Change, error) {
	report, err := Review(ctx, picture)
	if err != nil || report.Verdict == solver.Unique {
		return nil, err
	}
	changes, err := repair(ctx, picture.Clone())
	if err != nil {
		return nil, errors.Join(domain.Refuse("maker.repair_too_slow"), err)
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return changes, nil
}

// Repair returns where the picture's [Changes] are. In black and white, those cells are to be inverted.
func Repair(ctx context.Context, picture nonogram.Grid) (cells []domain.Point, err error) {
	changes, err := Changes(ctx, picture)
	for _, change := range changes {
		cells = append(cells, change.At)
	}
	return cells, err
}

func repair(ctx context.Context, picture nonogram.Grid) ([]Change, error) {
	original := picture.Clone()
	var changed []domain.Point
	open, err := leftOpen(ctx, picture, repairProbes)
	for err == nil && len(open) > 0 {
		var best Change
		if best, open, err = bestChange(ctx, picture, candidates(picture, open, changed)); err == nil {
			best.apply(picture)
			changed = append(changed, best.At)
		}
	}
	if err != nil {
		return nil, err
	}
	var needed []Change
	for _, at := range changed {
		if slices.Contains(needed, Change{at, picture.At(at)}) || same(picture.At(at), original.At(at)) {
			continue
		}
		redo := Change{at, original.At(at)}.apply(picture)
		if open, err := leftOpen(ctx, picture, repairProbes); err != nil || len(open) > 0 {
			redo.apply(picture)
			needed = append(needed, redo)
		}
	}
	return needed, nil
}

// bestChange returns the change that leaves the fewest cells open, with
// those cells. The larger the picture, the fewer it tries.
func bestChange(ctx context.Context, picture nonogram.Grid, changes []Change) (best Change, left []domain.Point, err error) {
	tries := max(2, 30_000/(picture.Width()*picture.Height()))
	for i, change := range changes[:min(tries, len(changes))] {
		undo := change.apply(picture)
		open, err := leftOpen(ctx, picture, repairProbes)
		undo.apply(picture)
		if err != nil || len(open) == 0 {
			return change, nil, err
		}
		if i == 0 || len(open) < len(left) {
			best, left = change, open
		}
	}
	return best, left, nil
}

// leftOpen returns the cells of a picture that line logic leaves open. If they are no more than probes, it probes them too.
func leftOpen(ctx context.Context, picture nonogram.Grid, probes int) ([]domain.Point, error) {
	p := nonogram.FromPicture(picture)
	deduced, err := solver.Deduce(ctx, p, solver.ByLine)
	if open := openCells(deduced); len(open) == 0 || len(open) > probes {
		return open, err
	}
	p.Start = deduced
	deduced, err = solver.Deduce(ctx, p, solver.ByProbe)
	return openCells(deduced), err
}

// candidates returns the changes that may be made to open cells, starting with the
// cells that stand out most from their neighbours and so blend in once changed. Some
// open cell is always blank, or its line would be finished.
func candidates(picture nonogram.Grid, open, changed []domain.Point) []Change {
	var byContrast [5][]Change
	for _, at := range open {
		own, around := picture.At(at).Uncrossed(), neighbours(picture, at)
		if own.IsPaint() && slices.Contains(changed, at) {
			continue
		}
		changes := &byContrast[alikeNeighbours(picture, at)]
		before := len(*changes)
		for i, cell := range around {
			if cell != own && !slices.Contains(around[:i], cell) {
				*changes = append(*changes, Change{at, cell})
			}
		}
		switch {
		case len(*changes) > before:
		case own.IsPaint():
			*changes = append(*changes, Change{at, nonogram.Blank})
		default: // the row has some paint, or it would be settled
			row := picture[at.Y]
			*changes = append(*changes, Change{at, row[slices.IndexFunc(row, nonogram.Cell.IsPaint)]})
		}
	}
	return slices.Concat(byContrast[:]...)
}

// neighbours returns what is on the four sides of a cell. Around the picture all is blank.
func neighbours(picture nonogram.Grid, at domain.Point) (around [4]nonogram.Cell) {
	for i, side := range [...]domain.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		if next := at.Add(side); next.In(picture.Width(), picture.Height()) {
			around[i] = picture.At(next).Uncrossed()
		}
	}
	return around
}

// alikeNeighbours counts the sides of a cell that have its colour.
func alikeNeighbours(picture nonogram.Grid, at domain.Point) int {
	alike := 0
	for _, cell := range neighbours(picture, at) {
		if same(cell, picture.At(at)) {
			alike++
		}
	}
	return alike
}
