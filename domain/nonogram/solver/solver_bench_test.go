package solver

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
)

// Noise makes many short blocks, which is the most work for line logic.
func BenchmarkLineSolvable200(b *testing.B) {
	p := nonogram.FromPicture(noisePicture(rand.New(rand.NewPCG(1, 1)), 200, 200, 0.72))
	for b.Loop() {
		if got := Solve(b.Context(), p); got.Verdict != Unique || got.Logic != ByLine {
			b.Fatalf("%s by %s", got.Verdict, got.Logic)
		}
	}
}

func BenchmarkNoise(b *testing.B) {
	for _, side := range []int{30, 50} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 1))
			for b.Loop() {
				Solve(b.Context(), nonogram.FromPicture(noisePicture(r, side, side, 0.5)))
			}
		})
	}
}

// sparseNoise returns a 25×25 that is 35 to 50% painted, as in the tournaments.
func sparseNoise(seed uint64) nonogram.Puzzle {
	r := rand.New(rand.NewPCG(seed, 25))
	return nonogram.FromPicture(noisePicture(r, 25, 25, 0.35+0.15*r.Float64()))
}

// Each iteration is another puzzle, so -benchtime 10000x reports the slowest of 10,000.
func BenchmarkTail(b *testing.B) {
	var slowest time.Duration
	var slowestSeed, overASecond float64
	for seed := uint64(1); b.Loop(); seed++ {
		p, began := sparseNoise(seed), time.Now()
		if got := Solve(b.Context(), p); len(got.Solutions) == 0 {
			b.Fatalf("seed %d is %s", seed, got.Verdict)
		}
		took := time.Since(began)
		if took > slowest {
			slowest, slowestSeed = took, float64(seed)
		}
		if took > time.Second {
			overASecond++
		}
	}
	b.ReportMetric(slowest.Seconds(), "slowest-s")
	b.ReportMetric(slowestSeed, "slowest-seed")
	b.ReportMetric(overASecond, "over-1s")
}

func BenchmarkDominoes16(b *testing.B) {
	for b.Loop() {
		Solve(b.Context(), dominoPuzzle(16))
	}
}

// No puzzle has more literals than the largest with a block in every fourth
// cell. The figure is all the memory that the process has taken from the system.
func BenchmarkMemory(b *testing.B) {
	picture := nonogram.NewGrid(nonogram.MaxSide, nonogram.MaxSide)
	for y, row := range picture {
		for x := y % 4; x < len(row); x += 4 {
			row[x] = nonogram.Painted
		}
	}
	p := nonogram.FromPicture(picture)
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), 30*time.Second)
		Solve(ctx, p)
		cancel()
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "MB")
}
