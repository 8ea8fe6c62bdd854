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
