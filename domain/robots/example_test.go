package robots_test

import (
	"fmt"
	"log"
	"time"

	"github.com/grilla/grilla/domain/robots"
)

func ExampleRecipe_Draw() {
	board, err := robots.Recipe{Width: new(8), Height: new(3), Robots: new(2)}.Draw(42)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(board)
	// Output:
	// .R.*..*.
	// .*.*.**.
	// R*.*.***
}

func ExamplePlayback() {
	start := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	playback := robots.NewPlayback(30).Play(start)
	fmt.Println(playback.Tick(start.Add(2*time.Second)), playback.Tick(start.Add(time.Hour)))
	// Output: 4 30
}
