package planner

import (
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

// relieve lets each robot with nothing left take the nearest dirt that it
// reaches sooner than its owner. An owner left with nothing does the same at once.
func (c *crew) relieve() {
	var buffer [robots.MaxRobots]int
	idle := buffer[:0] // their cells
	for robot, cell := range c.at {
		if c.idle(robot) {
			idle = append(idle, cell)
		}
	}
	if len(idle) == 0 {
		return
	}
	c.scheduleAll()
	c.pending = c.pending[:0]
	for _, queue := range c.queues {
		c.pending = append(c.pending, queue...)
	}
	tempting := c.pending
	if len(idle)*len(c.pending) > 8*len(c.points) { // then it pays to rule dirt out for all of them at once
		fromIdle := c.scratch.from(idle...)
		tempting = slices.DeleteFunc(slices.Clone(c.pending), func(dirt int) bool { return fromIdle.distance(dirt, c.due[dirt]) == far })
	}
	for _, cell := range idle {
		// Each link of the chain brings some dirt's cleaning forward, so it ends.
		for robot := c.takeNearest(c.occupant[cell], tempting); robot != none && c.idle(robot); {
			robot = c.takeNearest(robot, c.pending)
		}
	}
}

func (c *crew) idle(robot int) bool { return len(c.queues[robot]) == 0 && c.next[robot] == none }

// takeNearest gives a robot the nearest of the dirt that it reaches sooner than its owner, and returns that owner, or none.
func (c *crew) takeNearest(robot int, among []int) (owner int) {
	nearest, least := none, far
	c.work += int64(len(among))
	for _, dirt := range among {
		if distance := c.distanceUnder(min(c.due[dirt], least+1), dirt, c.at[robot]); distance < least || distance == least && dirt < nearest {
			nearest, least = dirt, distance
		}
	}
	if nearest == none {
		return none
	}
	owner = c.owner[nearest]
	c.claim(robot, nearest)
	c.schedule(owner)
	c.schedule(robot)
	return owner
}
