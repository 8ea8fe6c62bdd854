package search

// The search reasons about two kinds of fact: "this cell is painted", and "this
// block starts at place p or later". Each fact and each negation is a literal.
//
// Every line is also read from its far end. "Starts before p" is then "starts
// at q or later" for the same block in the mirrored line, so there is only one
// kind of bound, which only rises, and each rule is written once. The numbering
// follows suit: a bound's literals are consecutive, weakest first, and both the
// list of literals and the list of bounds have their opposites in mirror order.

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
)

// literal is a fact or its negation. After always come the painted cells in
// reading order, then the blocks' facts, then all their negations in reverse.
type literal int32

// always is the literal that is true in every solution.
const always literal = 0

// bound is the earliest start of one block, in one direction of reading. Each
// line has a block of length 0 fixed beyond either end, so that every real
// block has two neighbours.
type bound struct {
	start   int32   // the block starts here or later
	applied int32   // the start up to which the rules have been applied
	first   int32   // the start before the search began
	run     int32   // the block's length
	room    int32   // the line's length less run: start ≤ room − the opposite's start
	base    literal // base+p says "starts at p or later"
	origin  literal // origin+i×stride says "cell i of the line is painted"
	stride  literal
}

// from returns the literal "starts at p or later".
func (b *bound) from(p int32) literal {
	if p <= b.first {
		return always
	}
	return b.base + literal(p)
}

func (b *bound) painted(i int32) literal { return b.origin + literal(i)*b.stride }

// crossing is where a cell lies in one direction of its row or its column.
type crossing struct {
	place int32
	bound int32 // the last block that is sure to start at place or before
}

// span is a line's real blocks, as a range of bounds.
type span struct{ from, to, length int32 }

// model is a puzzle as literals and bounds.
type model struct {
	width, height int
	cells         literal // the last literal that paints a cell
	last          literal
	bounds        []bound
	lines         []span        // rows, then columns
	crossings     [][4]crossing // by painted literal
}

// cell returns the literal that paints a cell.
func (m *model) cell(x, y int) literal { return literal(1 + y*m.width + x) }

func (m *model) not(l literal) literal { return m.last - l }

// fact returns whichever of l and its negation comes first.
func (m *model) fact(l literal) literal { return min(l, m.last-l) }

func (m *model) facts() int { return int(m.last+1) / 2 }

func (m *model) opposite(b int32) int32 { return int32(len(m.bounds)) - 1 - b }

// latest returns the last place where a block may still start.
func (m *model) latest(b int32) int32 { return m.bounds[b].room - m.bounds[m.opposite(b)].start }

// newModel numbers a puzzle on whose known cells line logic has stalled. Only
// the starts that those cells leave open get a literal.
func newModel(p nonogram.Puzzle, known nonogram.Grid) model {
	m := model{width: p.Width(), height: p.Height(), cells: literal(p.Width() * p.Height())}
	blocks := 0
	for l := range p.Lines() {
		blocks += len(p.Clue(l)) + 2
	}
	m.bounds = make([]bound, 2*blocks)
	next, b := m.cells+1, int32(0)
	add := func(l nonogram.Line, run, first, last int) {
		n, origin, stride := p.Length(l), literal(1+l.Index*m.width), literal(1)
		if l.Column {
			origin, stride = literal(1+l.Index), literal(m.width)
		}
		room := n - run
		m.bounds[b] = bound{first: int32(first), run: int32(run), room: int32(room),
			base: next - literal(first+1), origin: origin, stride: stride}
		m.bounds[m.opposite(b)] = bound{first: int32(room - last), run: int32(run), room: int32(room),
			origin: origin + literal(n-1)*stride, stride: -stride}
		next += literal(last - first)
		b++
	}
	var solver line.Solver
	for l := range p.Lines() {
		clue, n, cells := p.Clue(l), p.Length(l), line.Read(known.Cells(l))
		solver.Solve(clue, n, &cells)
		add(l, 0, -1, -1)
		m.lines = append(m.lines, span{b, b + int32(len(clue)), int32(n)})
		for j, run := range clue {
			first, last := solver.Starts(n, j).Ends()
			add(l, run, first, last)
		}
		add(l, 0, n+1, n+1)
	}
	m.last = 2*next - 1
	for i := range b {
		own, mirror := &m.bounds[i], &m.bounds[m.opposite(i)]
		mirror.base = m.not(own.base + literal(own.room) + 1)
		own.start, own.applied = own.first, own.first
		mirror.start, mirror.applied = mirror.first, mirror.first
	}
	m.findCrossings()
	return m
}

func (m *model) findCrossings() {
	m.crossings = make([][4]crossing, m.cells+1)
	for l, blocks := range m.lines {
		for direction, b := range [2]int32{blocks.from - 1, m.opposite(blocks.to)} {
			if l >= m.height {
				direction += 2
			}
			for i := range blocks.length {
				for m.latest(b+1) <= i {
					b++
				}
				m.crossings[m.bounds[b].painted(i)][direction] = crossing{i, b}
			}
		}
	}
}
