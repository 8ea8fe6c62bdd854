package maker_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

const benchSide = 30

// timeEach times every one of count cases, and reports their median, 95th percentile and worst.
func timeEach(b *testing.B, count int, run func(ctx context.Context, i int) error) {
	var times []time.Duration
	for b.Loop() {
		for i := range count {
			ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
			start := time.Now()
			err := run(ctx, i)
			times = append(times, time.Since(start))
			cancel()
			if err != nil {
				b.Fatalf("case %d: %v", i, err)
			}
		}
	}
	slices.Sort(times)
	for unit, percentile := range map[string]int{"p50-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(times[(len(times)-1)*percentile/100].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(count), "cases")
}

func BenchmarkGenerate(b *testing.B) {
	for _, level := range levels {
		b.Run(string(level), func(b *testing.B) {
			pictures := make([]nonogram.Grid, 100)
			timeEach(b, len(pictures), func(ctx context.Context, seed int) (err error) {
				pictures[seed], err = maker.Generate(ctx, maker.Recipe{Width: benchSide, Height: benchSide, Level: level, Seed: uint64(seed)})
				return err
			})
			var steps, subtle, open int
			for _, picture := range pictures {
				rating := rated(b, picture)
				steps, subtle, open = steps+rating.Steps, subtle+rating.Subtle, open+rating.Open
			}
			for unit, total := range map[string]int{"steps": steps, "subtle": subtle, "open": open} {
				b.ReportMetric(float64(total)/float64(len(pictures)), unit)
			}
		})
	}
}

// BenchmarkHint asks for a hint at every step of ten puzzles of each level.
// The hard ones' probes are timed apart too, and again with a wrong mark.
// Pen strokes stand for puzzles with many solutions, at their first hint.
func BenchmarkHint(b *testing.B) {
	type position struct {
		puzzle nonogram.Puzzle
		board  nonogram.Grid
	}
	positions := map[string][]position{}
	for _, level := range levels {
		for seed := range 10 {
			picture := generated(b, benchSide, benchSide, level, seed)
			p := nonogram.FromPicture(picture)
			followHints(b, picture, func(board nonogram.Grid, hint solver.Hint) {
				here := position{p, board.Clone()}
				positions[string(level)] = append(positions[string(level)], here)
				if hint.Kind == solver.HintProbe {
					wrong := position{p, board.Clone()}
					at := slices.Concat(hint.Paint, hint.Cross)[0]
					wrong.board[at.Y][at.X] = nonogram.Painted + picture.At(at)
					positions["probe"], positions["mistake"] = append(positions["probe"], here), append(positions["mistake"], wrong)
				}
			})
		}
	}
	for _, picture := range drawings(b)["strokes"] {
		p := nonogram.FromPicture(picture)
		positions["strokes"] = append(positions["strokes"], position{p, p.StartGrid()})
	}
	for _, name := range []string{"easy", "medium", "hard", "probe", "mistake", "strokes"} {
		b.Run(name, func(b *testing.B) {
			timeEach(b, len(positions[name]), func(ctx context.Context, i int) error {
				_, err := solver.NextHint(ctx, positions[name][i].puzzle, positions[name][i].board)
				return err
			})
		})
	}
}

// drawings returns what an editor sees: filled shapes with stray cells, and pen strokes from 1 to 100.
func drawings(b *testing.B) map[string][]nonogram.Grid {
	r := rand.New(rand.NewPCG(1, 1))
	sets := map[string][]nonogram.Grid{}
	for i := range 100 {
		shapes := generated(b, benchSide, benchSide, levels[i%len(levels)], i)
		for range r.IntN(20) {
			shapes = inverted(shapes, domain.Point{X: r.IntN(benchSide), Y: r.IntN(benchSide)})
		}
		sets["shapes"], sets["strokes"] = append(sets["shapes"], shapes), append(sets["strokes"], doodle(r, benchSide, 1+i))
	}
	return sets
}

func BenchmarkReview(b *testing.B) {
	for name, pictures := range drawings(b) {
		b.Run(name, func(b *testing.B) {
			timeEach(b, len(pictures), func(ctx context.Context, i int) error {
				_, err := maker.Review(ctx, pictures[i])
				return cmp.Or(err, ctx.Err())
			})
		})
	}
}

func BenchmarkRepair(b *testing.B) {
	for name, pictures := range drawings(b) {
		b.Run(name, func(b *testing.B) {
			var sizes []int
			timeEach(b, len(pictures), func(ctx context.Context, i int) error {
				changes, err := maker.Repair(ctx, pictures[i])
				if len(changes) > 0 {
					sizes = append(sizes, len(changes))
				}
				return err
			})
			slices.Sort(sizes)
			b.ReportMetric(float64(sizes[len(sizes)/2]), "p50-cells")
			b.ReportMetric(float64(slices.Max(sizes)), "max-cells")
		})
	}
}
