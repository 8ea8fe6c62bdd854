package planner

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// layout returns a board of any size, with walls where the function says.
func layout(width, height int, wall func(x, y int) bool) robots.Board {
	rows := make([]string, height)
	for y := range rows {
		row := []byte(strings.Repeat(".", width))
		for x := range row {
			if wall(x, y) {
				row[x] = byte(robots.Wall)
			}
		}
		rows[y] = string(row)
	}
	return parse(rows...)
}

func open(width, height int) robots.Board {
	return layout(width, height, func(int, int) bool { return false })
}

// warehouse is 340×164: shelves of 10×2 with aisles two cells wide, between two open halls.
func warehouse() robots.Board {
	return layout(340, 164, func(x, y int) bool {
		return x == 0 || x == 339 || y == 0 || y == 163 || x > 50 && x < 289 && (x-51)%12 < 10 && (y+1)%4 < 2
	})
}

func scatter(board robots.Board, dirt, count int) robots.Board {
	return must(robots.Recipe{Layout: board, Dirt: &dirt, Robots: &count}.Draw(1))
}

func TestDistancesSurviveTheReuseOfWaves(t *testing.T) {
	f, random := must(newFloor(scatter(warehouse(), 1500, 1))), rand.New(rand.NewPCG(1, 1))
	fresh := f.newWave()
	for range 3000 {
		i := random.IntN(len(f.dirt) - 20)
		from, to := f.dirt[i+random.IntN(20)], f.dirt[i]
		if f.manhattan(from, to) > 40 {
			from = to
		}
		clear(fresh.reached)
		if got, want := f.distance(from, to), fresh.from(to).distance(from, far); got != want {
			t.Fatalf("from %v to %v is %d, want %d", f.points[from], f.points[to], got, want)
		}
	}
	if kept := len(f.kept) * len(f.points); kept < keptCells || kept > keptCells+len(f.points) {
		t.Errorf("the waves hold %d cells", kept)
	}
}

// The walk is longer than the network can say, and the map wider than a byte or an int16 can.
func TestALongPassageIsCleanedAndItsBoundIsExact(t *testing.T) {
	board := parse("#R" + strings.Repeat(".", 39_999) + "*")
	for _, strategy := range []Strategy{Greedy{}, Optimized{}, Explorer{Sense: 1}} {
		if run := must(Plan(t.Context(), strategy, board, 1)); run.Ticks() != 40_001 || !run.Optimal() {
			t.Errorf("%s takes %d ticks, over a bound of %d", strategy.Name(), run.Ticks(), run.LowerBound())
		}
	}
}

func TestMoreDirtThanANetworkHoldsIsCleaned(t *testing.T) {
	board := scatter(layout(90, 90, func(x, y int) bool { return x%9 == 4 && y%9 > 2 }), maxNetworkDirt+1, 50)
	greedy, optimized := must(Plan(t.Context(), Greedy{}, board, 1)), must(Plan(t.Context(), Optimized{}, board, 1))
	if bound := greedy.LowerBound(); !optimized.Complete() || optimized.Ticks() > greedy.Ticks() || optimized.Ticks() < bound || bound < 2*maxNetworkDirt/50 {
		t.Errorf("greedy takes %d ticks and optimized %d, over a bound of %d", greedy.Ticks(), optimized.Ticks(), bound)
	}
}

func TestARunPastTheLimitIsRefused(t *testing.T) {
	board := parse(strings.Repeat("R", robots.MaxRobots) + strings.Repeat(".", maxActions/robots.MaxRobots) + "*")
	_, err := Greedy{}.Clean(t.Context(), board, 1)
	if reason, _ := domain.Reason(err); reason.String() != `robots.run_too_long Left="1" Ticks="20000"` {
		t.Errorf("got %v", err)
	}
}

// BenchmarkMaps plans on the largest maps. Its MB are all that the process has
// ever taken from the system, so run one at a time to see what each takes.
func BenchmarkMaps(b *testing.B) {
	field := func() robots.Board { return open(316, 316) }
	for _, m := range []struct {
		name         string
		layout       func() robots.Board
		dirt, robots int
	}{
		{"warehouse", warehouse, 200, 40},
		{"warehouse", warehouse, maxNetworkDirt, 200},
		{"warehouse", warehouse, 19_000, 200},
		{"open", field, 99_000, 2},
		{"open", field, 99_000, 200},
		{"corridor", func() robots.Board { return corridor(field(), nil) }, 2000, 200},
	} {
		for _, strategy := range Strategies() {
			b.Run(fmt.Sprintf("%s,dirt=%d,robots=%d/%s", m.name, m.dirt, m.robots, strategy.Name()), func(b *testing.B) {
				board := scatter(m.layout(), m.dirt, m.robots)
				for b.Loop() {
					run := must(Plan(b.Context(), strategy, board, 1))
					b.ReportMetric(float64(run.Ticks()), "ticks")
					b.ReportMetric(float64(run.LowerBound()), "bound")
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.Sys>>20), "MB")
			})
		}
	}
}
