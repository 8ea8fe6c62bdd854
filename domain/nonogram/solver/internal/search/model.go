package search

// The search reasons about two kinds of fact: "this cell is painted", and "this
// block starts at place p or later". With several colours there is a third,
// "this cell has this colour". Each fact and each negation is a literal.
//
// Every line is also read from its far end. "Starts before p" is then "starts
// at q or later" for the same block in the mirrored line, so there is only one
// kind of bound, which only rises, and each rule is written once. The numbering
// follows suit: a bound's literals are consecutive, weakest first, and both the
// list of literals and the list of bounds have their opposites in mirror order.

import (
	"github.com/grilla/grilla/domain/nonogram/solver/internal/line"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/logic"
)

// literal is a fact or its negation. After always come the painted cells in
// reading order and, if there are several colours, a layer like it for each.
// Then come the blocks' facts, and then all the negations in reverse.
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
	shift   literal // added to that literal, it says that the cell has the block's colour
	layer   uint8   // the layer that shift leads to
	gap     uint8   // the empty cells that must follow the block
	kin     uint8   // how many bounds back the last block of its colour is, or else the line's end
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
type span struct {
	from, to, length int32
	colours          line.Inks
}

// model is a puzzle as literals and bounds.
type model struct {
	width, height int
	area          literal // the last literal that paints a cell
	cells         literal // the last literal about a cell
	last          literal
	bounds        []bound
	lines         []span        // rows, then columns
	crossings     [][4]crossing // by painted literal
	options       []line.Inks   // by painted literal: the inks that the cell had at the start
}

// coloured reports whether the colours have layers of their own.
func (m *model) coloured() bool { return m.cells > m.area }

// layer returns which layer of literals says that a cell has a colour.
func (m *model) layer(ink line.Ink) literal {
	if m.coloured() {
		return literal(ink)
	}
	return 0
}

// option returns the literal that gives an ink to a cell.
func (m *model) option(cell literal, ink line.Ink) literal {
	if ink == line.Empty {
		return m.not(cell)
	}
	return cell + m.layer(ink)*m.area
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

// newModel numbers a board on which line logic has stalled. Only the starts
// that it leaves open get a literal.
func newModel(board *logic.Board) model {
	area := literal(board.Width * board.Height)
	m := model{width: board.Width, height: board.Height, area: area, cells: area, lines: make([]span, len(board.Clues))}
	if inks := len(board.Palette); inks > 2 {
		m.cells *= literal(inks)
	}
	blocks := 0
	for _, clue := range board.Clues {
		blocks += len(clue.Runs) + 2
	}
	m.bounds = make([]bound, 2*blocks)
	next, b := m.cells+1, int32(0)
	add := func(l, run int, ink line.Ink, first, last int) {
		n, origin, stride := board.Length(l), literal(1+l*m.width), literal(1)
		if l >= m.height {
			origin, stride = literal(1+l-m.height), literal(m.width)
		}
		room, layer := n-run, m.layer(ink)
		m.bounds[b] = bound{first: int32(first), run: int32(run), room: int32(room), shift: layer * area, layer: uint8(layer),
			base: next - literal(first+1), origin: origin, stride: stride}
		m.bounds[m.opposite(b)] = bound{first: int32(room - last), run: int32(run), room: int32(room), shift: layer * area, layer: uint8(layer),
			origin: origin + literal(n-1)*stride, stride: -stride}
		next += literal(last - first)
		b++
	}
	var solver line.Solver
	for l, clue := range board.Clues {
		n := board.Length(l)
		solver.Solve(clue, n, board.Known(l))
		add(l, 0, line.Empty, -1, -1)
		m.lines[l] = span{b, b + int32(len(clue.Runs)), int32(n), clue.Colours()}
		for j, run := range clue.Runs {
			first, last := solver.Starts(n, j).Ends()
			add(l, run, clue.Inks[j], first, last)
		}
		add(l, 0, line.Empty, n+1, n+1)
	}
	m.last = 2*next - 1
	for i := range b {
		own, mirror := &m.bounds[i], &m.bounds[m.opposite(i)]
		mirror.base = m.not(own.base + literal(own.room) + 1)
		own.start, own.applied = own.first, own.first
		mirror.start, mirror.applied = mirror.first, mirror.first
	}
	m.findKin()
	m.findCrossings()
	return m
}

// findKin sets each block's gap and kin.
func (m *model) findKin() {
	for b := range m.bounds {
		own := &m.bounds[b]
		if own.run == 0 {
			own.gap = 1
			continue
		}
		isKin := func(other int) bool { return m.bounds[other].run == 0 || m.bounds[other].layer == own.layer }
		if isKin(b + 1) {
			own.gap = 1
		}
		for own.kin = 1; !isKin(b - int(own.kin)); {
			own.kin++
		}
	}
}

func (m *model) findCrossings() {
	m.crossings = make([][4]crossing, m.area+1)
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
