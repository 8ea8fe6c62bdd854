package planner

import (
	"math/rand/v2"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(rows ...string) robots.Board { return must(robots.ParseBoard(rows...)) }

func clean(tb testing.TB, strategy Strategy, board robots.Board) *robots.Simulation {
	tb.Helper()
	simulation, err := strategy.Clean(tb.Context(), board, 1)
	if err != nil || simulation.DirtLeft() > 0 {
		tb.Fatalf("%s does not finish (%v):\n%s", strategy.Name(), err, board)
	}
	return simulation
}

// plainBoard draws a board of any plain size, with any counts.
func plainBoard(seed uint64) robots.Board {
	random := rand.New(rand.NewPCG(seed, 0))
	return must(robots.Recipe{Width: new(3 + random.IntN(14)), Height: new(3 + random.IntN(14))}.Draw(seed))
}

// walledBoard draws rubble, a maze or a winding corridor, from nearly empty to
// packed with robots. Rubble may leave several rooms, each with its own robots.
func walledBoard(seed uint64, side, mostDirt int) robots.Board {
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		board := must(robots.NewBoard(1+random.IntN(side), 1+random.IntN(side)))
		board = []func(robots.Board, *rand.Rand) robots.Board{rubble, maze, corridor}[seed%3](board, random)
		free := board.Places(robots.Clean)
		if len(free) < 2 {
			continue
		}
		random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
		dirt := 1 + random.IntN(min(len(free)-1, mostDirt))
		crowd := 1 + random.IntN(1+random.IntN(min(len(free)-dirt, robots.MaxRobots)))
		board = board.With(robots.Dirt, free[:dirt]...).With(robots.Robot, free[dirt:dirt+crowd]...)
		if board = board.With(robots.Clean, board.Unreachable()...); board.Validate() == nil {
			return board
		}
	}
}

func rubble(board robots.Board, random *rand.Rand) robots.Board {
	share := 0.45 * random.Float64()
	var walls []domain.Point
	for _, p := range board.Places(robots.Clean) {
		if random.Float64() < share {
			walls = append(walls, p)
		}
	}
	return board.With(robots.Wall, walls...)
}

// maze digs passages one cell wide, with one way between any two places.
func maze(board robots.Board, random *rand.Rand) robots.Board {
	board = board.With(robots.Wall, board.Places(robots.Clean)...).With(robots.Clean, domain.Point{})
	var dig func(from domain.Point)
	dig = func(from domain.Point) {
		for _, i := range random.Perm(4) {
			side := []domain.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}[i]
			if to := from.Add(side).Add(side); to.In(board.Width(), board.Height()) && board.At(to) == robots.Wall {
				board = board.With(robots.Clean, from.Add(side), to)
				dig(to)
			}
		}
	}
	dig(domain.Point{})
	return board
}

// corridor leaves one passage, one cell wide, that winds over the whole board.
func corridor(board robots.Board, _ *rand.Rand) robots.Board {
	var walls []domain.Point
	for _, p := range board.Places(robots.Clean) {
		if p.Y%4 == 1 && p.X < board.Width()-1 || p.Y%4 == 3 && p.X > 0 {
			walls = append(walls, p)
		}
	}
	return board.With(robots.Wall, walls...)
}
