package nonogram

import "github.com/grilla/grilla/domain"

// Board is a puzzle being played. A change costs the same on any size of
// board: lines are judged when somebody asks, and only those that changed.
type Board struct {
	puzzle      Puzzle
	grid        Grid
	satisfied   []bool // rows, then columns
	unsatisfied int
	changed     []Line // since they were last judged
	isChanged   []bool
}

// NewBoard lays out a puzzle's starting cells. It refuses what [Puzzle.Validate] does.
func NewBoard(p Puzzle) (*Board, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	lines := p.Height() + p.Width()
	b := &Board{puzzle: p, grid: p.StartGrid(), satisfied: make([]bool, lines), unsatisfied: lines, isChanged: make([]bool, lines)}
	for line := range p.Lines() {
		b.change(line)
	}
	return b, nil
}

// Puzzle returns the puzzle that the board plays.
func (b *Board) Puzzle() Puzzle { return b.puzzle }

// Grid returns the board's own cells, which the caller must not change.
func (b *Board) Grid() Grid { return b.grid }

// Put plays a move as put/8 does: putting what the cell already holds erases
// it, and anything else overwrites it. It reports whether the cell's row and
// column are satisfied afterwards.
func (b *Board) Put(content Cell, at domain.Point) (row, col bool, err error) {
	if err := b.Check(at); err != nil {
		return false, false, err
	}
	if !b.puzzle.Allows(content) {
		return false, false, b.puzzle.refusePaint(content)
	}
	b.Set(b.Toggled(content, at), at)
	return b.Satisfied(Row(at.Y)), b.Satisfied(Col(at.X)), nil
}

// Check refuses a place that is not on the board.
func (b *Board) Check(at domain.Point) error {
	if width, height := b.puzzle.Width(), b.puzzle.Height(); !at.In(width, height) {
		return domain.Refuse("nonogram.outside", "Row", at.Y, "Col", at.X, "LastRow", height-1, "LastCol", width-1)
	}
	return nil
}

// Toggled returns what [Board.Put] would leave in the cell.
func (b *Board) Toggled(content Cell, at domain.Point) Cell {
	if b.grid.At(at) == content {
		return Blank
	}
	return content
}

// Set makes a cell hold content, whatever it held. The place must be on the board.
func (b *Board) Set(content Cell, at domain.Point) {
	b.grid[at.Y][at.X] = content
	b.change(Row(at.Y))
	b.change(Col(at.X))
}

// Satisfied reports whether a line's painted runs equal its clue.
func (b *Board) Satisfied(line Line) bool {
	b.judge()
	return b.satisfied[b.slot(line)]
}

// Unsatisfied returns how many lines are not satisfied.
func (b *Board) Unsatisfied() int {
	b.judge()
	return b.unsatisfied
}

// Solved reports whether every line is satisfied. Any picture that does so wins.
func (b *Board) Solved() bool { return b.Unsatisfied() == 0 }

func (b *Board) slot(line Line) int {
	if line.Column {
		return b.puzzle.Height() + line.Index
	}
	return line.Index
}

func (b *Board) change(line Line) {
	if slot := b.slot(line); !b.isChanged[slot] {
		b.isChanged[slot] = true
		b.changed = append(b.changed, line)
	}
}

func (b *Board) judge() {
	for _, line := range b.changed {
		slot, now := b.slot(line), b.puzzle.Satisfied(line, b.grid.Cells(line))
		switch was := b.satisfied[slot]; {
		case now && !was:
			b.unsatisfied--
		case was && !now:
			b.unsatisfied++
		}
		b.satisfied[slot], b.isChanged[slot] = now, false
	}
	b.changed = b.changed[:0]
}
