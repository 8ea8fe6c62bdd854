package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/locale"
)

const betweenSolutions = "    "

// solutionInk is how a cell is drawn. A disputed cell is painted in one solution and not in the other.
type solutionInk struct{ blank, painted, disputed string }

var (
	plainInk  = solutionInk{".", "#", "#"} // reads back as a text picture
	narrowInk = solutionInk{"·", "█", "▒"}
	squareInk = solutionInk{"· ", "██", "▒▒"}
)

// describeSolved returns a puzzle's verdict and solutions, as a person reads them.
func describeSolved(lang locale.Language, task solveTask, screen int) string {
	text := printable(solvedName(lang, task)+": "+solvedVerdict(lang, task)) + "\n"
	if solutions := task.result.Solutions; len(solutions) > 0 {
		text += "\n" + drawSolutions(solutions, terminalColours(task.puzzle.Colours, screen), screen)
	}
	return text + "\n"
}

// terminalColours returns the palette to draw with, which is none in a file or under NO_COLOR.
func terminalColours(colours nonogram.Palette, screen int) nonogram.Palette {
	if screen == 0 || os.Getenv("NO_COLOR") != "" {
		return nil
	}
	return colours
}

func solvedName(lang locale.Language, task solveTask) string {
	name := task.file
	if name == "-" {
		name = lang.T("solve.standard_input")
	}
	if task.count > 1 {
		name = lang.T("solve.numbered", "File", name, "Number", task.number, "Total", task.count)
	}
	if title := strings.Join(strings.Fields(task.puzzle.Title), " "); title != "" {
		name = lang.T("solve.titled", "Name", name, "Title", title)
	}
	return name
}

func solvedVerdict(lang locale.Language, task solveTask) string {
	by := lang.T("solve.by_" + string(task.result.Logic))
	switch solutions := task.result.Solutions; task.result.Verdict {
	case solver.Unique:
		return lang.T("solve.unique", "Logic", by)
	case solver.Multiple:
		return lang.T("solve.multiple", "Cells", countDifferences(solutions[0], solutions[1]))
	case solver.None:
		if flaw, ok := task.puzzle.Flaw(); ok {
			return lang.T("solve.flawed", "Cause", flaw)
		}
		if slices.ContainsFunc(task.puzzle.Start, hasMarks) {
			return lang.T("solve.none_from_start", "Logic", by)
		}
		return lang.T("solve.none", "Logic", by)
	default:
		if len(solutions) > 0 {
			return lang.T("solve.at_least_one")
		}
		return lang.T("solve.unknown")
	}
}

func hasMarks(row []nonogram.Cell) bool { return slices.Max(row) != nonogram.Blank }

func countDifferences(a, b nonogram.Grid) int {
	count := 0
	for y, row := range a {
		for x, cell := range row {
			if cell != b[y][x] {
				count++
			}
		}
	}
	return count
}

// drawSolutions draws one solution or two, side by side if the screen has the room.
func drawSolutions(solutions []nonogram.Grid, colours nonogram.Palette, screen int) string {
	ink, width := squareInk, 2*solutions[0].Width()
	switch {
	case screen == 0:
		ink = plainInk
	case width > screen:
		ink, width = narrowInk, width/2
	}
	first, last := solutions[0], solutions[len(solutions)-1]
	rows := ink.draw(first, last, colours)
	switch {
	case len(solutions) == 1:
	case 2*width+len(betweenSolutions) > screen:
		rows = slices.Concat(rows, []string{""}, ink.draw(last, first, colours))
	default:
		for y, row := range ink.draw(last, first, colours) {
			rows[y] += betweenSolutions + row
		}
	}
	return strings.Join(rows, "\n") + "\n"
}

func (ink solutionInk) draw(solution, other nonogram.Grid, colours nonogram.Palette) []string {
	rows := make([]string, len(solution))
	for y, cells := range solution {
		var row strings.Builder
		for x, cell := range cells {
			switch {
			case cell.IsLetter():
				row.WriteString(ink.letter(cell, cell != other[y][x], colours))
			case !cell.IsPaint():
				row.WriteString(ink.blank)
			case cell == other[y][x]:
				row.WriteString(ink.painted)
			default:
				row.WriteString(ink.disputed)
			}
		}
		rows[y] = row.String()
	}
	return rows
}

// letter draws a cell of a colour puzzle as its letter, on its colour if there is a palette.
// On a terminal, a disputed cell is in upper case.
func (ink solutionInk) letter(cell nonogram.Cell, disputed bool, colours nonogram.Palette) string {
	text := cell.String()
	if disputed && ink != plainInk {
		text = strings.ToUpper(text)
	}
	if ink == squareInk {
		text += " "
	}
	back, shown := colours[cell]
	if !shown {
		return text
	}
	fore := back.Ink()
	return fmt.Sprintf("\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm%s\x1b[0m", fore.R, fore.G, fore.B, back.R, back.G, back.B, text)
}
