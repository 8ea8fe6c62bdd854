package retroscreen

import (
	"cmp"
	"image"
	"slices"
)

// mostEnds is the loose ends of the largest net that is taken for connectors.
const mostEnds = 64

// ending is a loose end of a net, and what it reaches.
type ending struct {
	cell, tip image.Point // its last cell, and where its connector ends: perhaps beyond that, in a wall
	headed    bool
	box       int  // the box that it reaches, or -1
	inside    bool // it reaches that box's outline from within
	// Where it reaches no box, it may reach another line, or some words.
	onLine, onWords bool
	target          image.Point
}

// trace is a connector that has been followed from end to end.
type trace struct {
	ends    [2]ending
	corners []image.Point
	own     map[image.Point]bool // the cells that show it, as others are passed over
	follows [2]*trace
	label   []phrase
	name    string
}

// net is some linked cells.
type net struct {
	cells []image.Point
	ends  []ending
}

// traces returns the connectors on the sheet, each after those that it follows.
func (r *reading) traces() (all []*trace) {
	waiting, traceAt := r.nets(), map[image.Point]*trace{}
	for patient := true; len(waiting) > 0; {
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, func(n net) bool {
			if patient && slices.ContainsFunc(n.ends, func(e ending) bool { return e.onLine && traceAt[e.target] == nil }) || !r.connects(n, traceAt) {
				return false
			}
			found := r.tracesOf(n)
			for _, t := range found {
				for i, e := range t.ends {
					if e.onLine {
						t.follows[i] = traceAt[e.target]
					}
				}
			}
			for _, t := range found {
				for p := range walk(t.corners) {
					traceAt[p] = cmp.Or(traceAt[p], t)
				}
			}
			all = append(all, found...)
			return true
		})
		if len(waiting) == before && !patient || len(all) > maxNamed {
			break
		}
		patient = len(waiting) < before
	}
	return all
}

// nets returns the nets that reach a box or a line.
func (r *reading) nets() (nets []net) {
	seen := newPlane[bool](r.size)
	for start := range pixelsIn(r.bounds()) {
		if seen.at(start) || r.arms.at(start) == 0 {
			continue
		}
		n := net{cells: []image.Point{start}}
		seen.set(start, true)
		for i := 0; i < len(n.cells); i++ {
			p := n.cells[i]
			for _, side := range sides {
				if q, ok := r.next(p, side); ok && !seen.at(q) {
					seen.set(q, true)
					n.cells = append(n.cells, q)
				}
			}
			if len(n.ends) <= mostEnds {
				n.ends = append(n.ends, r.endsAt(p)...)
			}
		}
		if len(n.ends) >= 2 && len(n.ends) <= mostEnds && slices.ContainsFunc(n.ends, func(e ending) bool { return e.box >= 0 || e.onLine }) {
			slices.SortStableFunc(n.ends, func(a, b ending) int { return cmp.Or(a.tip.Y-b.tip.Y, a.tip.X-b.tip.X) })
			nets = append(nets, n)
		}
	}
	return nets
}

// endsAt returns the loose ends at a cell: two if it is a line all by itself.
func (r *reading) endsAt(p image.Point) []ending {
	linked, arms := r.linked(p), r.arms.at(p)
	points, _ := pointing(r.at(p))
	switch {
	case linked == 0 && points != 0:
		front, back := r.endFrom(p, points), r.endFrom(p, points.reversed())
		front.headed = true
		return []ending{back, front}
	case linked == 0 && arms.count() == 2 && !r.isLetter(p):
		first := arms & -arms
		return []ending{r.endFrom(p, first), r.endFrom(p, arms&^first)}
	case linked.count() == 1 && points != 0 && linked != points:
		e := r.endFrom(p, points)
		e.headed = true
		return []ending{e}
	}
	var ends []ending
	for _, side := range []joins{linked.reversed(), up, down, left, right} { // straight on, if it can
		if side.count() != 1 || arms&side == 0 && linked.count() != 1 || linked&side != 0 {
			continue
		}
		e := r.endFrom(p, side)
		e.headed = e.headed || linked.count() == 1 && (isBead(r.at(p)) || r.at(p) == "(" || r.at(p) == ")")
		touches := e.box >= 0 && !e.inside && r.isWall(p.Add(side.step())) && (r.at(p) == "+" || !isASCII(r.at(p)))
		switch {
		case linked.count() > 1 && touches && (r.at(p) != "+" || e.tip != p || linked.straight()): // a fork right beside its box
			ends = append(ends, e)
		case linked.count() != 1:
		case ends == nil, ends[0].box < 0 && !ends[0].onLine && arms&side != 0 && (e.box >= 0 || e.onLine):
			ends = []ending{e}
		}
	}
	return ends
}

