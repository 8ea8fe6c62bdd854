package planner

import (
	"fmt"
	"testing"

	"github.com/grilla/grilla/domain/robots"
)

// Each iteration of these benchmarks is another board, so -benchtime 1000000x
// runs a million. A simulation refuses any collision, which fails the benchmark.

func BenchmarkDrawnBoards(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		clean(b, Greedy{}, plainBoard(seed))
	}
}

func BenchmarkWalledBoards(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		checkOptimized(b, walledBoard(seed, 16, 40))
	}
}

// BenchmarkTable measures the table in docs/performance.md.
func BenchmarkTable(b *testing.B) {
	for _, size := range [][2]int{{20, 2}, {40, 4}, {60, 6}, {100, 10}, {120, 30}} {
		recipe := robots.Recipe{Width: new(16), Height: new(16), Dirt: &size[0], Robots: &size[1]}
		b.Run(fmt.Sprintf("dirt=%d,robots=%d", size[0], size[1]), func(b *testing.B) { measure(b, recipe) })
	}
}

func BenchmarkLargest(b *testing.B) {
	open := must(robots.NewBoard(robots.MaxSide, robots.MaxSide))
	b.Run("open", func(b *testing.B) {
		measure(b, robots.Recipe{Layout: open, Dirt: new(2000), Robots: new(robots.MaxRobots)})
	})
	b.Run("full", func(b *testing.B) {
		measure(b, robots.Recipe{Layout: open, Dirt: new(open.Count(robots.Clean) - robots.MaxRobots), Robots: new(robots.MaxRobots)})
	})
	winding := corridor(open, nil)
	b.Run("corridor", func(b *testing.B) {
		measure(b, robots.Recipe{Layout: winding, Dirt: new(1000), Robots: new(robots.MaxRobots)})
	})
	b.Run("queue", func(b *testing.B) {
		measure(b, robots.Recipe{Layout: winding.With(robots.Robot, winding.Places(robots.Clean)[:robots.MaxRobots]...), Dirt: new(1000)})
	})
}

func measure(b *testing.B, recipe robots.Recipe) {
	for _, strategy := range Strategies() {
		b.Run(strategy.Name(), func(b *testing.B) {
			sums := map[string]int{"optimal": 0}
			for seed := uint64(1); b.Loop(); seed++ {
				run := must(Plan(b.Context(), strategy, must(recipe.Draw(seed)), seed))
				sums["ticks"] += run.Ticks()
				sums["steps"] += run.Travelled(run.Ticks())
				sums["bound"] += run.LowerBound()
				if run.Optimal() {
					sums["optimal"]++
				}
			}
			for unit, sum := range sums {
				b.ReportMetric(float64(sum)/float64(b.N), unit+"/op")
			}
		})
	}
}
