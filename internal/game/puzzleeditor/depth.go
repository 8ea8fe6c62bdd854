package puzzleeditor

import (
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// depth is how many numbers the clue panels have room for. While somebody draws it
// grows seldom and never shrinks, so that the board stays still under the pointer.
type depth struct{ rows, columns panel }

type panel struct {
	runs []int // of each line
	most int   // that a line can hold
	room int
}

// ClueSpace returns how many numbers to keep room for beside a row, and above a column.
func (g *Game) ClueSpace() (rows, columns int) {
	return g.clueDepth().rows.room, g.clueDepth().columns.room
}

// clueDepth measures a new picture only when asked, so that a replay passes through many quickly.
func (g *Game) clueDepth() *depth {
	if g.depth == nil {
		g.depth = new(depthOf(g.Drawing()))
	}
	return g.depth
}

func depthOf(picture nonogram.Picture) depth {
	p := picture.Puzzle()
	return depth{panelOf(p.Rows, p.Width(), picture.Coloured()), panelOf(p.Cols, p.Height(), picture.Coloured())}
}

func panelOf(clues []nonogram.Clue, length int, coloured bool) panel {
	p := panel{most: (length + 1) / 2}
	if coloured {
		p.most = length
	}
	for _, clue := range clues {
		p.runs = append(p.runs, len(clue))
	}
	p.makeRoom(slices.Max(append([]int{min(length/5+1, 6)}, p.runs...)))
	return p
}

func (p *panel) makeRoom(runs int) { p.room = min(runs+1, p.most) }

// set changes a cell of the picture, and reports whether one of its clues has outgrown its panel.
func (d *depth) set(picture nonogram.Grid, at domain.Point, cell nonogram.Cell) bool {
	// A cell decides whether a block starts in it, and whether one starts in the next.
	starts := func(onward domain.Point) (count int) {
		var before nonogram.Cell
		if p := (domain.Point{X: at.X - onward.X, Y: at.Y - onward.Y}); p.In(picture.Width(), picture.Height()) {
			before = picture.At(p)
		}
		for _, p := range [...]domain.Point{at, at.Add(onward)} {
			if !p.In(picture.Width(), picture.Height()) {
				break
			}
			if picture.At(p).IsPaint() && picture.At(p) != before {
				count++
			}
			before = picture.At(p)
		}
		return count
	}
	right, down := domain.Point{X: 1}, domain.Point{Y: 1}
	across, along := starts(right), starts(down)
	picture[at.Y][at.X] = cell
	d.rows.runs[at.Y] += starts(right) - across
	d.columns.runs[at.X] += starts(down) - along
	return d.rows.runs[at.Y] > d.rows.room || d.columns.runs[at.X] > d.columns.room
}

// grow makes room for the longest clues, and reports whether there was too little.
func (d *depth) grow() (grew bool) {
	for _, p := range []*panel{&d.rows, &d.columns} {
		if most := slices.Max(p.runs); most > p.room {
			p.makeRoom(most)
			grew = true
		}
	}
	return grew
}