// endFrom looks on from a line's last cell: over one blank, or over the line's label and the edges of frames, for a wall or another line.
func (r *reading) endFrom(cell image.Point, side joins) ending {
	e := ending{cell: cell, tip: cell, box: -1}
	step, letters := side.step(), 0
	for q := cell.Add(step); q.In(r.bounds()) && letters <= [...]int{across: longestLabel, upright: 1}[axisOf(side)]; q = q.Add(step) {
		before := q.Sub(step)
		switch char := r.at(q); {
		case r.isWall(q):
			entered := slices.IndexFunc(r.walls.at(q), func(i int) bool { return !before.In(r.boxes[i]) })
			if entered < 0 && e.box >= 0 {
				return e
			}
			if entered < 0 {
				if letters == 0 {
					e = r.reachWall(e, q, side, r.walls.at(q)[0])
					e.inside = true
				}
				continue
			}
			reached := ending{cell: cell, tip: cell, box: -1}
			if r.at(before) != " " {
				reached.tip = before
			}
			return r.reachWall(reached, q, side, r.walls.at(q)[entered])
		case char == " " && before == cell:
		case char == " " || e.box >= 0 || r.at(before) == " " && letters > 0:
			return e
		case before == cell && !r.isHead(cell) && !r.hung.at(q) && r.arms.at(q) == allSides&^side.bothWays() && r.isWall(q.Add(step)): // it crosses a line on its way out
		case r.linked(q) != 0 || r.hung.at(q) || runsAlong(char, axisOf(side)^1) && r.arms.at(q) != 0:
			if letters == 0 {
				e.onLine, e.target = true, q
				if before == cell && r.hung.at(q) && r.arms.at(q)&side.reversed() != 0 {
					e.tip = q
				}
			}
			return e
		default:
			if letters++; letters == 1 {
				e.onWords, e.target = true, q
			}
			if r.isHead(cell) || r.at(before) == " " {
				return e
			}
		}
	}
	return e
}

// reachWall ends a line at a box. A joint or a head in the wall is the line's.
func (r *reading) reachWall(e ending, wall image.Point, side joins, box int) ending {
	e.box = box
	char := r.at(wall)
	points, _ := pointing(char)
	isHead := points == side && (!r.isLetter(wall) || !r.touchesWord(wall)) || isBead(char) && !r.isLetter(wall.Add(right.step())) && !r.isHead(e.cell)
	corner := r.boxes[box].Inset(1)
	isCorner := (wall.X < corner.Min.X || wall.X >= corner.Max.X) && (wall.Y < corner.Min.Y || wall.Y >= corner.Max.Y)
	isJoint := lineGlyph(char).joins&side.reversed() != 0 && (!isCorner || !isASCII(char)) || isBead(char) && !r.touchesWord(wall)
	if distance(e.tip, wall) == 1 && (isHead || isJoint) {
		e.tip, e.headed = wall, isHead
	}
	return e
}

// connects reports whether a net is more than a stray mark next to a box, or a rule inside one.
func (r *reading) connects(n net, traceAt map[image.Point]*trace) bool {
	var held, outside int
	headed, weak := false, true
	for _, e := range n.ends {
		if e.box >= 0 || e.onLine && traceAt[e.target] != nil {
			if held++; !e.inside {
				outside++
			}
		}
		headed = headed || e.headed
	}
	for _, p := range n.cells {
		weak = weak && (weakArms[r.at(p)] != 0 || r.isLetter(p) || r.at(p) == "*")
	}
	first := n.ends[0]
	snug := r.isWall(first.tip) || r.isWall(first.tip.Add(up.step())) || r.isWall(first.tip.Add(left.step()))
	switch {
	case outside == 0:
		return false
	case held >= 2:
		return !weak || headed || snug
	case first.box >= 0 && snug && r.arms.at(first.cell) == up|down && !weak:
		return true
	}
	return !weak && (len(n.cells) >= 3 || headed && (len(n.cells) == 2 || slices.ContainsFunc(n.ends, func(e ending) bool { return e.onWords })))
}

