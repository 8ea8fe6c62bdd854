package logic

// Probing supposes in turn that an open cell holds each of the inks that it
// may, and follows line logic. Whatever is ruled out under all the suppositions
// that meet no contradiction is ruled out for good. It ends when no
// cell gives anything more. Here too the order has no effect on the outcome, so
// it starts with the cells at the edge of what is known, which give the most.
//
// A probe depends only on the lines that it changed. It is not repeated
// until one of those has changed.

import (
	"context"
	"math"

	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// lineSet holds lines by their number modulo 128. On a larger board two lines
// share a bit, which can only cause a needless probe.
type lineSet [2]uint64

func (s *lineSet) add(l int) { s[l>>6&1] |= 1 << (l & 63) }

// likeliest is how many settled neighbours make a cell worth probing before the rest.
const likeliest = 2

type prober struct {
	*Board
	read    []lineSet // by cell: the lines that its last probe depended on
	probed  []int32   // by cell: one more than the count of exclusions since probing began, at its last probe
	begun   int       // the length of the trail when probing began
	changed []lineSet // by place in the trail from there: the lines of the exclusions from that place on
	around  []int8    // by cell: how many of its neighbours are settled or off the board, and below 0 once it is settled
	cache   skipCache
	agreed  []exclusion // what the suppositions of the current probe have all found
}

// Probe applies line logic and probing until they stall. It returns
// [ErrContradiction], or the context's error, or nil.
func (b *Board) Probe(ctx context.Context) error {
	if !b.Propagate() {
		return ErrContradiction
	}
	if b.Solved() {
		return nil
	}
	cells := b.Width * b.Height
	p := prober{Board: b, read: make([]lineSet, cells), probed: make([]int32, cells), begun: len(b.trail), changed: make([]lineSet, b.spare()+1)}
	p.cache = skipCache{lines: make([]lineMemo, len(b.Clues)), idle: make([]line.Mask, len(b.known))}
	p.countNeighbours()
	for neighbours := likeliest; neighbours >= 0 && !b.Solved(); neighbours-- {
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

// round probes the stale cells that have at least so many settled neighbours.
func (p *prober) round(ctx context.Context, neighbours int) error {
	for at := range p.around {
		if int(p.around[at]) < neighbours || !p.stale(at) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		before := len(p.trail)
		if !p.probe(at%p.Width, at/p.Width) {
			return ErrContradiction
		}
		if len(p.trail) > before {
			p.noteChanges(before)
		}
	}
	return nil
}

// countNeighbours fills in around, from the board's edges and its settled cells.
func (p *prober) countNeighbours() {
	p.around = make([]int8, p.Width*p.Height)
	for y := range p.Height {
		p.around[y*p.Width]++
		p.around[(y+1)*p.Width-1]++
	}
	for x := range p.Width {
		p.around[x]++
		p.around[len(p.around)-1-x]++
	}
	for y := range p.Height {
		for x := range p.Known(y).Settled(p.Width).Places() {
			p.noteSettled(x, y)
		}
	}
}

// noteSettled counts a cell for its neighbours, and keeps it from being probed.
func (p *prober) noteSettled(x, y int) {
	at := y*p.Width + x
	p.around[at] = math.MinInt8
	if x > 0 {
		p.around[at-1]++
	}
	if x+1 < p.Width {
		p.around[at+1]++
	}
	if y > 0 {
		p.around[at-p.Width]++
	}
	if y+1 < p.Height {
		p.around[at+p.Width]++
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

// noteChanges records the lines of the exclusions that the trail holds from since on.
func (p *prober) noteChanges(since int) {
	for _, e := range p.trail[since:] {
		x, y := int(e.x), int(e.y)
		if p.around[y*p.Width+x] >= 0 && p.Known(y).Options(x).Single() {
			p.noteSettled(x, y)
		}
		p.cache.forget(y, p.inks)
		p.cache.forget(p.Height+x, p.inks)
	}
	var lines lineSet
	p.addLines(&lines, since)
	for i := since - p.begun; i >= 0; i-- {
		set := &p.changed[i]
		if lines[0]&^set[0]|lines[1]&^set[1] == 0 {
			break // the earlier sets hold this one
		}
		set[0], set[1] = set[0]|lines[0], set[1]|lines[1]
	}
}

func (p *prober) addLines(lines *lineSet, since int) {
	for _, e := range p.trail[since:] {
		lines.add(int(e.y))
		lines.add(p.Height + int(e.x))
	}
}

// suppose rules inks out of a cell and follows line logic. It returns false on a contradiction.
func (p *prober) suppose(x, y int, without line.Inks) bool {
	p.cache.supposition++
	p.skips = &p.cache
	p.putAll(x, y, without)
	possible := p.Propagate()
	p.skips = nil
	return possible
}

// probe tries each ink of a cell and keeps what follows. It returns false if none is possible.
func (p *prober) probe(x, y int) bool {
	at, before := y*p.Width+x, len(p.trail)
	p.probed[at], p.read[at] = int32(before-p.begun)+1, lineSet{}

	options, anyFits := p.Known(y).Options(x), false
	for untried := options; untried != 0; {
		ink := untried.Last()
		untried &^= line.Only(ink)
		fits := p.suppose(x, y, options&^line.Only(ink))
		if untried == 0 && !anyFits {
			return fits
		}
		p.addLines(&p.read[at], before)
		switch {
		case fits && anyFits:
			p.dropDisagreed()
		case fits:
			p.agreed, anyFits = append(p.agreed[:0], p.trail[before:]...), true
		}
		p.undo(before)
	}
	for _, e := range p.agreed {
		p.put(e)
	}
	return p.Propagate()
}

// dropDisagreed keeps in agreed only what is ruled out now.
func (p *prober) dropDisagreed() {
	kept := p.agreed[:0]
	for _, e := range p.agreed {
		if p.out(int(e.y), e.ink).Has(int(e.x)) {
			kept = append(kept, e)
		}
	}
	p.agreed = kept
}
