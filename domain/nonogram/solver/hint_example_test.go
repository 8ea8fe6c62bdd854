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