// tracesOf returns a net's connectors: one to each head from the nearest tail, and one from each other tail to the nearest head.
// So the branches of a fork are connectors that share a trunk, and each stays when another's box is deleted.
func (r *reading) tracesOf(n net) (traces []*trace) {
	tails := slices.DeleteFunc(slices.Clone(n.ends), func(e ending) bool { return e.headed })
	heads := slices.DeleteFunc(slices.Clone(n.ends), func(e ending) bool { return !e.headed })
	if len(tails) == 0 || len(heads) == 0 {
		source := max(slices.IndexFunc(n.ends, func(e ending) bool { return e.box >= 0 && !e.inside }), 0)
		tails, heads = []ending{n.ends[source]}, slices.Delete(slices.Clone(n.ends), source, source+1)
	}
	ways := make([]map[image.Point]image.Point, len(tails))
	for i, tail := range tails {
		ways[i] = r.waysFrom(tail.cell)
	}
	between := func(tail, head int) *trace { return r.traceBetween(tails[tail], heads[head], ways[tail]) }
	nearest := func(count int, of func(int) *trace) (best *trace, which int) {
		price := func(t *trace) int {
			if t.ends[0].box < 0 || t.ends[1].box < 0 || t.ends[0].box == t.ends[1].box {
				return maxPieces + lengthOf(t.corners)
			}
			return lengthOf(t.corners)
		}
		for i := range count {
			if t := of(i); best == nil || price(t) < price(best) {
				best, which = t, i
			}
		}
		return best, which
	}
	used := make([]bool, len(tails))
	for head := range heads {
		t, tail := nearest(len(tails), func(tail int) *trace { return between(tail, head) })
		traces, used[tail] = append(traces, t), true
	}
	for tail := range tails {
		if !used[tail] {
			t, _ := nearest(len(heads), func(head int) *trace { return between(tail, head) })
			traces = append(traces, t)
		}
	}
	for _, t := range traces {
		r.fill(t)
	}
	return traces
}

// waysFrom returns, for each cell of a net, the one before it on the shortest way from a start.
func (r *reading) waysFrom(start image.Point) map[image.Point]image.Point {
	before := map[image.Point]image.Point{start: start}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		for _, side := range sides {
			q, ok := r.next(queue[0], side)
			if _, seen := before[q]; ok && !seen {
				before[q], queue = queue[0], append(queue, q)
			}
		}
	}
	return before
}

func (r *reading) traceBetween(tail, head ending, before map[image.Point]image.Point) *trace {
	cells := []image.Point{head.tip, head.cell}
	for p := head.cell; p != tail.cell; {
		p = before[p]
		cells = append(cells, p)
	}
	cells = append(cells, tail.tip)
	slices.Reverse(cells)
	return &trace{ends: [2]ending{tail, head}, corners: bendsOf(cells)}
}

// fill finds the cells that show a trace, and anchors an end that has gone into a box to that box.
func (r *reading) fill(t *trace) {
	t.own = map[image.Point]bool{}
	for _, c := range (&recipe{corners: t.corners, heading: t.heading(r)}).stitches() {
		char := r.at(c.at)
		isTip := c.at == t.ends[0].tip || c.at == t.ends[1].tip
		drawn := r.arms.at(c.at) != 0 && (r.linked(c.at)&c.joins != 0 || c.at == t.ends[0].cell || c.at == t.ends[1].cell)
		through := runsAlong(char, axisOf(c.joins)) && (r.isWall(c.at) && !r.touchesWord(c.at) || r.isWall(c.at) && char == "-" || r.arms.at(c.at) == allSides && !r.touchesWord(c.at))
		if drawn || through || isTip && (r.isWall(c.at) && r.isJointOf(t, c.at) || r.hung.at(c.at)) {
			t.own[c.at] = true
		}
	}
	for i := range t.ends {
		e, other := &t.ends[i], t.ends[1-i]
		for box, area := range slices.Backward(r.boxes) {
			if e.box < 0 && !e.onLine && e.tip.In(area) && !other.tip.In(area) && !r.holdsBoxes(area) {
				e.box, e.onWords = box, false
			}
		}
	}
}

// isJointOf reports whether a cell is in the wall of a box at one of a trace's ends.
func (r *reading) isJointOf(t *trace, p image.Point) bool {
	return slices.Contains(r.walls.at(p), t.ends[0].box) || slices.Contains(r.walls.at(p), t.ends[1].box)
}

func (r *reading) holdsBoxes(box image.Rectangle) bool {
	return slices.ContainsFunc(r.boxes, func(other image.Rectangle) bool { return other != box && other.In(box) })
}

// heading returns the direction in which a trace ends.
func (t *trace) heading(r *reading) joins {
	if n := len(t.corners); n > 1 {
		return towards(t.corners[n-2], t.corners[n-1])
	}
	if points, _ := pointing(r.at(t.corners[0])); points != 0 {
		return points
	}
	return r.arms.at(t.corners[0]) & (right | down) & -(r.arms.at(t.corners[0]) & (right | down))
}
