package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
)

func noise(r *rand.Rand, width, height int, density float64) nonogram.Puzzle {
	g := nonogram.NewGrid(width, height)
	for _, row := range g {
		for x := range row {
			if r.Float64() < density {
				row[x] = nonogram.Painted
			}
		}
	}
	return nonogram.FromPicture(g)
}

func start(t *testing.T, p nonogram.Puzzle, plan Plan) *search {
	board := logic.NewBoard(p)
	board.Propagate()
	known := board.Grid()
	s := &search{ctx: t.Context(), plan: plan, puzzle: p, model: newModel(p, known), reduceAt: plan.ReduceEvery}
	s.prepare(known)
	return s
}

// chancesSlowly sums over every way to paint row 0, whose cells have these odds.
func chancesSlowly(s *search, odds []float64) []float64 {
	chances, total := make([]float64, s.width), 0.0
	for mask := range 1 << s.width {
		row, weight := make([]nonogram.Cell, s.width), 1.0
		for x := range row {
			painted, value := mask>>x&1 == 1, s.value[s.cell(x, 0)]
			if painted {
				row[x], weight = nonogram.Painted, weight*odds[x]
			}
			if value != open && painted != (value == yes) {
				weight = 0
			}
		}
		if s.puzzle.Rows[0].Satisfied(row) {
			total += weight
			for x := range row {
				chances[x] += weight * float64(mask>>x&1)
			}
		}
	}
	for x := range chances {
		chances[x] /= total
	}
	return chances
}

func TestWeighingEqualsTheSumOverAllPlacements(t *testing.T) {
	r, weighed := rand.New(rand.NewPCG(1, 1)), 0
	for range 300 {
		s := start(t, noise(r, 2+r.IntN(10), 6, 0.2+0.3*r.Float64()), Tuned())
		s.belief = newBelief(&s.model)
		b, odds := s.belief, make([]float64, s.width)
		for x := range odds {
			opinion := 8*r.Float64() - 4
			b.opinions[s.cell(x, 0)][1], odds[x] = opinion, exp2(opinion)
		}
		if !s.weigh(0, s.unfixed(s.lines[0])) {
			continue
		}
		weighed++
		want, painted := chancesSlowly(s, odds), 0.0
		for x := b.from; x < b.to; x++ {
			if painted += b.rise[x]; math.Abs(painted-want[x]) > 1e-9 {
				t.Fatalf("%v: cell %d has the chance %v, want %v", s.puzzle.Rows[0], x, painted, want[x])
			}
		}
	}
	if weighed < 100 {
		t.Errorf("only %d rows were open", weighed)
	}
}

// These are puzzles of BenchmarkTail on which the beliefs are drawn to wrong pictures. Without
// any one of the lean, the bias and the habit, they take too many dives.
func TestWanderingLeavesPicturesThatNearlyFit(t *testing.T) {
	const most = 900 // dives, for all of them together
	dives := 0
	for _, seed := range []uint64{2035, 2092, 3975, 4775, 6942, 10423, 14862, 17354, 17383, 20212} {
		r := rand.New(rand.NewPCG(seed, 25))
		s := start(t, noise(r, 25, 25, 0.35+0.15*r.Float64()), Tuned())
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
