package nonogram_test

import (
	"fmt"
	"log"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

func ExampleBoard_Put() {
	board, err := nonogram.NewBoard(nonogram.Puzzle{
		Rows: []nonogram.Clue{{2}, {1}},
		Cols: []nonogram.Clue{{1}, {2}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, at := range []domain.Point{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}} {
		row, col, err := board.Put(nonogram.Painted, at)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(board.Grid().Strings(), "row:", row, "column:", col, "solved:", board.Solved())
	}
	// Output:
	// [#. ..] row: false column: true solved: false
	// [## ..] row: true column: false solved: false
	// [## .#] row: true column: true solved: true
}

func ExampleFromPicture() {
	picture, err := nonogram.ParseGrid(
		"#.##",
		"....",
	)
	if err != nil {
		log.Fatal(err)
	}
	p := nonogram.FromPicture(picture)
	fmt.Printf("%q %q\n", p.Rows, p.Cols)
	// Output: ["1 2" "0"] ["1" "0" "1" "1"]
}

func ExamplePuzzle_Flaw() {
	p := nonogram.Puzzle{Rows: []nonogram.Clue{{2}}, Cols: []nonogram.Clue{{1}, {}}}
	flaw, _ := p.Flaw()
	fmt.Println(flaw)
	// Output: nonogram.unequal_sums Cols="1" Rows="2"
}
