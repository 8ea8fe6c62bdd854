package logic

// Probing supposes that an open cell is painted and follows line logic, then
// does the same with the cell crossed. If one side meets a contradiction, the
// other is true; otherwise whatever both sides found is true. It ends when no
// cell gives anything more. Here too the order has no effect on the outcome, so
// it starts with the cells at the edge of what is known, which give the most.
//
// A probe depends only on the lines in which it set cells. It is not repeated
// until one of those has changed.

import (
	"context"
	"math"

	"github.com/grilla/grilla/domain/nonogram"
)

// lineSet holds lines by their number modulo 128. On a larger board two lines
// share a bit, which can only cause a needless probe.
type lineSet [2]uint64

func (s *lineSet) add(l int) { s[l>>6&1] |= 1 << (l & 63) }

// likeliest is how many known neighbours make a cell worth probing before the rest.
const likeliest = 2

type prober struct {
	*Board
	read    []lineSet // by cell: the lines that its last probe depended on
	probed  []int32   // by cell: one more than the count of known cells at its last probe
	changed []lineSet // by place in the trail: the lines of the cells from there on
	around  []int8    // by cell: how many of its neighbours are known or off the board, and below 0 once it is known
	cache   skipCache
	painted []mark // what the painted side of the current probe found
}

// Probe applies line logic and probing until they stall. It returns
// [ErrContradiction], or the context's error, or nil.
func (b *Board) Probe(ctx context.Context) error {
	if !b.Propagate() {
		return ErrContradiction
	}
	if b.Open() == 0 {
		return nil
	}
	cells := b.width * b.height
	p := prober{Board: b, read: make([]lineSet, cells), probed: make([]int32, cells), changed: make([]lineSet, cells+1)}
	p.cache.lines = make([]lineMemo, len(b.clues))
	p.countNeighbours()
	for neighbours := likeliest; neighbours >= 0 && b.Open() > 0; neighbours-- {
		before := len(b.trail)
		if err := p.round(ctx, neighbours); err != nil {
			return err
		}
		if len(b.trail) > before {
			neighbours = likeliest + 1
		}
	}
	return nil
}

// round probes the stale cells that have at least so many known neighbours.
func (p *prober) round(ctx context.Context, neighbours int) error {
	for at := range p.around {
		if int(p.around[at]) < neighbours || !p.stale(at) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		before := len(p.trail)
		if !p.probe(at%p.width, at/p.width) {
			return ErrContradiction
		}
		if len(p.trail) > before {
			p.noteChanges(before)
		}
	}
	return nil
}

// countNeighbours fills in around, from the board's edges and its known cells.
func (p *prober) countNeighbours() {
	p.around = make([]int8, p.width*p.height)
	for y := range p.height {
		p.around[y*p.width]++
		p.around[(y+1)*p.width-1]++
	}
	for x := range p.width {
		p.around[x]++
		p.around[len(p.around)-1-x]++
	}
	for _, m := range p.trail {
		p.noteKnown(int(m.x), int(m.y))
	}
}

// noteKnown counts a cell for its neighbours, and keeps it from being probed.
func (p *prober) noteKnown(x, y int) {
	p.around[y*p.width+x] = math.MinInt8
	for _, next := range [...][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
		if x, y := next[0], next[1]; x >= 0 && y >= 0 && x < p.width && y < p.height {
			p.around[y*p.width+x]++
		}
	}
}

// stale reports whether probing a cell again could find anything.
func (p *prober) stale(at int) bool {
	if p.probed[at] == 0 {
		return true
	}
	read, changed := p.read[at], p.changed[p.probed[at]-1]
	return read[0]&changed[0]|read[1]&changed[1] != 0
}

// noteChanges records the lines of the cells that the trail holds from since on.
func (p *prober) noteChanges(since int) {
	for _, m := range p.trail[since:] {
		p.noteKnown(int(m.x), int(m.y))
		p.cache.forget(int(m.y))
		p.cache.forget(p.height + int(m.x))
	}
	var lines lineSet
	p.addLines(&lines, since)
	for i := since; i >= 0; i-- {
		set := &p.changed[i]
		if lines[0]&^set[0]|lines[1]&^set[1] == 0 {
			break // the earlier sets hold this one
		}
		set[0], set[1] = set[0]|lines[0], set[1]|lines[1]
	}
}

func (p *prober) addLines(lines *lineSet, since int) {
	for _, m := range p.trail[since:] {
		lines.add(int(m.y))
		lines.add(p.height + int(m.x))
	}
}

// suppose sets a cell and follows line logic. It returns false on a contradiction.
func (p *prober) suppose(m mark) bool {
	p.cache.supposition++
	p.skips = &p.cache
	p.put(m)
	possible := p.Propagate()
	p.skips = nil
	return possible
}

// probe tries both values of a cell and keeps what follows. It returns false if neither is possible.
func (p *prober) probe(x, y int) bool {
	at, before := y*p.width+x, len(p.trail)
	p.probed[at], p.read[at] = int32(before)+1, lineSet{}

	mayPaint := p.suppose(mark{uint8(x), uint8(y), nonogram.Painted})
	p.addLines(&p.read[at], before)
	p.painted = append(p.painted[:0], p.trail[before:]...)
	p.undo(before)

	mayCross := p.suppose(mark{uint8(x), uint8(y), nonogram.Crossed})
	if !mayPaint {
		return mayCross
	}
	p.addLines(&p.read[at], before)
	proved := p.painted
	if mayCross {
		proved = proved[:0]
		for _, m := range p.painted {
			if p.known[m.y].Of(m.cell).Has(int(m.x)) {
				proved = append(proved, m)
			}
		}
	}
	p.undo(before)
	for _, m := range proved {
		p.put(m)
	}
	return p.Propagate()
}
