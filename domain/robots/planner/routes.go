package planner

import "slices"

// routes has a route of the network for each robot, as linked lists. Changes
// can be taken back to the last time that they were kept.
type routes struct {
	*network
	links []link // by stop
	ticks []int  // by robot
	fines []int  // by robot: the cost of each tick past the target

	target int // ticks
	total  int // the ticks of all routes
	fined  int // the fines of all routes

	journal []change
}

type link struct {
	previous, next int16
	steps          int16 // to next
	robot          int16 // none while the dirt is on no route
}

// A change is dirt that was removed from after a stop, or inserted if that is none.
type change struct{ dirt, after int16 }

// newRoutes makes routes of queues of cells.
func newRoutes(n *network, queues [][]int) *routes {
	r := &routes{network: n, links: make([]link, n.end()+1), ticks: make([]int, n.robots), fines: filled(n.robots, 1)}
	for robot, queue := range queues {
		last := n.start(robot)
		r.links[last] = link{previous: none, next: int16(n.end()), robot: int16(robot)}
		for _, cell := range queue {
			dirt, _ := slices.BinarySearch(n.cells[:n.dirt], cell)
			r.attach(dirt, last)
			last = dirt
		}
	}
	return r
}

// queues returns each route's dirt, as cells.
func (r *routes) queues() [][]int {
	queues, cells := make([][]int, r.robots), make([]int, 0, r.dirt)
	for robot := range queues {
		first := len(cells)
		for dirt := r.next(r.start(robot)); dirt != r.end(); dirt = r.next(dirt) {
			cells = append(cells, r.cells[dirt])
		}
		queues[robot] = cells[first:len(cells):len(cells)]
	}
	return queues
}

func (r *routes) next(stop int) int     { return int(r.links[stop].next) }
func (r *routes) previous(stop int) int { return int(r.links[stop].previous) }
func (r *routes) robot(stop int) int    { return int(r.links[stop].robot) }

func (r *routes) cost() int { return r.total + r.fined }

func (r *routes) score() score { return score{slices.Max(r.ticks), r.total - r.dirt} }

// fingerprint tells these routes from others, nearly always.
func (r *routes) fingerprint() (hash uint64) {
	for _, l := range r.links[:r.end()] {
		hash = (hash + uint64(l.next)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

func (r *routes) aim(target int) {
	r.target, r.fined = target, 0
	for robot, ticks := range r.ticks {
		r.fined += r.fines[robot] * max(0, ticks-target)
	}
}

func (r *routes) insert(dirt, after int) {
	r.journal = append(r.journal, change{int16(dirt), none})
	r.attach(dirt, after)
}

func (r *routes) remove(dirt int) {
	r.journal = append(r.journal, change{int16(dirt), r.links[dirt].previous})
	r.detach(dirt)
}

func (r *routes) keep() { r.journal = r.journal[:0] }

func (r *routes) undo() {
	for _, c := range slices.Backward(r.journal) {
		if c.after == none {
			r.detach(int(c.dirt))
		} else {
			r.attach(int(c.dirt), int(c.after))
		}
	}
	r.keep()
}

func (r *routes) attach(dirt, after int) {
	before, row := &r.links[after], r.distances[dirt]
	r.links[dirt] = link{int16(after), before.next, row[before.next], before.robot}
	r.lengthen(before.robot, int(row[after])+int(row[before.next])-int(before.steps)+1)
	r.links[before.next].previous = int16(dirt)
	before.next, before.steps = int16(dirt), row[after]
}

func (r *routes) detach(dirt int) {
	l := &r.links[dirt]
	before, steps := &r.links[l.previous], r.distances[l.previous][l.next]
	r.lengthen(l.robot, int(steps)-int(before.steps)-int(l.steps)-1)
	r.links[l.next].previous = l.previous
	before.next, before.steps, l.robot = l.next, steps, none
}

func (r *routes) lengthen(robot int16, ticks int) {
	was := r.ticks[robot]
	r.ticks[robot] += ticks
	r.total += ticks
	r.fined += r.fines[robot] * (max(0, was+ticks-r.target) - max(0, was-r.target))
}
