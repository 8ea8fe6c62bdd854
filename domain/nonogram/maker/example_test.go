package maker_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/maker"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func ExampleGenerate() {
	picture, err := maker.Generate(context.Background(), maker.Recipe{Width: 12, Height: 8, Level: solver.Medium, Seed: 7})
	if err != nil {
		panic(err)
	}
	fmt.Println(strings.Join(picture.Strings(), "\n"))
	// Output:
	// ..####....##
	// ...###..##..
	// ##..##..##..
	// ##......#...
	// ###...###...
	// ###...######
	// ####....###.
	// .##.....##..
}

func ExampleRepair() {
	picture, _ := nonogram.ParseGrid(
		"#.",
		".#",
	)
	report, _ := maker.Review(context.Background(), picture)
	changes, _ := maker.Repair(context.Background(), picture)
	fmt.Println(report.Verdict, "in", len(report.Ambiguous), "cells; invert", changes)
	// Output: multiple in 4 cells; invert [{0 0}]
}
