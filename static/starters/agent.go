//go:build ignore

// grilla robots run --tick-timeout 1m -- go run agent.go
package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

var random = rand.New(rand.NewPCG(1, 1))

func decide(x, y int, board []string) string {
	dx, dy, nearest := 0, 0, -1
	for j, row := range board {
		for i, cell := range row {
			if distance := abs(i-x) + abs(j-y); cell == '*' && (nearest < 0 || distance < nearest) {
				dx, dy, nearest = i-x, j-y, distance
			}
		}
	}
	switch {
	case nearest < 0 || random.Float64() < 0.2: // a random step gets round walls and robots
		return []string{"up", "down", "left", "right"}[random.IntN(4)]
	case dx >= abs(dy):
		return "right"
	case -dx >= abs(dy):
		return "left"
	case dy > 0:
		return "down"
	}
	return "up"
}

func abs(n int) int { return max(n, -n) }

func main() {
	var seen struct {
		Board  []string
		Robots [][2]int
	}
	for input := json.NewDecoder(os.Stdin); input.Decode(&seen) == nil; {
		var words []string
		for _, robot := range seen.Robots {
			words = append(words, decide(robot[0], robot[1], seen.Board))
		}
		fmt.Println(strings.Join(words, " "))
	}
}
