package planner

// A crew carries out queues of dirt, tick by tick. It always finishes: when
// nothing has been cleaned for too long, the closest robot-and-dirt pair gets
// the right of way. No robot stands between those two, or it would be closer,
// so their distance falls with every tick until something is cleaned.

import (
	"context"
	"slices"

	"github.com/grilla/grilla/domain/robots"
)

// patience is how many ticks late the next cleaning may be before the closest pair gets its way.
const patience = 4

// manners are what a strategy may choose about its crew.
type manners struct {
	takeOver bool // a robot with nothing left takes dirt that it reaches sooner than its owner
	// With foresight, the robot with most left to do chooses first, looks ahead
	// for dirt that would hold it up, and waits rather than step away from its own.
	foresight bool
}

type crew struct {
	*floor
	manners
	simulation *robots.Simulation

	// By robot.
	queues   [][]int
	at       []int
	urgency  []int // the ticks since it last cleaned or, with foresight, those that it still needs
	tookOver []bool
	next     []int
	actions  []robots.Action
	order    []int

	// By cell.
	owner    []int // of the dirt that no robot has reached yet
	occupant []int
	taken    []bool     // for the end of this tick
	due      []int      // in how many ticks its owner will reach the dirt
	before   []approach // the dirt's place in its queue, as last scheduled

	pending  []int // scratch: dirt that might be taken over
	deadline int   // the tick by which something should be cleaned
}

// An approach is the steps to a piece of dirt from the one before it.
type approach struct{ from, steps int32 }

// drive plays the queues to the end of the run, or for so many ticks.
func drive(ctx context.Context, f *floor, queues [][]int, m manners, ticks int) (*robots.Simulation, error) {
	simulation, err := robots.Simulate(f.board)
	if err != nil {
		return nil, err
	}
	n, cells := len(f.starts), len(f.points)
	c := &crew{
		floor: f, manners: m, simulation: simulation,
		queues: make([][]int, n), at: slices.Clone(f.starts), urgency: make([]int, n), tookOver: make([]bool, n),
		next: make([]int, n), actions: make([]robots.Action, n), order: make([]int, n),
		owner: filled(cells, none), occupant: filled(cells, none), taken: make([]bool, cells), due: make([]int, cells),
		before: filled(cells, approach{from: none}),
	}
	for robot, queue := range queues {
		c.queues[robot], c.order[robot], c.occupant[c.at[robot]] = slices.Clone(queue), robot, robot
		simulation.Assign(robot, f.places(queue)...)
		for _, dirt := range queue {
			c.owner[dirt] = robot
		}
	}
	for began := f.work; simulation.DirtLeft() > 0 && simulation.Ticks() < ticks && err == nil; {
		if err = carryOn(ctx, simulation, n, f.work-began); err == nil {
			err = c.tick()
		}
	}
	return simulation, err
}

func (c *crew) tick() error {
	cleaning := c.startCleaning()
	if c.foresight {
		c.scheduleAll()
	}
	if c.takeOver {
		c.relieve()
	}
	first := none
	if tick := c.simulation.Ticks(); cleaning || tick == 0 {
		c.deadline = tick + c.shortestErrand() + patience
	} else if tick > c.deadline {
		first = c.closestPair()
	}
	c.steer(first)
	for robot, cell := range c.at {
		c.occupant[cell], c.taken[c.next[robot]] = none, false
	}
	for robot, cell := range c.next {
		c.at[robot], c.occupant[cell] = cell, robot
	}
	return c.simulation.Tick(c.actions)
}

// startCleaning settles the robots that stand on dirt, and reports whether there are any.
func (c *crew) startCleaning() (cleaning bool) {
	for robot, cell := range c.at {
		c.next[robot], c.tookOver[robot] = none, false
		c.urgency[robot]++
		if c.owner[cell] != none {
			c.release(cell)
			c.settle(robot, cell, robots.Cleaning)
			c.urgency[robot], cleaning = 0, true
		}
	}
	return cleaning
}

// release takes dirt out of its owner's queue.
func (c *crew) release(dirt int) {
	queue := &c.queues[c.owner[dirt]]
	if i := slices.Index(*queue, dirt); i == 0 {
		*queue = (*queue)[1:]
	} else {
		*queue = slices.Delete(*queue, i, i+1)
	}
	c.owner[dirt] = none
}

// claim puts dirt at the head of a robot's queue.
func (c *crew) claim(robot, dirt int) {
	c.tookOver[robot] = c.owner[dirt] != robot
	c.release(dirt)
	c.owner[dirt], c.queues[robot] = robot, slices.Insert(c.queues[robot], 0, dirt)
	c.simulation.Assign(robot, c.points[dirt])
}

func (c *crew) target(robot int) int {
	if len(c.queues[robot]) == 0 {
		return none
	}
	return c.queues[robot][0]
}

// errand returns how far a robot is from its target.
func (c *crew) errand(robot int) int {
	if target := c.target(robot); target != none {
		return c.distance(c.at[robot], target)
	}
	return far
}

func (c *crew) shortestErrand() int {
	shortest := far
	for robot := range c.at {
		shortest = min(shortest, c.errand(robot))
	}
	return shortest
}

func (c *crew) scheduleAll() {
	for robot := range c.at {
		c.schedule(robot)
	}
}

// schedule works out when a robot will reach each dirt in its queue.
func (c *crew) schedule(robot int) {
	from, ticks := c.at[robot], 0
	if c.next[robot] != none { // it spends this tick cleaning
		ticks++
	}
	c.work += int64(len(c.queues[robot]))
	for _, dirt := range c.queues[robot] {
		if int(c.before[dirt].from) != from {
			c.before[dirt] = approach{int32(from), int32(c.distance(from, dirt))}
		}
		c.due[dirt] = ticks + int(c.before[dirt].steps)
		from, ticks = dirt, c.due[dirt]+1
	}
	if c.foresight {
		c.urgency[robot] = ticks
	}
}

// closestPair sends the robot that is closest to any dirt for that dirt, and returns the robot.
func (c *crew) closestPair() int {
	dirt := c.scratch.from(c.at...).nearest(func(cell int) bool { return c.owner[cell] != none })
	steps, robot := c.scratch.radius, c.owner[dirt]
	closest := func(cell int) bool { return c.distanceUnder(steps+1, cell, dirt) == steps }
	if !closest(c.at[robot]) { // the owner wins a tie
		robot = slices.IndexFunc(c.at, closest)
	}
	if c.target(robot) != dirt {
		c.claim(robot, dirt)
	}
	return robot
}
