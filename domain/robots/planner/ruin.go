package planner

// Ruin and recreate, after Christiaens and Vanden Berghe's string removals: cut
// short strings of dirt out of a few routes that pass near one spot, and put
// each piece back where it costs least. Some ruins first cross two routes over,
// or turn part of one round, which removals alone would seldom stumble on.

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	longestString = 6
	mostStrings   = 4
	neighbours    = 10 // the stops beside which a piece of dirt is tried
	longestSplice = 60 // in pieces of dirt
	spliceLeeway  = 3  // the ticks by which a trade of tails may overfill a route
	highestFine   = 100
)

// A ruin changes routes at random, and counts the work that it does.
type ruin struct {
	*routes
	random  *rand.Rand
	removed []int
	work    int
}

func (r *ruin) chance(percent int) bool { return r.random.IntN(100) < percent }

// adjustFines raises the fines of late routes, and lowers about one other. The
// search then makes some other route late instead, and does not stay stuck on one.
func (r *ruin) adjustFines() {
	for robot, ticks := range r.ticks {
		if ticks > r.target {
			r.fines[robot] = min(r.fines[robot]+1, highestFine)
		} else if r.fines[robot] > 1 && r.random.IntN(r.robots) == 0 {
			r.fines[robot]--
		}
	}
	r.aim(r.target)
}

// shake ruins and recreates the routes once. It keeps the result, and reports
// so, unless their cost has risen by more than the tolerance.
func (r *ruin) shake(tolerance int) bool {
	limit, spot := r.cost()+tolerance, r.spot()
	if r.chance(70) {
		near := r.near[spot]
		r.splice(spot, int(near[r.random.IntN(min(len(near), 2*neighbours))]))
	}
	r.cutAround(spot)
	r.random.Shuffle(len(r.removed), func(i, j int) { r.removed[i], r.removed[j] = r.removed[j], r.removed[i] })
	spare := r.spare()
	left := len(r.removed)
	for ; left > 0 && r.cost()+left*r.cheapest <= limit; left-- {
		r.insert(r.removed[left-1], r.bestPlace(r.removed[left-1], spare))
	}
	r.work += 8 * len(r.journal)
	if left > 0 || r.cost() > limit {
		r.undo()
		return false
	}
	r.keep()
	return true
}

// spot returns a piece of dirt, more likely one on a route that is late.
func (r *ruin) spot() int {
	dirt := r.random.IntN(r.dirt)
	if r.fined > 0 && r.chance(40) {
		for try := 0; try < 2*r.robots && r.ticks[r.robot(dirt)] <= r.target; try++ {
			dirt = r.random.IntN(r.dirt)
			r.work += 2
		}
	}
	return dirt
}

// spare returns a stop on a route that has more ticks to spare than most.
// Trying all dirt there lets a robot help far from where it is.
func (r *ruin) spare() int {
	robot := r.random.IntN(r.robots)
	if other := r.random.IntN(r.robots); r.ticks[other] < r.ticks[robot] {
		robot = other
	}
	return r.start(robot)
}

// splice makes dirt follow a stop. On one route it turns round what lies between them; otherwise the routes trade tails.
func (r *ruin) splice(dirt, stop int) {
	var ours, theirs [longestSplice]int
	before := r.previous(dirt)
	if r.robot(dirt) == r.robot(stop) {
		between := r.stretch(ours[:0], r.next(stop), r.next(dirt))
		for _, moved := range between {
			r.remove(moved)
			r.insert(moved, stop)
		}
		return
	}
	tail, otherTail := r.stretch(ours[:0], dirt, r.end()), r.stretch(theirs[:0], r.next(stop), r.end())
	if tail == nil || otherTail == nil {
		return
	}
	slack := r.target - min(r.ticks[r.robot(dirt)], r.ticks[r.robot(stop)])
	if abs(r.ticksOf(tail)-r.ticksOf(otherTail)) > slack+spliceLeeway {
		return
	}
	for _, moved := range slices.Backward(otherTail) {
		r.remove(moved)
		r.insert(moved, before)
	}
	for _, moved := range slices.Backward(tail) {
		r.remove(moved)
		r.insert(moved, stop)
	}
}

func (r *ruin) ticksOf(tail []int) (ticks int) {
	for _, dirt := range tail {
		ticks += int(r.links[dirt].steps) + 1
	}
	return ticks
}

// stretch appends the dirt from one stop up to another. It returns nil if that is too far, or not ahead.
func (r *ruin) stretch(dirt []int, from, until int) []int {
	for ; from != until; from = r.next(from) {
		if r.work++; from == r.end() || len(dirt) == longestSplice {
			return nil
		}
		dirt = append(dirt, from)
	}
	return dirt
}

// cutAround removes strings of dirt near a spot.
func (r *ruin) cutAround(spot int) {
	r.removed = r.removed[:0]
	var buffer [8]int
	cut := append(buffer[:0], r.robot(spot))
	r.cut(spot)
	strings := 1 + r.random.IntN(mostStrings)
	for _, stop := range r.near[spot][:min(len(r.near[spot]), 4*neighbours)] {
		if len(cut) == strings {
			break
		}
		// A route may be cut again where it comes back, but another is more use.
		robot := r.robot(int(stop))
		if int(stop) < r.dirt && robot != none && (!slices.Contains(cut, robot) || r.chance(25)) {
			cut = append(cut, robot)
			r.cut(int(stop))
		}
	}
}

// cut removes a string that holds the dirt.
func (r *ruin) cut(dirt int) {
	length := 1 + r.random.IntN(longestString)
	for back := r.random.IntN(length); back > 0 && r.previous(dirt) < r.dirt; back-- {
		dirt = r.previous(dirt)
	}
	for ; length > 0 && dirt != r.end(); length-- {
		next := r.next(dirt)
		r.remove(dirt)
		r.removed = append(r.removed, dirt)
		dirt = next
	}
}

// bestPlace returns the stop after which dirt costs least to insert.
func (r *ruin) bestPlace(dirt, spare int) int {
	// The search spends half its time here, so there is no branch on costs: a
	// place is its cost and its stop in one number, and the least of them wins.
	// The stop is scrambled, to break ties, of which a grid has many, at random.
	const stopBits = 13
	row, links, scramble := r.distances[dirt], r.links, int(r.random.Uint32()>>(32-stopBits))
	ticks, fines, target := r.ticks, r.fines[:len(r.ticks)], r.target
	best, tried := math.MaxInt, 0
	for _, stop := range r.near[dirt] {
		l := links[stop]
		if l.robot == none {
			continue
		}
		slack, fine, distance := max(0, target-ticks[l.robot]), fines[l.robot], int(row[stop])+1
		added := distance + int(row[l.next]) - int(l.steps)
		best = min(best, (added+fine*max(0, added-slack))<<stopBits|(int(stop)^scramble))
		if l.previous != none {
			added = distance + int(row[l.previous]) - int(links[l.previous].steps)
			best = min(best, (added+fine*max(0, added-slack))<<stopBits|(int(l.previous)^scramble))
		}
		if tried++; tried == neighbours {
			break
		}
	}
	if l := links[spare]; row[spare] < apart {
		added := int(row[spare]) + 1 + int(row[l.next]) - int(l.steps)
		best = min(best, (added+fines[l.robot]*max(0, added-max(0, target-ticks[l.robot])))<<stopBits|(spare^scramble))
	}
	r.work += 2*tried + 8
	return best&(1<<stopBits-1) ^ scramble
}
