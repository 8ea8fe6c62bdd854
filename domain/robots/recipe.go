package robots

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/grilla/grilla/domain"
)

// The sides of a plain board: one that a [Recipe] draws with no layout.
const (
	MinPlainSide     = 3
	MaxPlainSide     = 16
	DefaultPlainSide = 10
)

// Recipe says how to draw boards. Every field may be left out.
//
// A plain board of N cells has 1 to N/2 − 1 dirt, and 1 robot to half as many
// robots as dirt. A count that is left out is drawn from its range, dirt first.
//
// A Layout gives the size and the walls. If it has neither dirt nor robots,
// both are drawn on its largest room. Otherwise it keeps its own, except those
// whose count is given. Given counts only have to fit.
type Recipe struct {
	Width  *int  `json:"width,omitempty"`
	Height *int  `json:"height,omitempty"`
	Dirt   *int  `json:"dirt,omitempty"`
	Robots *int  `json:"robots,omitempty"`
	Layout Board `json:"layout,omitzero"`
}

// MapDirt is how much dirt [RecipeFor] puts on a map.
const MapDirt = 100

// RecipeFor returns the recipe for a layout whose counts were not given. A map with walls
// alone, and a side over [MaxSide], gets [MapDirt]: a count drawn from its range would be thousands.
func RecipeFor(layout Board) Recipe {
	recipe := Recipe{Layout: layout}
	bare := layout.Count(Dirt)+layout.Count(Robot) == 0
	if bare && max(layout.Width(), layout.Height()) > MaxSide && len(layout.freeCells()) > 2*MapDirt+MaxRobots {
		recipe.Dirt = new(MapDirt)
	}
	return recipe
}

// Draw returns the valid board that the seed gives, which is the same in every
// release. Giving the counts that a seed drew gives the same board again, and
// raising one count only adds to the board.
func (r Recipe) Draw(seed uint64) (Board, error) {
	board, err := r.floor()
	if err != nil {
		return Board{}, err
	}
	bare := board.Count(Dirt)+board.Count(Robot) == 0
	drawDirt, drawRobots := bare || r.Dirt != nil, bare || r.Robots != nil
	if drawDirt {
		board = board.With(Clean, board.Places(Dirt)...)
	}
	if drawRobots {
		board = board.With(Clean, board.Places(Robot)...)
	}
	lots := lottery{rand.NewPCG(seed, 0x6772696c6c61)}
	free := lots.shuffle(board.freeCells())
	var dirt, robots int
	if drawDirt {
		dirt, err = r.dirt(len(free), drawRobots, lots)
	}
	if drawRobots && err == nil {
		robots, err = r.robots(len(free), dirt, lots)
	}
	if err != nil {
		return Board{}, err
	}
	board = board.With(Dirt, free[:dirt]...).With(Robot, free[len(free)-robots:]...)
	if err := board.Validate(); err != nil {
		return Board{}, err
	}
	return board, nil
}

// PickSeed returns the first of next's seeds whose board has at least two pieces of dirt for
// each robot. Where the recipe leaves no such board to chance, any seed does.
func (r Recipe) PickSeed(next func() uint64) (seed uint64) {
	const tries = 20 // on 3×3, the worst case, a third of the seeds are passed over
	for range tries {
		seed = next()
		if r.Dirt != nil || !r.plain() {
			break
		}
		if board, err := r.Draw(seed); err != nil || board.Count(Dirt) >= 2*board.Count(Robot) {
			break
		}
	}
	return seed
}

func (r Recipe) plain() bool { return r.Layout == Board{} }

// floor returns the board to draw on.
func (r Recipe) floor() (Board, error) {
	if !r.plain() {
		return r.Layout, nil
	}
	width, height := given(r.Width, DefaultPlainSide), given(r.Height, DefaultPlainSide)
	if err := within("robots.width_range", width, MinPlainSide, MaxPlainSide); err != nil {
		return Board{}, err
	}
	if err := within("robots.height_range", height, MinPlainSide, MaxPlainSide); err != nil {
		return Board{}, err
	}
	return NewBoard(width, height)
}

// dirt returns how much dirt to put on the free cells, leaving room for robots if they are to be drawn.
func (r Recipe) dirt(free int, withRobots bool, lots lottery) (int, error) {
	room := free
	if withRobots {
		room--
	}
	if room < 1 {
		return 0, domain.Refuse("robots.no_room")
	}
	fewest, most := 1, max(1, free/2-1)
	if r.plain() {
		room = most
	}
	if robots := given(r.Robots, 1); robots > 1 {
		most = max(1, min(most, free-robots))
		fewest = min(2*min(robots, free), most)
	}
	dirt := given(r.Dirt, lots.between(fewest, most))
	return dirt, within("robots.dirt_range", dirt, 1, room)
}

// robots returns how many robots to put on the free cells, once dirt has taken some of them.
func (r Recipe) robots(free, dirt int, lots lottery) (int, error) {
	if free == dirt {
		return 0, domain.Refuse("robots.no_room")
	}
	robots := given(r.Robots, lots.between(1, min(max(1, dirt/2), free-dirt, MaxRobots)))
	if r.Dirt == nil { // the range is that of the amount of dirt that suits the most robots
		if dirt = min(dirt, 1); r.plain() {
			dirt = free/2 - 1
		}
	}
	most := min(free-dirt, MaxRobots)
	if r.plain() {
		most = max(1, dirt/2)
	}
	if r.Dirt != nil && (robots < 1 || robots > most) {
		return 0, domain.Refuse("robots.robots_for_dirt", "Got", robots, "Max", most, "Dirt", dirt)
	}
	return robots, within("robots.robots_range", robots, 1, most)
}

func given(count *int, otherwise int) int {
	if count != nil {
		return *count
	}
	return otherwise
}

func within(key string, n, least, most int) error {
	if n < least || n > most {
		return domain.Refuse(key, "Got", n, "Min", least, "Max", most)
	}
	return nil
}

// freeCells returns, in row-major order, the clean cells that can be walked to
// from the board's dirt and robots, or those of its largest room if it has none.
func (b Board) freeCells() []domain.Point {
	clean := b.Places(Clean)
	if b.Count(Wall) == 0 {
		return clean
	}
	from := append(b.Places(Dirt), b.Places(Robot)...)
	reached := make([]bool, len(b.cells))
	if len(from) == 0 {
		for _, p := range clean {
			if room := b.flood([]domain.Point{p}, reached); len(room) > len(from) {
				from = room
			}
		}
		clear(reached)
	}
	b.flood(from, reached)
	return slices.DeleteFunc(clean, func(p domain.Point) bool { return !reached[b.index(p)] })
}

// lottery takes only raw numbers from PCG, a published generator, so that no
// change to how math/rand shuffles or bounds them can change a seed's board.
type lottery struct{ *rand.PCG }

func (l lottery) between(least, most int) int {
	n, _ := bits.Mul64(l.Uint64(), uint64(max(most-least, 0)+1))
	return least + int(n)
}

func (l lottery) shuffle(places []domain.Point) []domain.Point {
	for i := range places {
		j := l.between(0, i)
		places[i], places[j] = places[j], places[i]
	}
	return places
}
