package retroscreen_test

import (
	"fmt"
	"log"

	"github.com/grilla/grilla/domain/retroscreen"
)

func Example() {
	drawing, err := retroscreen.New(10, 3)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range []string{"new x 3 1 4 2", "new o 1 0 3 2", "move x 20 0"} {
		if _, err := drawing.Play(line); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Print(drawing.Screen())
	// Output:
	// retroscreen.outside Bottom="2" Right="9" Symbol="x"
	// -ooo------
	// -oooxxx---
	// ---xxxx---
}

// A server resolves a move, stores its event, and only then applies it.
func ExampleDrawing_Resolve() {
	drawing, err := retroscreen.New(5, 3)
	if err != nil {
		log.Fatal(err)
	}
	outcome, err := drawing.Resolve("FRAME  #  0 0  5 3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outcome.Event, drawing.Steps())
	if _, err := drawing.Apply(outcome.Event); err != nil {
		log.Fatal(err)
	}
	fmt.Print(drawing.Screen())
	// Output:
	// frame # 0 0 5 3 0
	// #####
	// #---#
	// #####
}
