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
	runs   []int // of each line
	length int   // of a line
	room   int
}

// ClueSpace returns how many numbers to keep room for beside a row, and above a column.
func (g *Game) ClueSpace() (rows, columns int) {
	return g.clueDepth().rows.room, g.clueDepth().columns.room
}

// clueDepth measures a new picture only when asked, so that a replay passes through many quickly.
func (g *Game) clueDepth() *depth {
	if g.depth == nil {
		g.depth = new(depthOf(g.Picture))
	}
	return g.depth
}

func depthOf(picture nonogram.Grid) depth {
	p := nonogram.FromPicture(picture)
	return depth{panelOf(p.Rows, p.Width()), panelOf(p.Cols, p.Height())}
}

func panelOf(clues []nonogram.Clue, length int) panel {
	p := panel{length: length}
	for _, clue := range clues {
		p.runs = append(p.runs, len(clue))
	}
	p.makeRoom(slices.Max(append([]int{min(length/5+1, 6)}, p.runs...)))
	return p
}

func (p *panel) makeRoom(runs int) { p.room = min(runs+1, (p.length+1)/2) }

// flipped notes that a cell has just been inverted, and reports whether one of its clues has outgrown its panel.
func (d *depth) flipped(picture nonogram.Grid, at domain.Point) bool {
	painted := func(dx, dy int) int {
		if p := at.Add(domain.Point{X: dx, Y: dy}); p.In(d.rows.length, d.columns.length) && picture.At(p) == nonogram.Painted {
			return 1
		}
		return 0
	}
	// Painting starts a run, lengthens one or joins two, by how many neighbours are painted. Erasing undoes that.
	sign := 2*painted(0, 0) - 1
	d.rows.runs[at.Y] += sign * (1 - painted(-1, 0) - painted(1, 0))
	d.columns.runs[at.X] += sign * (1 - painted(0, -1) - painted(0, 1))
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
