package planner

// Robots choose their next cell one after another, by priority inheritance
// (Okumura et al., PIBT). A robot that wants an occupied cell makes its
// occupant choose first; if the occupant has nowhere to go, the robot tries its
// next best cell. Those that have gone longest without cleaning choose first.

import (
	"cmp"
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

// lookAhead is how many steps a crew with foresight looks ahead.
const lookAhead = 6

// steer settles every robot that is not cleaning, starting with first unless that is none.
func (c *crew) steer(first int) {
	if first != none {
		c.move(first, none)
	}
	slices.SortFunc(c.order, func(a, b int) int {
		return cmp.Or(c.urgency[b]-c.urgency[a], a-b)
	})
	for _, robot := range c.order {
		if c.next[robot] == none && c.target(robot) != none {
			c.move(robot, none)
		}
	}
	for robot, cell := range c.at {
		if c.next[robot] == none {
			c.settle(robot, cell, robots.Idle)
		}
	}
	// A robot may also leave the straight way for one as short that has less dirt on it, with nobody to go round.
	for robot, cell := range c.at {
		if action := &c.actions[robot]; action.Reason == robots.GoingRound {
			if ahead := c.sides[cell][c.straight(cell, c.target(robot))]; c.occupant[ahead] == none && !c.taken[ahead] {
				action.Reason = robots.Heading
			}
		}
	}
}

func (c *crew) settle(robot, cell int, reason robots.Reason) {
	c.next[robot], c.taken[cell] = cell, true
	c.actions[robot] = robots.Action{To: c.points[cell], Reason: reason}
}

// move settles a robot, and reports whether it leaves its cell. Its pusher, if any, has taken that cell.
func (c *crew) move(robot, pusher int) bool {
	here := c.at[robot]
	var buffer [5]option
	for _, option := range c.options(robot, pusher, buffer[:0]) {
		other := c.occupant[option.cell]
		if c.taken[option.cell] || other != none && other != robot && c.next[other] == here {
			continue
		}
		c.settle(robot, option.cell, option.reason)
		// An occupant that cannot leave keeps its cell taken.
		if other == none || c.next[other] != none || c.move(other, robot) {
			return option.cell != here
		}
	}
	if c.target(robot) == none {
		c.settle(robot, here, robots.Idle)
	} else {
		c.settle(robot, here, robots.Waiting)
	}
	return false
}

// An option is a cell that a robot could end the tick on.
type option struct {
	cell   int
	reason robots.Reason
	rank   int // the lower the better
}

// What counts against an option, the worst last.
const (
	shorterAxis = 1 << iota
	crowded     // an idle robot would have to be pushed
	delayed     // for each piece of another's dirt on the way
	_
	_
	inTheWay // of the robot that pushes this one
	stays
	strays // from the target
)

// options appends a robot's options, best first.
func (c *crew) options(robot, pusher int, options []option) []option {
	here, target, errand := c.at[robot], c.target(robot), c.errand(robot)
	straight := c.straight(here, target)
	for side, cell := range &c.sides[here] {
		if cell == none {
			continue
		}
		o := option{cell: cell, reason: robots.GoingRound}
		closer := target != none && c.distance(cell, target) < errand
		switch {
		case side == straight:
			o.reason = robots.Heading
		case closer:
			o.rank = shorterAxis
		case pusher != none:
			o.reason, o.rank = robots.PushedAside, strays
			if ahead := c.target(pusher); ahead != none && c.distance(cell, ahead) < c.distance(here, ahead) {
				o.rank += inTheWay
			}
		case side == straight^1: // straight back
			o.rank = strays + inTheWay
		default:
			o.rank = strays
		}
		if closer && c.foresight {
			o.rank += delayed * c.delays(cell, target, 1)
		}
		if closer && c.tookOver[robot] {
			o.reason = robots.TookOver
		}
		if other := c.occupant[cell]; other != none && (!closer || c.target(other) == none) {
			o.rank += crowded
		}
		options = append(options, o)
	}
	if c.foresight && pusher == none {
		options = append(options, option{here, robots.Waiting, stays})
	}
	slices.SortStableFunc(options, func(a, b option) int { return a.rank - b.rank })
	return options
}

// delays returns how often, at best, others' dirt will hold up a robot that is
// on a cell in so many ticks and goes on to its target by a shortest path.
func (c *crew) delays(cell, target, ticks int) int {
	if cell == target || ticks > lookAhead {
		return 0
	}
	fewest, left := lookAhead, c.distance(cell, target)
	for _, side := range &c.sides[cell] {
		if side != none && fewest > 0 && c.distance(side, target) < left {
			fewest = min(fewest, c.delays(side, target, ticks+1))
		}
	}
	if c.owner[cell] != none && c.owner[cell] != c.owner[target] && ticks <= c.due[cell]+1 {
		fewest++
	}
	return fewest
}

// straight returns the side by which a robot would leave if it were alone: of
// those that start a shortest path, the one along the longer axis, x on a tie.
func (c *crew) straight(here, target int) int {
	if target == none {
		return none
	}
	from, to := c.points[here], c.points[target]
	gains := [4]int{to.X - from.X, from.X - to.X, to.Y - from.Y, from.Y - to.Y}
	best, errand := none, c.distance(here, target)
	for side, cell := range &c.sides[here] {
		if cell != none && c.distance(cell, target) < errand && (best == none || gains[side] > gains[best]) {
			best = side
		}
	}
	return best
}
