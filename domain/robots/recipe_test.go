package robots

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// People write seeds down. If this test fails, the change is wrong: never update the sum.
func TestASeedGivesTheSameBoardInEveryRelease(t *testing.T) {
	rooms, furnished := parse("...#......", "...#..##..", "...#......"), parse("R..#..*R", "*.......")
	sum := sha256.New()
	for seed := range uint64(300) {
		width, height := new(3+int(seed%14)), new(3+int(seed/14%14))
		for _, recipe := range []Recipe{
			{}, {Width: width, Height: height}, {Dirt: new(30)}, {Robots: new(7)}, {Dirt: new(20), Robots: new(4)},
			{Layout: rooms}, {Layout: rooms, Robots: new(9)}, {Layout: furnished, Dirt: new(5)}, {Layout: furnished, Robots: new(3)},
		} {
			sum.Write([]byte(must(recipe.Draw(seed * 0x0123456789abcdef)).String()))
		}
	}
	if got, want := fmt.Sprintf("%x", sum.Sum(nil)), "e753438397dfae0d5e140664d17c789fd13891d3e58439965810944e36df576b"; got != want {
		t.Errorf("the boards sum to %s", got)
	}
}

func TestCountsThatAreLeftOutCoverTheirRanges(t *testing.T) {
	seen := map[[2]int]bool{}
	for seed := range uint64(2000) {
		board := must(Recipe{Width: new(5), Height: new(3)}.Draw(seed))
		dirt, robots := board.Count(Dirt), board.Count(Robot)
		seen[[2]int{dirt, robots}] = true
		if dirt < 1 || dirt > 6 || robots < 1 || robots > max(1, dirt/2) {
			t.Fatalf("seed %d has %d dirt and %d robots", seed, dirt, robots)
		}
		if again := must(Recipe{Width: new(5), Height: new(3), Dirt: &dirt, Robots: &robots}.Draw(seed)); again != board {
			t.Fatalf("seed %d gives another board when its counts are given", seed)
		}
	}
	if want := 1 + 1 + 1 + 2 + 2 + 3; len(seen) != want {
		t.Errorf("only these counts came up: %v", seen)
	}
}

func TestEnoughDirtIsDrawnForTheRobots(t *testing.T) {
	for robots := 1; robots <= 24; robots++ {
		for seed := range uint64(20) {
			if board := must(Recipe{Robots: &robots}.Draw(seed)); board.Count(Robot) != robots || max(1, board.Count(Dirt)/2) < robots {
				t.Fatalf("%d robots get\n%s", robots, board)
			}
		}
	}
}

func TestALayoutIsFilledInItsLargestRoom(t *testing.T) {
	for seed := range uint64(20) {
		board := must(Recipe{Layout: parse("..#...", "..#..."), Dirt: new(4), Robots: new(2)}.Draw(seed))
		if must(board.Resize(3, 2)) != parse("..#", "..#") || board.Count(Clean) != 4 {
			t.Fatalf("got\n%s", board)
		}
	}
}

func TestALayoutKeepsWhatIsNotCounted(t *testing.T) {
	layout := parse("R..*", "#..*")
	if got := must(Recipe{Layout: layout}.Draw(1)); got != layout {
		t.Errorf("got\n%s", got)
	}
	if got := must(Recipe{Layout: layout, Robots: new(5)}.Draw(1)); got != parse("RRR*", "#RR*") {
		t.Errorf("got\n%s", got)
	}
}

func TestACountOutsideItsRangeIsRefusedWithTheRange(t *testing.T) {
	for want, recipe := range map[string]Recipe{
		`robots.width_range Got="2" Max="16" Min="3"`:     {Width: new(2)},
		`robots.height_range Got="17" Max="16" Min="3"`:   {Height: new(17)},
		`robots.dirt_range Got="0" Max="49" Min="1"`:      {Dirt: new(0)},
		`robots.dirt_range Got="4" Max="3" Min="1"`:       {Width: new(3), Height: new(3), Dirt: new(4)},
		`robots.robots_range Got="25" Max="24" Min="1"`:   {Robots: new(25)},
		`robots.robots_range Got="-1" Max="24" Min="1"`:   {Robots: new(-1)},
		`robots.robots_for_dirt Dirt="7" Got="4" Max="3"`: {Dirt: new(7), Robots: new(4)},
		`robots.robots_for_dirt Dirt="3" Got="2" Max="1"`: {Layout: parse("...."), Dirt: new(3), Robots: new(2)},
		`robots.robots_range Got="201" Max="200" Min="1"`: {Layout: must(NewBoard(64, 64)), Robots: new(201)},
		`robots.robots_range Got="4" Max="3" Min="1"`:     {Layout: parse("...."), Robots: new(4)},
		`robots.no_room`:  {Layout: parse(".#.")},
		`robots.no_robot`: {Layout: parse(".*.")},
	} {
		if _, err := recipe.Draw(1); refusal(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
