package format_test

import (
	"fmt"
	"log"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
)

func ExampleRead() {
	file, err := format.Read("init.pl", []byte(`init([[2], [1]], [[1], [2]], [["#", _], ["X", _]]).`))
	if err != nil {
		log.Fatal(err)
	}
	p := file.Puzzles[0]
	fmt.Println(p.Rows, p.Cols, p.Start.Strings())
	// Output: [2 1] [1 2] [#. X.]
}

func ExampleWrite() {
	p := nonogram.Puzzle{Rows: []nonogram.Clue{{1, 1}, {3}}, Cols: []nonogram.Clue{{2}, {1}, {2}}}
	export, err := format.Write(format.Tatham, p, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", export.Data)
	// Output: 3x2:2/1/2/1.1/3
}

func ExamplePut() {
	answer, err := format.Put(`put("#", [0,1], [[2],[1]], [[1],[2]], [["#",_],[_,_]], G, R, C)`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
	// Output:
	// G = [["#", "#"], [_, _]],
	// R = 1,
	// C = 0.
}
