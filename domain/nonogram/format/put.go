package format

import (
	"strconv"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format/internal/prolog"
)

// Put answers the Prolog goal
//
//	put(Content, [Row, Col], RowClues, ColClues, Grid, NewGrid, RowSat, ColSat)
//
// with [nonogram.Board.Put], and returns the bindings as Prolog's top level
// prints them. The lists are written as in init.pl. NewGrid is a variable;
// RowSat and ColSat are variables, or the numbers that they should equal.
func Put(goal string) (answer string, err error) {
	call, err := prolog.Goal(plain.Replace(goal))
	if err != nil {
		return "", err
	}
	if call.Kind != prolog.Compound || call.Text != "put" || len(call.Args) != 8 {
		return "", domain.Refuse("format.put_goal")
	}
	content, grid := call.Args[0], call.Args[4]
	cell, _ := cellOf(content)
	if cell == nonogram.Blank {
		return "", content.Refuse(domain.Say("format.put_content", "Found", excerpt(content.String())))
	}
	at, err := parsePosition(call.Args[1])
	if err != nil {
		return "", err
	}
	board, err := parseBoard(call.Args[2], call.Args[3], grid)
	if err != nil {
		return "", err
	}
	row, col, err := board.Put(cell, at)
	if err != nil {
		return "", call.Args[1].Refuse(reason(err))
	}
	// The other cells keep their spelling, as they would in Prolog.
	if board.Grid().At(at) == nonogram.Blank {
		content = prolog.Term{Kind: prolog.Variable, Text: "_"}
	}
	grid.Args[at.Y].Args[at.X] = content
	return bindings(call.Args[5:], grid.String(), bit(row), bit(col))
}

func parsePosition(t prolog.Term) (domain.Point, error) {
	if t.Kind == prolog.List && len(t.Args) == 2 {
		y, errY := strconv.Atoi(t.Args[0].String())
		x, errX := strconv.Atoi(t.Args[1].String())
		if errY == nil && errX == nil {
			return domain.Point{X: x, Y: y}, nil
		}
	}
	return domain.Point{}, t.Refuse(domain.Say("format.put_position", "Found", excerpt(t.String())))
}

func parseBoard(rows, cols, grid prolog.Term) (*nonogram.Board, error) {
	p, err := parsePuzzleTerms(rows, cols, grid)
	if err != nil {
		return nil, err
	}
	return nonogram.NewBoard(p)
}

// bindings matches each output argument with its value.
func bindings(outputs []prolog.Term, values ...string) (string, error) {
	var shown []string
	bound, holds := map[string]string{}, true
	for i, output := range outputs {
		switch {
		case output.Kind == prolog.Number && i > 0:
			holds = holds && output.Text == values[i]
		case output.Kind != prolog.Variable:
			return "", output.Refuse(domain.Say("format.put_output", "Found", excerpt(output.String())))
		case output.Text == "_":
		case bound[output.Text] != "":
			holds = holds && bound[output.Text] == values[i]
		default:
			bound[output.Text] = values[i]
			shown = append(shown, output.Text+" = "+values[i])
		}
	}
	if !holds || len(shown) == 0 {
		return strconv.FormatBool(holds) + ".", nil
	}
	return strings.Join(shown, ",\n") + ".", nil
}

func bit(set bool) string {
	if set {
		return "1"
	}
	return "0"
}
