package planner

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

func TestExplorerFinishes(t *testing.T) {
	for seed := range uint64(600) {
		explorer := Explorer{Sense: []int{0, 1, 1, 2, 5, 1 << 30, 1}[seed%7]}
		clean(t, explorer, plainBoard(seed))
		clean(t, explorer, walledBoard(seed, 14, 60))
	}
}

// Whatever is changed where the robots have not sensed by some tick, they do the same up to and in that tick.
func TestExplorerUsesOnlyWhatItHasSensed(t *testing.T) {
	compared := 0
	for seed := range uint64(400) {
		board, explorer, random := walledBoard(seed, 14, 30), Explorer{Sense: int(seed % 4)}, rand.New(rand.NewPCG(seed, 1))
		run := clean(t, explorer, board).Run("", 0, 0)
		until, other := random.IntN(run.Ticks()), board
		for _, p := range slices.Concat(board.Places(robots.Clean), board.Places(robots.Dirt), board.Places(robots.Wall)) {
			// A robot that senses only its own cell still feels the wall that it steps into.
			felt := explorer.Sense == 0 && slices.ContainsFunc(beside(p), func(q domain.Point) bool { return run.Sensed(q, until) })
			if cell := []robots.Cell{robots.Clean, robots.Dirt, robots.Wall}[random.IntN(3)]; !run.Sensed(p, until) &&
				(!felt || board.At(p) != robots.Wall && cell != robots.Wall) {
				other = other.With(cell, p)
			}
		}
		if other == board {
			continue
		}
		if other = other.With(robots.Wall, slices.DeleteFunc(other.Unreachable(), func(p domain.Point) bool { return run.Sensed(p, until) })...); other.Validate() != nil {
			continue
		}
		compared++
		again := clean(t, explorer, other).Run("", 0, 0)
		for tick := range min(until+1, again.Ticks()) {
			for robot := range run.Robots() {
				if run.Robot(robot, tick).Reason != again.Robot(robot, tick).Reason || run.Robot(robot, tick+1).Place != again.Robot(robot, tick+1).Place {
					t.Fatalf("%+v: robot %d differs at tick %d of %d between\n%sand\n%s", explorer, robot, tick, until, board, other)
				}
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d pairs of boards were compared", compared)
	}
}

func TestExplorerTakesAtMostTwiceGreedysTicks(t *testing.T) {
	var explorer, greedy int
	for seed := range uint64(200) {
		board := must(robots.Recipe{Width: new(16), Height: new(16), Dirt: new(40), Robots: new(4)}.Draw(seed))
		explorer += clean(t, Explorer{Sense: 1}, board).Ticks()
		greedy += clean(t, Greedy{}, board).Ticks()
	}
	t.Logf("explorer takes %d ticks, and greedy %d", explorer, greedy)
	if explorer > 2*greedy {
		t.Fail()
	}
}
