package planner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/domain/robots/planner"
)

func ExamplePlan() {
	// The nearest dirt is not the best to start with.
	board, err := robots.ParseBoard("*..R.*....*")
	if err != nil {
		log.Fatal(err)
	}
	for _, strategy := range []planner.Strategy{planner.Greedy{}, planner.Optimized{}} {
		run, err := planner.Plan(context.Background(), strategy, board, 1)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(run.Strategy(), run.Ticks(), run.Optimal())
	}
	// Output:
	// greedy 20 false
	// optimized 16 true
}
