package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/search"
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

func BenchmarkColourLines200(b *testing.B) {
	p := nonogram.FromPicture(patches(rand.New(rand.NewPCG(1, 1)), 200, 1500, 15))
	for b.Loop() {
		if got := Solve(b.Context(), p); got.Verdict != Unique || got.Logic != ByLine {
			b.Fatalf("%s by %s", got.Verdict, got.Logic)
		}
	}
}

func BenchmarkColourNoise(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		Solve(b.Context(), nonogram.FromPicture(colourNoise(r, 30, 30, 0.5, 2+r.IntN(3))))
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
	reportMemory(b, func(ctx context.Context) { Solve(ctx, p) })
}

// Every colour can go in every cell, and the search only just has room for their
// literals. Probing would take all the time, so it is left out.
func BenchmarkColourMemory(b *testing.B) {
	picture := nonogram.NewGrid(nonogram.MaxSide, nonogram.MaxSide)
	for y, row := range picture {
		for x := y % 10; x < len(row); x += 10 {
			row[x] = nonogram.Letter((x/10 + y/10) % 16)
		}
	}
	board := logic.NewBoard(nonogram.FromPicture(picture))
	board.Propagate()
	reportMemory(b, func(ctx context.Context) {
		if _, err := search.Solutions(ctx, board, search.Tuned()); !errors.Is(err, search.ErrMemory) {
			b.Fatalf("the search did not fill its memory: %v", err)
		}
	})
}

func reportMemory(b *testing.B, solve func(context.Context)) {
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), 30*time.Second)
		solve(ctx)
		cancel()
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "MB")
}
