package solver_test

import (
	"context"
	"fmt"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

func ExampleNextHint() {
	picture, _ := nonogram.ParseGrid(
		"###.",
		".#.#",
		"..#.",
		".#..",
	)
	puzzle := nonogram.FromPicture(picture)
	hint, _ := solver.NextHint(context.Background(), puzzle, puzzle.StartGrid())
	fmt.Println(hint.Line.Name(), hint.Why.Key, hint.Paint, hint.Cross)
	// Output: nonogram.column Number="2" hint.line_exact [{1 0} {1 1} {1 3}] [{1 2}]
}

func ExampleLineHint() {
	hint, ok := solver.LineHint(nonogram.Row(0), nonogram.Clue{4}, make([]nonogram.Cell, 6))
	fmt.Println(hint.Why.Key, hint.Paint, ok)
	// Output: hint.line_overlap [{2 0} {3 0}] true
}
