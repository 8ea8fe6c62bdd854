package lesson

import (
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
)

var house = grid(
	"XX#XX",
	"X###X",
	"#####",
	"##X##",
	"##X##",
)

// steps each ask for one kind of mark wherever it belongs in some lines. The visitor does the last one unguided.
var steps = []struct {
	content nonogram.Cell
	lines   []nonogram.Line
}{
	{nonogram.Painted, []nonogram.Line{nonogram.Row(2)}},
	{nonogram.Painted, []nonogram.Line{nonogram.Row(3), nonogram.Row(4)}},
	{nonogram.Crossed, []nonogram.Line{nonogram.Col(0), nonogram.Col(4)}},
	{nonogram.Painted, []nonogram.Line{nonogram.Row(1)}},
	{nonogram.Painted, []nonogram.Line{nonogram.Row(0)}},
}

func tutorial() *Exercise {
	p := nonogram.FromPicture(house)
	return &Exercise{Lesson: Tutorial, Steps: len(steps), Puzzle: p, Board: p.StartGrid(), known: house}
}

// advance takes the tutorial to the first step that its board has not done.
func (e *Exercise) advance() {
	for i, step := range steps {
		e.Step, e.Lines, e.Shown, e.Hint = i, step.lines, true, solver.Hint{}
		if i == len(steps)-1 {
			e.Lines, e.Shown = nil, false
		}
		for _, line := range step.lines {
			for j, cell := range e.Board.Cells(line) {
				switch at := line.At(j); {
				case cell != nonogram.Blank || house.At(at) != step.content:
				case step.content == nonogram.Painted:
					e.Hint.Paint = append(e.Hint.Paint, at)
				default:
					e.Hint.Cross = append(e.Hint.Cross, at)
				}
			}
		}
		if !e.Done() {
			return
		}
	}
}
