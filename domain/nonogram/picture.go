package nonogram

// Picture is a grid with its colours, if it has any.
type Picture struct {
	Grid Grid `json:"grid"`
	Colouring
}

// FromPicture returns the puzzle, with a blank start, that the picture solves.
// If the picture holds letters, it picks their colours.
func FromPicture(picture Grid) Puzzle { return Picture{Grid: picture}.Puzzle() }

// Puzzle returns the puzzle, with a blank start, that the picture solves. Its palette has just
// the letters that the picture holds, even if that is only one: see [Puzzle.Simplified].
func (pic Picture) Puzzle() Puzzle {
	width, height := pic.Grid.Width(), pic.Grid.Height()
	p := Puzzle{Start: NewGrid(width, height)}
	if colours := pic.Colours.With(pic.Grid.Paints()...); len(colours) > 0 {
		p.Colouring = Colouring{colours, pic.Background}
	}
	for y := range height {
		p.AddLine(false, BlocksOf(pic.Grid[y]))
	}
	for x := range width {
		p.AddLine(true, BlocksOf(pic.Grid.Cells(Col(x))))
	}
	return p
}

// AddLine appends the clue of a row, or of a column. A colour puzzle must have its palette first.
func (p *Puzzle) AddLine(column bool, blocks Blocks) {
	clues, paints := &p.Rows, &p.RowColours
	if column {
		clues, paints = &p.Cols, &p.ColColours
	}
	if *clues = append(*clues, blocks.Clue()); p.Coloured() {
		*paints = append(*paints, blocks.Paints())
	}
}

// Simplified returns a valid puzzle without the colours that its clues and starting cells do not use.
// If at most one is left, that is a black and white puzzle, and its solution is the [Grid.Silhouette] of p's.
func (p Puzzle) Simplified() Puzzle {
	if !p.Coloured() {
		return p
	}
	used := append(Grid{}, p.Start...)
	for line := range p.Lines() {
		used = append(used, p.linePaints(line))
	}
	if p.Colours = p.Colours.With(used.Paints()...); len(p.Colours) < 2 {
		p.Colouring, p.RowColours, p.ColColours, p.Start = Colouring{}, nil, nil, p.Start.Silhouette()
	}
	return p
}

// Silhouette returns a copy in which all paint is [Painted].
func (g Grid) Silhouette() Grid {
	shape := g.Clone()
	for _, row := range shape {
		for x, cell := range row {
			if cell.IsPaint() {
				row[x] = Painted
			}
		}
	}
	return shape
}
