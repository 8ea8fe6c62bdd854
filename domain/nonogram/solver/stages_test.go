package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/price"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/search"
)

// forcedPlans make each stage of the search do the work, even on a small puzzle.
var forcedPlans = map[string]search.Plan{
	"tuned":         search.Tuned(),
	"runs":          {RunLength: 100, ReduceEvery: 1000, PriceAfter: 1e9, Memory: 1 << 30},
	"restarts":      {RunLength: 1, ReduceEvery: -1000, PriceAfter: 1e9, Memory: 1 << 30},
	"dives":         {Dive: true, RunLength: 1, ReduceEvery: 1000, PriceAfter: 1e9, Memory: 1 << 30},
	"swaps":         {Swap: true, RunLength: 100, ReduceEvery: 1000, PriceAfter: 1e9, Memory: 1 << 30},
	"pricing":       {RunLength: 1, ReduceEvery: 1000, Memory: 1 << 30},
	"little memory": {RunLength: 3, ReduceEvery: 1000, PriceAfter: 1e9, Memory: 256 << 10},
}

// checkPlans searches with every plan, straight after line logic.
func checkPlans(t *testing.T, p nonogram.Puzzle, count int) {
	t.Helper()
	board := logic.NewBoard(p)
	if !board.Propagate() {
		checkSolutions(t, p, nil, count)
		return
	}
	for name, plan := range forcedPlans {
		found, err := search.Solutions(t.Context(), board, plan)
		if err != nil || len(found) != count {
			t.Fatalf("%+v has %d solutions; %s found %d, %v", p, count, name, len(found), err)
		}
		checkSolutions(t, p, found, count)
	}
}

func TestEachStageEqualsBruteForce(t *testing.T) { inEachKind(t, testEachStageEqualsBruteForce) }

func testEachStageEqualsBruteForce(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 1500 {
		p := smallPuzzle(r, colours(r))
		checkPlans(t, p, bruteForce(p))
	}
}

// branch counts solutions, up to two, with line logic alone between guesses.
func branch(ctx context.Context, p nonogram.Puzzle) int {
	known, err := Deduce(ctx, p, ByLine)
	if err != nil {
		return 0
	}
	for _, row := range known {
		if x := slices.Index(row, nonogram.Blank); x >= 0 {
			found := 0
			for _, cell := range values(p) {
				if p.Start, row[x] = known, cell; found < 2 {
					found += branch(ctx, p)
				}
			}
			return min(found, 2)
		}
	}
	return 1
}

// These puzzles are past brute force, and large enough for many conflicts.
func TestEachStageEqualsPlainBranching(t *testing.T) {
	inEachKind(t, testEachStageEqualsPlainBranching)
}

func testEachStageEqualsPlainBranching(t *testing.T, colours func(*rand.Rand) int) {
	r := rand.New(rand.NewPCG(3, 3))
	var seen [3]int
	for range 120 {
		p := nonogram.FromPicture(colourNoise(r, 10+r.IntN(4), 10+r.IntN(4), 0.33+0.1*r.Float64(), colours(r)))
		for range r.IntN(4) {
			swapRows(r, p)
		}
		count := branch(t.Context(), p)
		seen[count]++
		checkPlans(t, p, count)
	}
	if slices.Contains(seen[:], 0) {
		t.Errorf("puzzles by count of solutions: %v", seen)
	}
}

// checkProved fails if a solution goes against a cell that is said to be proved.
func checkProved(t *testing.T, p nonogram.Puzzle, before, after nonogram.Grid) (proved int) {
	t.Helper()
	for y, row := range after {
		for x, cell := range row {
			if cell == before[y][x] {
				continue
			}
			proved++
			p.Start = before.Clone()
			if p.Start[y][x] = cell ^ nonogram.Painted ^ nonogram.Crossed; branch(t.Context(), p) > 0 {
				t.Fatalf("%+v: cell %d,%d need not be %v", p, y, x, cell)
			}
		}
	}
	return proved
}

func TestPricesProveOnlyWhatIsTrue(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	proved, refuted := 0, 0
	for range 600 {
		p := smallPuzzle(r, 0)
		known := p.StartGrid()
		if price.New(p).Prove(t.Context(), known) == price.NoSolution {
			refuted++
			checkSolutions(t, p, nil, bruteForce(p))
		}
		proved += checkProved(t, p, p.Start, known)
	}
	if proved == 0 || refuted == 0 {
		t.Errorf("%d cells proved and %d puzzles refuted", proved, refuted)
	}
}

// probeSlowly is probing as it is defined, with no shortcut.
func probeSlowly(ctx context.Context, p nonogram.Puzzle) (nonogram.Grid, error) {
	known, err := Deduce(ctx, p, ByLine)
	for at := 0; err == nil && at < p.Width()*p.Height(); at++ {
		x, y := at%p.Width(), at/p.Width()
		if known[y][x] != nonogram.Blank {
			continue
		}
		var sides []nonogram.Grid
		for _, cell := range []nonogram.Cell{nonogram.Painted, nonogram.Crossed} {
			p.Start = known.Clone()
			p.Start[y][x] = cell
			if side, err := Deduce(ctx, p, ByLine); err == nil {
				sides = append(sides, side)
			}
		}
		if len(sides) == 0 {
			return nil, ErrContradiction
		}
		for y, row := range sides[0] {
			for x := range row {
				row[x] &= sides[len(sides)-1][y][x]
			}
		}
		if p.Start = sides[0]; !reflect.DeepEqual(p.Start, known) {
			return probeSlowly(ctx, p)
		}
	}
	return known, err
}

func TestProbingEqualsItsDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for i := range 400 {
		p := smallPuzzle(r, 0)
		switch i % 100 {
		case 0: // long lines, and more of them than a set of lines has bits
			p = nonogram.FromPicture(noisePicture(r, 130, 3, 0.6))
		case 1, 2, 3, 4, 5, 6, 7, 8:
			p = nonogram.FromPicture(noisePicture(r, 14, 14, 0.42))
		}
		want, wantErr := probeSlowly(t.Context(), p)
		if got, err := Deduce(t.Context(), p, ByProbe); !errors.Is(err, wantErr) || !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v:\n got %v %v\nwant %v %v", p, got, err, want, wantErr)
		}
	}
}
