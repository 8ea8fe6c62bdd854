package nonogramview

import (
	"context"
	"fmt"
	"strconv"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
)

// clueBoard is a nonogram's cells with the clues at their sides, to play or to draw on.
// Its views are in clueboard.templ, and its gestures in clueboard.js.
type clueBoard struct {
	puzzle nonogram.Puzzle
	grid   nonogram.Grid
	played *puzzle.Game // unless nil, the clues show how its cells meet them
	locked bool         // the cells take no moves
	// The least space to keep for clues, in characters beside a row and in numbers
	// above a column, so that a board whose clues change stays where it is.
	rowSpace, columnSpace int
}

func cellID(at domain.Point) string { return "c" + strconv.Itoa(at.Y) + "-" + strconv.Itoa(at.X) }

func clueID(line nonogram.Line) string {
	if line.Column {
		return "col" + strconv.Itoa(line.Index)
	}
	return "row" + strconv.Itoa(line.Index)
}

// markNames tells what a cell may hold, by [nonogram.Cell]. A board asks once for all its cells.
func markNames(ctx context.Context) *[3]string {
	return &[3]string{views.T(ctx, "puzzle.blank"), views.T(ctx, "puzzle.painted"), views.T(ctx, "puzzle.crossed")}
}

// state returns a line's state, and which numbers of its clue are struck.
func (b *clueBoard) state(line nonogram.Line) (puzzle.LineState, []bool) {
	if b.played == nil {
		return puzzle.LineOpen, make([]bool, len(b.puzzle.Clue(line)))
	}
	return b.played.Line(line)
}

// clueSpace returns the longest row clue, in characters, and the longest column clue, in numbers.
func (b *clueBoard) clueSpace() (characters, numbers int) {
	characters, numbers = max(b.rowSpace, 1), max(b.columnSpace, 1)
	for _, clue := range b.puzzle.Rows {
		characters = max(characters, len(clue.String()))
	}
	for _, clue := range b.puzzle.Cols {
		numbers = max(numbers, len(clue))
	}
	return min(characters, nonogram.MaxSide), min(numbers, nonogram.MaxSide)
}

func (b *clueBoard) viewBox() string {
	return "0 0 " + strconv.Itoa(b.grid.Width()) + " " + strconv.Itoa(b.grid.Height())
}

// rules returns the path of the lines that come after every so many cells.
func (b *clueBoard) rules(every int) string {
	width, height := b.grid.Width(), b.grid.Height()
	var path []byte
	for x := every; x < width; x += every {
		path = fmt.Appendf(path, "M%d 0V%d", x, height)
	}
	for y := every; y < height; y += every {
		path = fmt.Appendf(path, "M0 %dH%d", y, width)
	}
	return string(path)
}

func acrossDown(across, down int) string {
	return "across-" + strconv.Itoa(across) + " down-" + strconv.Itoa(down)
}

// fragments renders the touched cells and clues, and leaves any other part to rest.
func (b *clueBoard) fragments(parts []room.Part, rest func(part string) []views.Fragment) []views.Fragment {
	fragments := make([]views.Fragment, 0, len(parts)+4)
	for _, part := range parts {
		switch at := (domain.Point{X: part.X, Y: part.Y}); part.Name {
		case game.CellPart:
			fragments = append(fragments, views.Fragment{ID: cellID(at), View: b.loneCell(at)})
		case game.RowPart:
			fragments = append(fragments, b.clueFragment(nonogram.Row(at.Y)))
		case game.ColumnPart:
			fragments = append(fragments, b.clueFragment(nonogram.Col(at.X)))
		default:
			fragments = append(fragments, rest(part.Name)...)
		}
	}
	return fragments
}

// controls returns fragments that only those who can make moves have.
func (b *clueBoard) controls(fragments ...views.Fragment) []views.Fragment {
	if b.locked {
		return nil
	}
	return fragments
}

func (b *clueBoard) clueFragment(line nonogram.Line) views.Fragment {
	return views.Fragment{ID: clueID(line), View: b.clue(line)}
}

// stamped returns a path that repeats a shape, of relative commands, from the top left of each cell.
func stamped(shape string, cells []domain.Point) string {
	var path []byte
	for _, at := range cells {
		path = append(path, "M"+strconv.Itoa(at.X)+" "+strconv.Itoa(at.Y)+shape...)
	}
	return string(path)
}
