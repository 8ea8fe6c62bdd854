package robots

import (
	"slices"
	"sort"

	"github.com/grilla/grilla/domain"
)

// Run is a simulation that has ended. It never changes, so any number of
// goroutines may read it, and any tick is as cheap to read as any other.
//
// Tick 0 is the start, and tick t is the board after t ticks. A tick outside
// the run is read as its nearest end. Robots are numbered from 0, in row-major
// order of their start.
type Run struct {
	board      Board
	strategy   string
	seed       uint64
	lowerBound int
	origin     origin

	robots int
	stands [][]stand // by robot and tick, up to the tick from which it stays as it is
	claims []claim
	senses *senses
	notes  [][]note

	cleanings []Visit         // by cell: who cleaned it, and the first tick at which it is clean
	visits    [][]Visit       // by cell
	claimed   map[int][]int32 // by cell: its claims, oldest first
	cleanedAt [][]int         // by robot: the ticks of its cleanings
	dirtLeft  []int32         // by tick
}

// Visit is a robot's presence on a cell at a tick.
type Visit struct{ Robot, Tick int }

// Status is a robot at one tick.
type Status struct {
	Place     domain.Point
	Travelled int    // steps so far
	Cleaned   int    // dirt so far
	Reason    Reason // for what it does between this tick and the next; Idle at the last
}

// Run returns what has been played so far, labelled with how it came about.
func (s *Simulation) Run(strategy string, seed uint64, lowerBound int) *Run {
	r := &Run{
		board: s.board, strategy: strategy, seed: seed, lowerBound: lowerBound,
		robots: s.robots, stands: s.standsByRobot(), claims: slices.Clone(s.claims),
		cleanings: make([]Visit, len(s.floor)), visits: make([][]Visit, len(s.floor)),
		claimed: map[int][]int32{}, cleanedAt: make([][]int, s.robots),
	}
	if s.senses != nil {
		r.senses = &senses{s.senses.radius, slices.Clone(s.senses.first)}
	}
	for _, notes := range s.notes {
		r.notes = append(r.notes, slices.Clone(notes))
	}
	left := int32(s.board.Count(Dirt))
	crossed := make([]bool, len(s.floor)*s.robots)
	for tick := range s.Ticks() + 1 {
		r.dirtLeft = append(r.dirtLeft, left)
		for robot, stand := range s.stands[tick*r.robots:][:r.robots] {
			cell := r.board.index(stand.place())
			if first := &crossed[cell*r.robots+robot]; !*first {
				*first = true
				r.visits[cell] = append(r.visits[cell], Visit{robot, tick})
			}
			if stand.reason == Cleaning {
				r.cleanings[cell] = Visit{robot, tick + 1}
				r.cleanedAt[robot] = append(r.cleanedAt[robot], tick+1)
				left--
			}
		}
	}
	for i, claim := range r.claims {
		for _, cell := range claim.Dirt {
			r.claimed[cell] = append(r.claimed[cell], int32(i))
		}
	}
	return r
}

// standsByRobot leaves out the ticks after each robot has finished, so one slow robot does not make all the others' records long.
func (s *Simulation) standsByRobot() [][]stand {
	all := make([][]stand, s.robots)
	for robot, final := range s.now() {
		last := s.Ticks()
		for last > 0 && s.stands[(last-1)*s.robots+robot] == final {
			last--
		}
		all[robot] = make([]stand, last+1)
		for tick := range all[robot] {
			all[robot][tick] = s.stands[tick*s.robots+robot]
		}
	}
	return all
}

// Board returns the board at the start.
func (r *Run) Board() Board { return r.board }

// Strategy returns the name of the strategy that made the run.
func (r *Run) Strategy() string { return r.strategy }

// Seed returns the seed that the strategy was given.
func (r *Run) Seed() uint64 { return r.seed }

// LowerBound returns a number of ticks that no run of the board can beat.
func (r *Run) LowerBound() int { return r.lowerBound }

// Robots returns the number of robots.
func (r *Run) Robots() int { return r.robots }

// Ticks returns the length of the run, which is also its last tick.
func (r *Run) Ticks() int { return len(r.dirtLeft) - 1 }

