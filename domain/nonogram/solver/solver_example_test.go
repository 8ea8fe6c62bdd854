package solver_test

import (
	"context"
	"fmt"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func ExampleSolve() {
	puzzle := nonogram.Puzzle{
		Rows: []nonogram.Clue{{1, 1}, {3}, {1}},
		Cols: []nonogram.Clue{{2}, {2}, {2}},
	}
	result := solver.Solve(context.Background(), puzzle)
	fmt.Println(result.Verdict, "by", result.Logic, result.Solutions[0].Strings())
	// Output: unique by line [#.# ### .#.]
}

func ExampleDeduce() {
	// The top row is forced, and the two cells below it can trade places.
	puzzle := nonogram.Puzzle{
		Rows: []nonogram.Clue{{2}, {}, {1}, {1}},
		Cols: []nonogram.Clue{{1, 1}, {1, 1}},
	}
	known, err := solver.Deduce(context.Background(), puzzle, solver.ByProbe)
	fmt.Println(known.Strings(), err)
	// Output: [## XX .. ..] <nil>
}
