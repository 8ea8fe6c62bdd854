package planner

import (
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/robots"
)

// A moment is one robot at one tick of a run, as somebody who watches sees it.
type moment struct {
	run         *robots.Run
	robot, tick int
	known       robots.Board // with a wall wherever the robots have not sensed
}

func beside(p domain.Point) []domain.Point {
	return points(p.X+1, p.Y, p.X-1, p.Y, p.X, p.Y+1, p.X, p.Y-1)
}

// steps returns the distance of every place that can be walked to from a source.
func (m moment) steps(source domain.Point) map[domain.Point]int {
	steps := map[domain.Point]int{source: 0}
	for queue := []domain.Point{source}; len(queue) > 0; queue = queue[1:] {
		for _, p := range beside(queue[0]) {
			if _, seen := steps[p]; !seen && m.known.At(p) != robots.Wall {
				steps[p], queue = steps[queue[0]]+1, append(queue, p)
			}
		}
	}
	return steps
}

// towards returns the robot's neighbours that start a shortest walk to a goal.
func (m moment) towards(goal domain.Point) []domain.Point {
	here, steps := m.run.Robot(m.robot, m.tick).Place, m.steps(goal)
	return slices.DeleteFunc(beside(here), func(p domain.Point) bool {
		distance, ok := steps[p]
		return !ok || distance >= steps[here]
	})
}

// otherAt reports whether another robot is at p at a tick.
func (m moment) otherAt(p domain.Point, tick int) bool {
	for other := range m.run.Robots() {
		if other != m.robot && m.run.Robot(other, tick).Place == p {
			return true
		}
	}
	return false
}

func (m moment) blocked(p domain.Point) bool { return m.otherAt(p, m.tick) || m.otherAt(p, m.tick+1) }

// towardsTheUnknown reports whether a step to p starts a shortest walk to some place that has not been sensed.
func (m moment) towardsTheUnknown(p domain.Point) bool {
	board := m.run.Board()
	return slices.ContainsFunc(m.known.Places(robots.Wall), func(goal domain.Point) bool {
		return p.In(board.Width(), board.Height()) && !m.run.Sensed(goal, m.tick) && slices.Contains(m.towards(goal), p)
	})
}

// wasAnothers reports whether the dirt was in another robot's queue.
func (m moment) wasAnothers(dirt domain.Point) bool {
	for other := range m.run.Robots() {
		before := m.run.Queue(other, m.tick-1)
		if m.tick == 0 {
			before = m.run.Assigned(other)
		}
		if other != m.robot && slices.Contains(before, dirt) {
			return true
		}
	}
	return false
}

// holds reports whether the words that the page has for the robot's reason are true of the board.
func (m moment) holds() bool {
	now, to := m.run.Robot(m.robot, m.tick), m.run.Robot(m.robot, m.tick+1).Place
	target, busy := m.run.Target(m.robot, m.tick)
	moves, around := to != now.Place, beside(now.Place)
	var ahead []domain.Point
	if busy {
		ahead = m.towards(target)
	}
	switch now.Reason {
	case robots.Cleaning:
		return !moves && m.run.Dirty(to, m.tick) && !m.run.Dirty(to, m.tick+1)
	case robots.Heading:
		return slices.Contains(ahead, to)
	case robots.TookOver:
		return slices.Contains(ahead, to) && m.wasAnothers(target)
	case robots.GoingRound:
		return moves && slices.ContainsFunc(ahead, func(p domain.Point) bool { return p != to && m.blocked(p) })
	case robots.PushedAside:
		return moves && !slices.Contains(ahead, to) && m.otherAt(now.Place, m.tick+1)
	case robots.Waiting:
		if !busy && m.run.Strategy() == "reactive" {
			return !moves && !slices.ContainsFunc(around, func(p domain.Point) bool { return m.known.At(p) != robots.Wall && !m.blocked(p) })
		}
		return !moves && slices.ContainsFunc(around, func(p domain.Point) bool {
			return m.blocked(p) && (slices.Contains(ahead, p) || !busy && m.towardsTheUnknown(p))
		})
	case robots.Idle:
		return !moves && !busy
	case robots.Wandering:
		return moves && !busy
	case robots.Exploring:
		return !busy && m.towardsTheUnknown(to)
	case robots.Bumped:
		return !moves && slices.ContainsFunc(around, func(p domain.Point) bool {
			return m.run.Board().At(p) == robots.Wall && m.towardsTheUnknown(p)
		})
	}
	return false
}

// checkReasons holds every reason of a run to the board, and notes those that come up.
func checkReasons(t *testing.T, strategy Strategy, board robots.Board, seed uint64, seen map[robots.Reason]bool) {
	t.Helper()
	run := must(strategy.Clean(t.Context(), board, seed)).Run(strategy.Name(), seed, 0)
	cells := slices.Concat(board.Places(robots.Clean), board.Places(robots.Dirt))
	for tick := range min(run.Ticks(), 100) {
		known := board.With(robots.Wall, slices.DeleteFunc(slices.Clone(cells), func(p domain.Point) bool { return run.Sensed(p, tick) })...)
		queued := 0
		for robot := range run.Robots() {
			now := run.Robot(robot, tick)
			if !(moment{run, robot, tick, known}).holds() {
				t.Fatalf("%#v, seed %d, tick %d: robot %d at %v is not %s on\n%s", strategy, seed, tick, robot, now.Place, now.Reason, board)
			}
			seen[now.Reason] = true
			queued += len(slices.DeleteFunc(run.Queue(robot, tick), func(p domain.Point) bool { return p == now.Place }))
		}
		if dealsAll := strategy == (Greedy{}) || strategy == (Optimized{}); dealsAll && queued != run.DirtLeft(tick+1) {
			t.Fatalf("tick %d: %d dirt is queued, and %d is pending on\n%s", tick, queued, run.DirtLeft(tick+1), board)
		}
	}
}

func TestEveryReasonIsTrueOfTheBoard(t *testing.T) {
	seen := map[robots.Reason]bool{}
	checkReasons(t, Optimized{}, must(robots.Recipe{}.Draw(21)), 21, seen)
	for seed := range uint64(150) {
		checkReasons(t, Greedy{}, walledBoard(seed, 9, 30), seed, seen)
		checkReasons(t, Explorer{Sense: int(seed % 4)}, walledBoard(seed, 7, 12), seed, seen)
		if seed%5 == 0 {
			checkReasons(t, Optimized{}, walledBoard(seed, 7, 10), seed, seen)
			checkReasons(t, Reactive{}, walledBoard(seed, 6, 10), seed, seen)
		}
	}
	if len(seen) != 10 {
		t.Errorf("only these reasons came up: %v", seen)
	}
}