// Complete reports whether all dirt was cleaned. A run that stopped at a tick limit is not complete.
func (r *Run) Complete() bool { return r.DirtLeft(r.Ticks()) == 0 }

// Optimal reports whether the run meets its lower bound, so that none is faster.
func (r *Run) Optimal() bool { return r.Complete() && r.Ticks() == r.lowerBound }

// DirtLeft returns how much dirt there is at a tick.
func (r *Run) DirtLeft(tick int) int { return int(r.dirtLeft[r.clamp(tick)]) }

// Travelled returns the steps that all robots have taken by a tick.
func (r *Run) Travelled(tick int) (steps int) {
	for robot := range r.robots {
		steps += int(r.stand(robot, tick).travelled)
	}
	return steps
}

// Robot returns a robot's status at a tick.
func (r *Run) Robot(robot, tick int) Status {
	stand := r.stand(robot, tick)
	return Status{stand.place(), int(stand.travelled), sort.SearchInts(r.cleanedAt[robot], r.clamp(tick)+1), stand.reason}
}

// Path returns a robot's place at every tick.
func (r *Run) Path(robot int) []domain.Point {
	path := make([]domain.Point, r.Ticks()+1)
	for tick := range path {
		path[tick] = r.stand(robot, tick).place()
	}
	return path
}

// Dirty reports whether there is dirt at p at a tick.
func (r *Run) Dirty(p domain.Point, tick int) bool {
	cleaning, ok := r.Cleaning(p)
	return r.board.At(p) == Dirt && (!ok || r.clamp(tick) < cleaning.Tick)
}

// Cleaning returns who cleans the dirt at p, and the first tick at which it is gone.
func (r *Run) Cleaning(p domain.Point) (cleaning Visit, ok bool) {
	if r.board.At(p) == Dirt {
		cleaning = r.cleanings[r.board.index(p)]
	}
	return cleaning, cleaning.Tick > 0
}

// Visits returns each robot's first visit to p up to a tick, earliest first:
// the trails that cross the cell. The caller must not change the result.
func (r *Run) Visits(p domain.Point, tick int) []Visit {
	if r.board.At(p) == Wall {
		return nil
	}
	visits := r.visits[r.board.index(p)]
	return slices.Clip(visits[:sort.Search(len(visits), func(i int) bool { return visits[i].Tick > r.clamp(tick) })])
}

// Assigned returns the queue that a robot was given first, before anything was cleaned or taken over.
func (r *Run) Assigned(robot int) []domain.Point {
	queue := []domain.Point{}
	for i, claim := range r.claims {
		if claim.Robot == robot && claim.Tick == 0 && r.claimed[claim.Dirt[0]][0] == int32(i) {
			for _, cell := range claim.Dirt {
				queue = append(queue, r.board.point(cell))
			}
			break
		}
	}
	return queue
}

// Queue returns the dirt that a robot means to clean as of a tick, in order.
func (r *Run) Queue(robot, tick int) []domain.Point {
	tick = r.clamp(tick)
	made := sort.Search(len(r.claims), func(i int) bool { return r.claims[i].Tick > tick })
	var queue []domain.Point
	for i, claim := range slices.Backward(r.claims[:made]) {
		if claim.Robot != robot {
			continue
		}
		for _, cell := range claim.Dirt {
			later, _ := slices.BinarySearch(r.claimed[cell], int32(made))
			cleaning := r.cleanings[cell]
			pending := cleaning.Tick == 0 || cleaning.Tick > tick+1 || cleaning == Visit{robot, tick + 1}
			if pending && r.claimed[cell][later-1] == int32(i) {
				queue = append(queue, r.board.point(cell))
			}
		}
	}
	return queue
}

// Target returns the dirt that a robot is cleaning at a tick, or else the first in its queue.
func (r *Run) Target(robot, tick int) (dirt domain.Point, ok bool) {
	if stand := r.stand(robot, tick); stand.reason == Cleaning {
		return stand.place(), true
	}
	if queue := r.Queue(robot, tick); len(queue) > 0 {
		return queue[0], true
	}
	return dirt, false
}

func (r *Run) stand(robot, tick int) stand {
	stands := r.stands[robot]
	return stands[min(max(tick, 0), len(stands)-1)]
}

func (r *Run) clamp(tick int) int { return min(max(tick, 0), r.Ticks()) }
