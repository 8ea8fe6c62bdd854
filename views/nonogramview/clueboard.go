package nonogramview

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/a-h/templ"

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
	// judge, unless nil, says how a line's cells meet its clue, and which of its numbers are finished.
	judge  func(nonogram.Line) (puzzle.LineState, []bool)
	played *puzzle.Game // unless nil, the game whose tried cells and struck numbers show
	locked bool         // the cells take no moves
	form   string       // the id of the form that the cells send, if it is not a room's
	oneRow bool         // the columns have no clues, and show their number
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

// state returns a line's state, and which numbers of its clue are struck.
func (b *clueBoard) state(line nonogram.Line) (puzzle.LineState, []bool) {
	if b.judge == nil {
		return puzzle.LineOpen, make([]bool, len(b.puzzle.Clue(line)))
	}
	return b.judge(line)
}

func (b *clueBoard) struck(line nonogram.Line, index int) bool {
	return b.played != nil && b.played.Struck(puzzle.Number{Line: line, Index: index})
}

// lineLabel names a line outside a sentence, where Spanish drops the article of [nonogram.Line.Name].
func lineLabel(ctx context.Context, line nonogram.Line) string {
	if line.Column {
		return views.T(ctx, "puzzle.column_label", "Number", line.Index+1)
	}
	return views.T(ctx, "puzzle.row_label", "Number", line.Index+1)
}

// clueLabel is what a screen reader says of a clue.
func (b *clueBoard) clueLabel(ctx context.Context, line nonogram.Line, state puzzle.LineState, names markNames) string {
	blocks := b.puzzle.Blocks(line)
	label := views.T(ctx, "puzzle.line_"+string(state), "Line", lineLabel(ctx, line), "Clue", b.spell(ctx, blocks, names))
	var struck nonogram.Blocks
	for i, block := range blocks {
		if b.struck(line, i) {
			struck = append(struck, block)
		}
	}
	if len(struck) > 0 {
		label += ", " + views.T(ctx, "puzzle.struck", "Numbers", b.spell(ctx, struck, names))
	}
	return label
}

// spell writes blocks in words, with their colours if they have any.
func (b *clueBoard) spell(ctx context.Context, blocks nonogram.Blocks, names markNames) string {
	if !b.puzzle.Coloured() || len(blocks) == 0 {
		return blocks.String()
	}
	words := make([]string, len(blocks))
	for i, block := range blocks {
		words[i] = strconv.Itoa(block.Length) + " " + names.of(ctx, b.puzzle.Colouring, block.Paint)
	}
	return strings.Join(words, ", ")
}

// number returns the attributes of one number of a clue.
func (b *clueBoard) number(line nonogram.Line, index int, block nonogram.Block) (attributes templ.OrderedAttributes) {
	add := func(name string, value any, holds bool) {
		if holds {
			attributes = append(attributes, templ.KV(name, value))
		}
	}
	add("data-paint", block.Paint.String(), block.Paint.IsLetter())
	add("data-wide", true, block.Paint.IsLetter() && block.Length > 9)
	add("data-long", true, block.Length > 99)
	add("data-struck", true, b.struck(line, index))
	return attributes
}

// cellValue says where a cell is and, in a puzzle, what it shows, so that a click sent twice does not undo itself.
func (b *clueBoard) cellValue(at domain.Point) string {
	place := strconv.Itoa(at.Y) + " " + strconv.Itoa(at.X)
	if b.played == nil {
		return place
	}
	return place + " was " + b.grid.At(at).String()
}

func (b *clueBoard) lineOutline(line nonogram.Line) string {
	return views.Outline(line.At(0), line.At(b.puzzle.Length(line)-1))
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
	return views.Fragment{ID: clueID(line), View: b.loneClue(line)}
}

// stamped returns a path that repeats a shape, of relative commands, from the top left of each cell.
func stamped(shape string, cells []domain.Point) string {
	var path []byte
	for _, at := range cells {
		path = append(path, "M"+strconv.Itoa(at.X)+" "+strconv.Itoa(at.Y)+shape...)
	}
	return string(path)
}
