package format

import (
	"slices"
	"strings"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
)

func sniffPicture(doc document) bool { return strings.Trim(doc.first().text, "#. \t") == "" }

// readPicture reads a solution drawn as rows of "#" and ".".
func readPicture(doc document, c *collection) error {
	var picture nonogram.Grid
	for _, l := range doc.lines {
		if !l.filled() {
			continue
		}
		var row []nonogram.Cell
		for i, mark := range l.text {
			switch {
			case mark == '#' || mark == '.':
				row = append(row, shade(mark == '#'))
			case !unicode.IsSpace(mark):
				return l.refuseAt(i, domain.Say("format.picture_mark", "Found", string(mark)))
			}
		}
		if picture = append(picture, row); len(row) != picture.Width() {
			return l.refuse(raggedRow(picture))
		}
	}
	return c.addSolved(fromPicture(picture))
}

func shade(painted bool) nonogram.Cell {
	if painted {
		return nonogram.Painted
	}
	return nonogram.Blank
}

// fromPicture is [nonogram.FromPicture] for a picture that may be of any size.
func fromPicture(picture nonogram.Grid) (solved, error) {
	if err := nonogram.CheckSize(picture.Width(), picture.Height()); err != nil {
		return solved{}, err
	}
	return solved{nonogram.FromPicture(picture), picture}, nil
}

// fromCells returns the puzzle of a picture that is given row after row.
func fromCells(cells []nonogram.Cell, width, height int) (solved, error) {
	if len(cells) != width*height {
		return solved{}, domain.Refuse("format.cell_count", "Width", width, "Height", height, "Want", width*height, "Got", len(cells))
	}
	return fromPicture(slices.Collect(slices.Chunk(cells, width)))
}

// solves reports whether a grid of any shape is a solution of a valid puzzle.
func solves(g nonogram.Grid, p nonogram.Puzzle) bool {
	p.Start = g
	return len(g) > 0 && p.Validate() == nil && sameClues(p, nonogram.FromPicture(g))
}

// drawnRows writes each row of a solution with two marks, and its colours by their letters.
func drawnRows(solution nonogram.Grid, painted, blank string) []string {
	rows, marks := solution.Strings(), strings.NewReplacer("#", painted, ".", blank, "X", blank)
	for y, row := range rows {
		rows[y] = marks.Replace(row)
	}
	return rows
}

func sameClues(a, b nonogram.Puzzle) bool {
	return slices.EqualFunc(a.Rows, b.Rows, slices.Equal) && slices.EqualFunc(a.Cols, b.Cols, slices.Equal) &&
		slices.EqualFunc(a.RowColours, b.RowColours, slices.Equal) && slices.EqualFunc(a.ColColours, b.ColColours, slices.Equal)
}

// simplified drops the colours that a valid puzzle does not use. With one left, it is black and white.
func (s solved) simplified() solved {
	coloured := s.Coloured()
	if s.Puzzle = s.Simplified(); coloured && !s.Coloured() && s.solution != nil {
		s.solution = s.solution.Silhouette()
	}
	return s
}

// checked keeps only a solution that solves the puzzle, and drops its crosses.
func (s solved) checked() solved {
	given := s.solution
	if s.solution = nil; solves(given, s.Puzzle) {
		s.solution, _ = nonogram.ParseGrid(drawnRows(given, "#", ".")...)
	}
	return s
}

// raggedRow says that the row just added to a picture is not as long as its first.
func raggedRow(picture nonogram.Grid) domain.Message {
	return domain.Say("nonogram.ragged_grid", "Row", len(picture), "Count", len(picture[len(picture)-1]), "Want", picture.Width())
}
