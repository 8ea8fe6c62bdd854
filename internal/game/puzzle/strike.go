package puzzle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/room"
)

// Number names one number of a line's clue, counted from 0.
type Number struct {
	Line  nonogram.Line
	Index int
}

// String writes it as moves and events do: "row 2 0".
func (n Number) String() string { return fmt.Sprint(WriteLine(n.Line), " ", n.Index) }

// WriteLine writes a line as a move names it: "row 2" or "col 0".
func WriteLine(line nonogram.Line) string {
	if line.Column {
		return fmt.Sprint("col ", line.Index)
	}
	return fmt.Sprint("row ", line.Index)
}

func readNumber(words []string) (Number, bool) {
	if len(words) == 0 {
		return Number{}, false
	}
	side := strings.ToLower(words[0])
	line, index, ok := game.Pair(words[1:]...)
	return Number{nonogram.Line{Column: side == "col", Index: line}, index}, ok && (side == "row" || side == "col")
}

func (g *Game) parseStrike(m Move, words []string, text string) (Move, error) {
	var ok bool
	if m.number, ok = readNumber(words); !ok {
		return m, domain.Refuse("puzzle.usage_strike", "Verb", m.verb, "Move", game.Excerpt(text))
	}
	return m, g.checkNumber(m.number)
}

func (g *Game) checkNumber(n Number) error {
	if err := g.Board.Check(n.Line.At(0)); err != nil {
		return err
	}
	if clue := g.Puzzle.Clue(n.Line); n.Index < 0 || n.Index >= len(clue) {
		return domain.Refuse("puzzle.no_such_number", "Cause", n.Line.Name(), "Clue", g.Puzzle.Spell(g.Puzzle.Blocks(n.Line)))
	}
	return nil
}

// Struck reports whether a player has struck a number. It is their own note, and may be wrong.
func (g *Game) Struck(n Number) bool { return g.struck[n] }

// strike turns each number from plain to struck, or back.
func (g *Game) strike(numbers []Number) (parts []room.Part) {
	for _, n := range numbers {
		if g.struck[n] {
			delete(g.struck, n)
		} else {
			g.struck[n] = true
		}
		if n.Line.Column {
			parts = append(parts, room.Part{Name: game.ColumnPart, X: n.Line.Index})
		} else {
			parts = append(parts, room.Part{Name: game.RowPart, Y: n.Line.Index})
		}
	}
	return parts
}

// strikesSince returns the numbers that are struck either now or earlier, and not both.
func (g *Game) strikesSince(earlier map[Number]bool) []Number {
	var numbers []Number
	for _, struck := range [...]map[Number]bool{g.struck, earlier} {
		for n := range struck {
			if g.struck[n] != earlier[n] {
				numbers = append(numbers, n)
			}
		}
	}
	slices.SortFunc(numbers, func(a, b Number) int { return strings.Compare(a.String(), b.String()) }) // the same at every replay
	return numbers
}
