package simulation

import (
	"cmp"
	"slices"
	"sort"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
	"github.com/grilla/grilla/internal/room"
)

// A trail only grows as ticks pass. So it is kept in order of time and cut between
// ticks into stretches, and a tick touches one stretch, however long the trail is.
const (
	shortestStretch = 12 // footprints
	// A jump over more stretches than this is cheaper to draw as a whole.
	maxStretchesTouched = 96
)

// A map has too many cells for footprints. Each stretch of its trail is a leg of so many ticks for
// every robot, and once a page holds enough legs, the newest stretch takes the place of the oldest.
const (
	legTicks = 32
	mostLegs = 2000
)

// IsMap reports whether a board is larger than any that can be drawn in the editor.
func IsMap(board robots.Board) bool { return max(board.Width(), board.Height()) > robots.MaxSide }

// How many robots leave a footprint on one cell: as many as there is room to tell apart.
const (
	footprintsOnACell      = 8
	footprintsOnASmallCell = 4
	smallCellsFromSide     = 25
)

// Lane is a run with its trail.
type Lane struct {
	*robots.Run
	stretches [][]Footprint
}

// Footprint is a robot's first visit to a cell.
type Footprint struct {
	robots.Visit
	Place domain.Point
	Rank  int // how many robots were there before
	First int // the robot that was there first
}

func newLane(run *robots.Run) Lane {
	board, most := run.Board(), footprintsOnACell
	if IsMap(board) {
		return Lane{Run: run}
	}
	if max(board.Width(), board.Height()) >= smallCellsFromSide {
		most = footprintsOnASmallCell
	}
	var trail []Footprint
	for y := range board.Height() {
		for x := range board.Width() {
			place := domain.Point{X: x, Y: y}
			visits := run.Visits(place, run.Ticks())
			for rank, visit := range visits[:min(len(visits), most)] {
				trail = append(trail, Footprint{visit, place, rank, visits[0].Robot})
			}
		}
	}
	slices.SortFunc(trail, func(a, b Footprint) int { return cmp.Or(a.Tick-b.Tick, a.Robot-b.Robot) })
	return Lane{run, cut(trail)}
}

func cut(trail []Footprint) (stretches [][]Footprint) {
	for len(trail) > 0 {
		last := trail[min(shortestStretch, len(trail))-1]
		stretch := leftBy(trail, last.Tick)
		stretches, trail = append(stretches, stretch), trail[len(stretch):]
	}
	return stretches
}

// leftBy returns those of a trail's footprints that have been left by a tick.
func leftBy(trail []Footprint, tick int) []Footprint {
	return trail[:sort.Search(len(trail), func(i int) bool { return trail[i].Tick > tick })]
}

// Stretches returns how many stretches the trail has by the end of the run.
func (l Lane) Stretches() int {
	if IsMap(l.Board()) {
		return min(l.Ticks()/legTicks+1, mostLegs/max(l.Robots(), 8))
	}
	return len(l.stretches)
}

// Stretch returns the footprints of one stretch that have been left by a tick.
func (l Lane) Stretch(stretch, tick int) []Footprint { return leftBy(l.stretches[stretch], tick) }

// Leg returns the span of ticks that one stretch of a map's trail shows at a tick. It is empty until the stretch begins.
func (l Lane) Leg(stretch, tick int) (from, to int) {
	tick = min(tick, l.Ticks())
	since := tick/legTicks - stretch
	if since < 0 {
		return 0, 0
	}
	from = (tick/legTicks - since%l.Stretches()) * legTicks
	return from, min(from+legTicks, tick)
}

func (l Lane) stretchDiffers(stretch, early, late int) bool {
	if !IsMap(l.Board()) {
		return len(l.Stretch(stretch, early)) != len(l.Stretch(stretch, late))
	}
	earlyFrom, earlyTo := l.Leg(stretch, early)
	lateFrom, lateTo := l.Leg(stretch, late)
	return earlyFrom != lateFrom || earlyTo != lateTo
}

// touched returns the parts of the lane that differ between an earlier and a later tick.
func (l Lane) touched(lane, early, late int) []room.Part {
	if early >= l.Ticks() {
		return nil
	}
	parts := []room.Part{{Name: RobotsPart, X: lane}}
	if l.DirtLeft(early) != l.DirtLeft(late) || late >= l.Ticks() {
		parts = append(parts, room.Part{Name: DirtPart, X: lane})
	}
	if late >= l.Ticks() {
		parts = append(parts, room.Part{Name: OverPart, X: lane})
	}
	for stretch := range l.Stretches() {
		if l.stretchDiffers(stretch, early, late) {
			parts = append(parts, room.Part{Name: TrailPart, X: lane, Y: stretch})
		}
	}
	if len(parts) > maxStretchesTouched && !IsMap(l.Board()) {
		return []room.Part{room.Whole}
	}
	for patch := range l.Patches() {
		if l.patchDiffers(patch, early, late) {
			parts = append(parts, room.Part{Name: PatchPart, X: lane, Y: patch})
		}
	}
	return parts
}
