package search

import (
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

func TestLayFindsTheBestOfAllPlacements(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		width := 1 + r.IntN(10)
		s := start(t, noise(r, width, 2, r.Float64()), Tuned())
		p := newPictures(&s.model)
		cells := p.rows[:width]
		for x := range cells {
			cells[x].lean = r.Int32N(200) - 100
		}
		p.lay(s.bounds[s.lines[0].from:s.lines[0].to], cells, p.starts)

		worth := func(painted func(x int) bool) (sum int32, fits bool) {
			row := make([]nonogram.Cell, width)
			for x := range row {
				if painted(x) {
					row[x], sum = nonogram.Painted, sum+cells[x].lean
				}
			}
			return sum, s.puzzle.Rows[0].Satisfied(row)
		}
		got, ok := worth(func(x int) bool { return cells[x].laid > 0 })
		for mask := range 1 << width {
			if other, fits := worth(func(x int) bool { return mask>>x&1 == 1 }); !ok || fits && other > got {
				t.Fatalf("%v is laid as %v, and %b is worth more", s.puzzle.Rows[0], cells, mask)
			}
		}
	}
}

// Runs of a single conflict find nothing by themselves, so this holds reconciling to finding solutions.
func TestReconcilingFindsSolutions(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 1))
		s := start(t, noise(r, 22, 17, 0.45), Plan{RunLength: 1})
		result := undecided
		for turn := 0; turn < 100 && result == undecided; turn++ {
			s.backtrack(0)
			result = s.reconcile()
		}
		if result != solved {
			t.Errorf("seed %d is not solved", seed)
		}
	}
}
