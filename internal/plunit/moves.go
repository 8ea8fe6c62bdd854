package plunit

import (
	"math/rand/v2"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

// A move is a call of put/8. The puzzle's starting cells are the grid before it.
type move struct {
	content nonogram.Cell
	at      domain.Point
	puzzle  nonogram.Puzzle
}

type rule struct {
	name string // completes the key of its message
	move
}

// rules returns the named cases. Each is as small as shows its rule, and has the clues of a picture.
func rules() []rule {
	const paint, cross = nonogram.Painted, nonogram.Crossed
	var rules []rule
	add := func(name string, content nonogram.Cell, row, col int, picture, grid []string) {
		solution, _ := nonogram.ParseGrid(picture...)
		puzzle := nonogram.FromPicture(solution)
		puzzle.Start, _ = nonogram.ParseGrid(grid...)
		rules = append(rules, rule{name, move{content, domain.Point{X: col, Y: row}, puzzle}})
	}
	type rows = []string
	full := rows{"###", "###", "###"}
	add("paint", paint, 1, 1, full, rows{"...", "...", "..."})
	add("cross", cross, 1, 1, full, rows{"...", "...", "..."})
	add("position", paint, 0, 2, full, rows{"...", "...", "..."})
	add("others", paint, 1, 1, full, rows{"#.X", "..X", "X#."})
	add("paint_over_cross", paint, 1, 1, full, rows{"...", ".X.", "..."})
	add("cross_over_paint", cross, 1, 1, full, rows{"...", ".#.", "..."})
	add("erase_paint", paint, 1, 1, full, rows{"...", ".#.", "..."})
	add("erase_cross", cross, 1, 1, full, rows{"...", ".X.", "..."})

	corner := rows{"##.", "#..", "..."}
	add("row", paint, 0, 0, corner, rows{".#.", "...", "..."})
	add("column", paint, 0, 0, corner, rows{"...", "#..", "..."})
	add("both", paint, 0, 0, corner, rows{".#.", "#..", "..."})
	add("other_place", paint, 0, 2, corner, rows{".#.", "...", "..."})
	add("cross_is_blank", paint, 0, 0, corner, rows{".#X", "#..", "X.."})
	add("by_erasing", paint, 0, 2, corner, rows{"###", "...", "..."})
	add("by_crossing", cross, 2, 0, corner, rows{"#..", "#..", "#.."})
	add("empty", cross, 2, 2, corner, rows{"...", "...", "..."})
	add("empty_painted", paint, 2, 2, corner, rows{"...", "...", "..."})
	add("full", paint, 2, 2, full, rows{"..#", "..#", "##."})
	add("stops_by_painting", paint, 0, 2, corner, rows{"##.", "...", "..."})
	add("stops_by_erasing", paint, 0, 0, corner, rows{"##.", "#..", "..."})
	add("stops_by_crossing", cross, 0, 0, corner, rows{"##.", "#..", "..."})

	runs := rows{"##.#.", "#....", ".....", "#....", "....."}
	add("runs", paint, 0, 0, runs, rows{".#..#", "#....", ".....", ".....", "#...."})
	add("cross_parts_runs", paint, 0, 0, runs, rows{".#X#.", "#....", "X....", "#....", "....."})
	add("order", paint, 0, 0, runs, rows{"..##.", ".....", "#....", "#....", "....."})
	add("joined", paint, 0, 0, runs, rows{".##..", "#....", "#....", ".....", "....."})
	add("missing_run", paint, 0, 0, runs, rows{".#...", "#....", ".....", ".....", "....."})
	add("extra_run", paint, 0, 0, rows{"#..", "...", "..."}, rows{"..#", "...", "#.."})

	add("wide", paint, 1, 3, rows{"#..#", ".###"}, rows{"...#", ".##."})
	add("tall", paint, 3, 1, rows{"#.", ".#", ".#", "##"}, rows{"..", ".#", ".#", "#."})
	add("one_cell", paint, 0, 0, rows{"#"}, rows{"."})
	return rules
}

func madeUp(random *rand.Rand) (puzzles []nonogram.Puzzle) {
	for _, size := range [][2]int{{5, 5}, {8, 3}, {4, 7}} {
		picture := nonogram.NewGrid(size[0], size[1])
		for _, row := range picture {
			for x := range row {
				row[x] = pick(random, nonogram.Blank, nonogram.Painted)
			}
		}
		puzzles = append(puzzles, nonogram.FromPicture(picture))
	}
	return puzzles
}

func pick(random *rand.Rand, cells ...nonogram.Cell) nonogram.Cell {
	return cells[random.IntN(len(cells))]
}

// A puzzle gets mostMoves, or fewer where their grids would have more than mostCells between them.
const (
	mostMoves = 20
	mostCells = 20_000
)

// pickMoves returns moves on a puzzle, the first from its starting cells.
func pickMoves(random *rand.Rand, p nonogram.Puzzle) []move {
	moves := make([]move, min(max(mostCells/(p.Width()*p.Height()), 2), mostMoves))
	for i := range moves {
		m := &moves[i]
		m.puzzle, m.puzzle.Start = p, p.StartGrid()
		m.content = pick(random, nonogram.Painted, nonogram.Crossed)
		m.at = domain.Point{X: random.IntN(p.Width()), Y: random.IntN(p.Height())}
		if i > 0 {
			m.prepare(random)
		}
	}
	return moves
}

// prepare fills the grid at random. As chance alone would hardly ever satisfy a
// line, it mostly lays the clues of the move's two lines out, and makes the move complete them.
func (m *move) prepare(random *rand.Rand) {
	grid := m.puzzle.Start
	for _, row := range grid {
		for x := range row {
			row[x] = pick(random, nonogram.Blank, nonogram.Painted, nonogram.Crossed)
		}
	}
	for _, line := range []nonogram.Line{nonogram.Row(m.at.Y), nonogram.Col(m.at.X)} {
		if clue, length := m.puzzle.Clue(line), m.puzzle.Length(line); clue.Span() <= length && random.IntN(4) > 0 {
			for i, cell := range layOut(random, clue, length) {
				grid[line.At(i).Y][line.At(i).X] = cell
			}
		}
	}
	switch cell := &grid[m.at.Y][m.at.X]; {
	case random.IntN(4) == 0: // any move, which may spoil them
	case *cell == nonogram.Blank:
		*cell = m.content
	case *cell == nonogram.Painted:
		m.content, *cell = *cell, pick(random, nonogram.Blank, nonogram.Crossed)
	default:
		m.content, *cell = *cell, pick(random, nonogram.Blank, nonogram.Painted)
	}
}

// layOut returns a line that satisfies a clue, which must fit.
func layOut(random *rand.Rand, clue nonogram.Clue, length int) []nonogram.Cell {
	cells, spare := make([]nonogram.Cell, length), make([]int, len(clue)+1)
	for i := range cells {
		cells[i] = pick(random, nonogram.Blank, nonogram.Crossed)
	}
	for range length - clue.Span() {
		spare[random.IntN(len(spare))]++
	}
	at := 0
	for i, run := range clue {
		at += spare[i]
		for range run {
			cells[at] = nonogram.Painted
			at++
		}
		at++
	}
	return cells
}
