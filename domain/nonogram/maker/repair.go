package maker

// A repair is greedy. It tries inverting cells that logic leaves open, keeps the
// one that leaves the fewest, and goes on until none is left. Then it takes back
// every change that the others have made needless. A cell is erased at most once
// and a fully painted picture has one solution, so it always ends.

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

// Repair returns a few cells, in reading order, that give a picture one
// solution once they are inverted. It returns none if the picture has one
// already. If time runs out, the error is a refusal that wraps the context's.
func Repair(ctx context.Context, picture nonogram.Grid) ([]domain.Point, error) {
	report, err := Review(ctx, picture)
	if err != nil || report.Verdict == solver.Unique {
		return nil, err
	}
	changes, err := repair(ctx, picture.Clone())
	if err != nil {
		return nil, errors.Join(domain.Refuse("maker.repair_too_slow"), err)
	}
	slices.SortFunc(changes, func(a, b domain.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return changes, nil
}

func repair(ctx context.Context, picture nonogram.Grid) ([]domain.Point, error) {
	original := picture.Clone()
	var changes []domain.Point
	open, err := leftOpen(ctx, picture, repairProbes)
	for err == nil && len(open) > 0 {
		var best domain.Point
		if best, open, err = bestFlip(ctx, picture, candidates(picture, open, changes)); err == nil {
			flip(picture, best)
			changes = append(changes, best)
		}
	}
	if err != nil {
		return nil, err
	}
	var needed []domain.Point
	for _, at := range changes {
		if slices.Contains(needed, at) || (picture.At(at) == nonogram.Painted) == (original.At(at) == nonogram.Painted) {
			continue
		}
		flip(picture, at)
		if open, err := leftOpen(ctx, picture, repairProbes); err != nil || len(open) > 0 {
			flip(picture, at)
			needed = append(needed, at)
		}
	}
	return needed, nil
}

// bestFlip returns the cell whose inversion leaves the fewest cells open, with
// those cells. The larger the picture, the fewer it tries.
func bestFlip(ctx context.Context, picture nonogram.Grid, cells []domain.Point) (best domain.Point, left []domain.Point, err error) {
	tries := max(2, 30_000/(picture.Width()*picture.Height()))
	for i, at := range cells[:min(tries, len(cells))] {
		flip(picture, at)
		open, err := leftOpen(ctx, picture, repairProbes)
		flip(picture, at)
		if err != nil || len(open) == 0 {
			return at, nil, err
		}
		if i == 0 || len(open) < len(left) {
			best, left = at, open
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

// candidates returns the open cells that may be inverted, starting with those
// that stand out most from their neighbours and so blend in once changed. Some
// open cell is always blank, or its line would be finished.
func candidates(picture nonogram.Grid, open, changed []domain.Point) []domain.Point {
	var byContrast [5][]domain.Point
	for _, at := range open {
		if picture.At(at) != nonogram.Painted || !slices.Contains(changed, at) {
			alike := alikeNeighbours(picture, at)
			byContrast[alike] = append(byContrast[alike], at)
		}
	}
	return slices.Concat(byContrast[:]...)
}

// alikeNeighbours counts the sides of a cell that have its colour. Around the picture all is blank.
func alikeNeighbours(picture nonogram.Grid, at domain.Point) int {
	alike := 0
	for _, side := range [...]domain.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		next := at.Add(side)
		painted := next.In(picture.Width(), picture.Height()) && picture.At(next) == nonogram.Painted
		if painted == (picture.At(at) == nonogram.Painted) {
			alike++
		}
	}
	return alike
}
