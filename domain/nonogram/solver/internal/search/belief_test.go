package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
)

func noise(r *rand.Rand, width, height int, density float64) nonogram.Grid {
	g := nonogram.NewGrid(width, height)
	for _, row := range g {
		for x := range row {
			if r.Float64() < density {
				row[x] = nonogram.Painted
			}
		}
	}
	return g
}

func start(t *testing.T, p nonogram.Puzzle, plan Plan) *search {
	board := logic.NewBoard(p)
	board.Propagate()
	s := &search{ctx: t.Context(), plan: plan, puzzle: board.Puzzle, model: newModel(board), reduceAt: plan.ReduceEvery}
	s.prepare(board)
	return s
}

// chancesSlowly sums over every way to fill row 0, and returns by literal how likely each colour of each cell is.
func chancesSlowly(s *search) map[literal]float64 {
	chances, total, row := map[literal]float64{}, 0.0, make([]line.Ink, s.width)
	var fill func(x int, weight float64)
	fill = func(x int, weight float64) {
		if x < s.width {
			for row[x] = range s.options[s.cell(x, 0)].All() {
				odds := 1.0
				if row[x] != line.Empty {
					odds = exp2(s.belief.opinions[s.option(s.cell(x, 0), row[x])][1])
				}
				fill(x+1, weight*odds)
			}
		} else if s.puzzle.Clues[0].Satisfied(row) {
			total += weight
			for x, ink := range row {
				chances[s.option(s.cell(x, 0), ink)] += weight
			}
		}
	}
	fill(0, 1)
	for l := range chances {
		chances[l] /= total
	}
	return chances
}

func TestWeighingEqualsTheSumOverAllPlacements(t *testing.T) {
	r, weighed := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for round := range 900 {
		picture := noise(r, 2+r.IntN(9), 9, 0.2+0.3*r.Float64())
		for _, row := range picture {
			for x, cell := range row {
				if cell.IsPaint() && round%3 > 0 {
					row[x] = nonogram.Letter(r.IntN(1 + round%3))
				}
			}
		}
		s := start(t, nonogram.FromPicture(picture), Tuned())
		s.belief = newBelief(&s.model)
		for l := range s.belief.opinions {
			s.belief.opinions[l][1] = 8*r.Float64() - 4
		}
		blocks := s.unfixed(s.lines[0])
		if !s.weigh(0, blocks) {
			continue
		}
		weighed[s.coloured()]++
		want := chancesSlowly(s)
		for ink := range blocks.colours.All() {
			chance := 0.0
			for x := s.belief.from; x < s.belief.to; x++ {
				l := s.option(s.cell(int(x), 0), ink)
				if chance += s.belief.layers[s.layer(ink)].rise[x]; math.Abs(chance-want[l]) > 1e-9 {
					t.Fatalf("%v: ink %d of cell %d has the chance %v, want %v", s.puzzle.Clues[0], ink, x, chance, want[l])
				}
			}
		}
	}
	if min(weighed[false], weighed[true]) < 100 {
		t.Errorf("too few rows were open: %v", weighed)
	}
}

// These are puzzles of BenchmarkTail on which the beliefs are drawn to wrong pictures. Without
// any one of the lean, the bias and the habit, they take too many dives.
func TestWanderingLeavesPicturesThatNearlyFit(t *testing.T) {
	const most = 900 // dives, for all of them together
	dives := 0
	for _, seed := range []uint64{2035, 2092, 3975, 4775, 6942, 10423, 14862, 17354, 17383, 20212} {
		r := rand.New(rand.NewPCG(seed, 25))
		s := start(t, nonogram.FromPicture(noise(r, 25, 25, 0.35+0.15*r.Float64())), Tuned())
		for ; s.dive() != solved; s.backtrack(0) {
			if dives++; dives > most {
				t.Fatalf("seed %d is not solved", seed)
			}
		}
	}
	t.Logf("%d dives failed", dives)
}

// A block in every fourth cell makes the longest trail: each choice pushes whole lines of them.
func TestATurnEndsBeforeItsTrailOutgrowsTheMemory(t *testing.T) {
	picture := nonogram.NewGrid(80, 80)
	for y, row := range picture {
		for x := y % 4; x < len(row); x += 4 {
			row[x] = nonogram.Painted
		}
	}
	s := start(t, nonogram.FromPicture(picture), Tuned())
	s.plan.Memory = s.memory() + bytesPerStep*cap(s.trail)/8
	for range 6 {
		s.turn()
		if s.memory() > s.plan.Memory {
			t.Fatalf("%d bytes are held, with room for %d", s.memory(), s.plan.Memory)
		}
		s.backtrack(0)
	}
}
