package planner

const coverWork = 3_000_000 // legs looked at

// cover is a search for true routes of at most so many ticks that share out all
// the dirt. It builds one robot's route after another, and drops a route as
// soon as it has fallen further short of the robot's richest than the surplus allows.
type cover struct {
	*prizeHunt
	ticks   int
	later   []int // by robot: the most that the robots after it can collect
	cleaned []bool
	effort  int
}

// refute reports whether it has proved that no routes take at most that many ticks.
func (h *prizeHunt) refute(ticks int) bool {
	if h.work >= h.budget()+coverWork {
		return false
	}
	h.surplus(ticks)
	c := cover{prizeHunt: h, ticks: ticks, later: make([]int, h.robots), cleaned: make([]bool, h.dirt), effort: coverWork}
	for robot := h.robots - 1; robot > 0; robot-- {
		c.later[robot-1] = c.later[robot] + int(h.onward(h.start(robot), ticks).best)
	}
	possible := c.extend(0, h.start(0), ticks, h.total)
	h.work += coverWork - c.effort
	return !possible
}

// extend reports whether the prizes still owed may be collected, by a robot at a
// stop with some ticks left and by those after it. Out of effort, it says they may.
func (c *cover) extend(robot, stop, ticks, owed int) bool {
	if owed == 0 || c.effort < 0 {
		return true
	}
	needed := owed - c.later[robot]
	for _, leg := range c.legs[stop] {
		c.effort--
		left := ticks - int(leg.ticks)
		if left < 0 || int(c.richest[left]) < needed {
			break
		}
		haul := &c.hauls[left*c.dirt+int(leg.to)]
		if c.cleaned[leg.to] || int(haul.best) < needed || int(haul.next) == stop && int(haul.second) < needed {
			continue
		}
		c.cleaned[leg.to] = true
		if c.extend(robot, int(leg.to), left, owed-int(c.prizes[leg.to])) {
			return true
		}
		c.cleaned[leg.to] = false
	}
	return needed <= 0 && c.extend(robot+1, c.start(robot+1), c.ticks, owed)
}
