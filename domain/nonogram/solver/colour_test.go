package solver

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/solver/internal/explain"
	"github.com/grilla/grilla/internal/locale"
)

// patches returns a picture of overlapping discs in so many colours, some of them empty.
func patches(r *rand.Rand, side, discs, colours int) nonogram.Grid {
	g := nonogram.NewGrid(side, side)
	for range discs {
		cx, cy, radius, cell := r.IntN(side), r.IntN(side), 2+r.IntN(side/12), nonogram.Letter(r.IntN(colours))
		if r.IntN(10) == 0 {
			cell = nonogram.Blank
		}
		for y := max(cy-radius, 0); y < min(cy+radius, side); y++ {
			for x := max(cx-radius, 0); x < min(cx+radius, side); x++ {
				if (x-cx)*(x-cx)+(y-cy)*(y-cy) < radius*radius {
					g[y][x] = cell
				}
			}
		}
	}
	return g
}

// colourDominoes is two n-Dom patterns, in a colour each, on the diagonal of one grid.
func colourDominoes(n int) nonogram.Puzzle {
	one := dominoPuzzle(n)
	p := nonogram.Puzzle{Colouring: nonogram.Colouring{Colours: nonogram.Palette{}.With(nonogram.Letter(0), nonogram.Letter(1))}}
	for _, paint := range p.Paints() {
		for l := range one.Lines() {
			blocks := one.Blocks(l)
			for j := range blocks {
				blocks[j].Paint = paint
			}
			p.AddLine(l.Column, blocks)
		}
	}
	return p
}

func TestCountingSettlesEachColour(t *testing.T) {
	p := colourDominoes(20)
	got := Solve(&fuse{t.Context(), 400_000}, p)
	if checkSolutions(t, p, got.Solutions, 1); got.Verdict != Unique || got.Logic != BySearch {
		t.Errorf("got %s by %s", got.Verdict, got.Logic)
	}
}

func TestManyColoursAndLongLinesAreSearched(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for _, c := range [][3]int{{40, 40, nonogram.MaxColours}, {nonogram.MaxSide, 5, 2}, {5, nonogram.MaxSide, 3}, {70, 20, 4}} {
		p := nonogram.FromPicture(colourNoise(r, c[0], c[1], 0.3, c[2]))
		checkSolutions(t, p, Solve(t.Context(), p).Solutions, 2)
	}
}

func TestAStartingCellInAColourThatNoClueHasLeavesNoSolution(t *testing.T) {
	p := nonogram.FromPicture(boardOf(t, "a.", ".b"))
	p.Colours, p.Start = p.Colours.With(nonogram.Letter(0), nonogram.Letter(1), nonogram.Letter(2)), boardOf(t, ".c", "..")
	if got := Solve(t.Context(), p); got.Verdict != None {
		t.Errorf("got %+v", got)
	}
	hint, err := NextHint(t.Context(), p, p.Start)
	if want := "As it stands, row 1 cannot fit its clue (1 red). Change the highlighted cell."; err != nil || locale.English.Tell(hint.Why) != want {
		t.Errorf("got %+v, %v", hint, err)
	}
}

var untold = regexp.MustCompile(`hint\.|colour\.name|[{}]|<no value>`)

// Hints alone finish puzzles that are past brute force, and each is right and can be read.
func TestColourHintsAreRightAndTold(t *testing.T) {
	r, told := rand.New(rand.NewPCG(10, 10)), map[string]bool{}
	puzzles := []nonogram.Puzzle{colourDominoes(5)}
	for i := range 60 {
		picture := patches(r, 12+r.IntN(4), 12+r.IntN(40), 2+r.IntN(3))
		if i%2 == 0 {
			picture = colourNoise(r, 11, 11, 0.55, 2+r.IntN(2))
		}
		puzzles = append(puzzles, nonogram.FromPicture(picture))
	}
	for _, p := range puzzles {
		board := p.StartGrid()
		for hint, err := NextHint(t.Context(), p, board); reasonKey(err) != "hint.solved"; hint, err = NextHint(t.Context(), p, board) {
			if err != nil || hint.Kind == HintMistake || len(hint.With) != len(hint.Paint) {
				t.Fatalf("%+v on %q: %+v, %v", p, board.Strings(), hint, err)
			}
			for _, lang := range []locale.Language{locale.English, locale.Spanish} {
				if told[hint.Why.Key] {
					break
				}
				if text := lang.Tell(hint.Nudge()) + lang.Tell(hint.Why); untold.MatchString(text) {
					t.Errorf("in %s: %s", lang, text)
				}
			}
			told[hint.Why.Key], board = true, withMarks(board, hintMarks(hint)...)
		}
	}
	for _, key := range []string{"line_touching", "line_crossing", "colour_crossing_room", "colour_crossing_paint", "line_crossing_cross",
		"colour_overlap", "colour_join", "notes_paint", "notes_cross", "fails_no_colour", "colour_fails_paint", "colour_choice_free",
		"colour_exact_block", "colour_edge", "colour_closed", "colour_near_edge", "colour_placed",
		"colour_narrowed", "colour_no_longer", "colour_must_paint"} {
		if !told["hint."+key] {
			t.Errorf("no hint was %s: %v", key, told)
		}
	}
}

// Random puzzles hardly ever come to these.
func TestTheRarestColourHintsAreTold(t *testing.T) {
	p, supposed := nonogram.FromPicture(boardOf(t, "ab.", "...")), domain.Point{X: 2, Y: 1}
	blue, empty := explain.Mark{At: domain.Point{X: 1}, Cell: nonogram.Letter(1)}, explain.Mark{Cell: nonogram.Crossed}
	notedBlue := explain.Noted{Line: nonogram.Col(1), Step: explain.Step{Paint: []int{0}, With: nonogram.Paints{blue.Cell}, Colour: blue.Cell}}
	notedEmpty := explain.Noted{Line: nonogram.Row(1), Step: explain.Step{Cross: []int{0, 1}}}
	wall, _ := BlocksHint(nonogram.Row(0), p.Colouring, nonogram.BlocksOf(boardOf(t, "bb.bbb")[0]), boardOf(t, ".......Xb........")[0])
	for _, c := range []struct {
		hint             Hint
		english, spanish string
	}{
		{
			probeHint(p, explain.Probe{Supposed: supposed, Proved: blue}),
			`row 2, column 3 in each colour.* highlighted cell blue\.$`, `fila 2, columna 3 con cada color.* va de azul\.$`,
		},
		{
			probeHint(p, explain.Probe{Supposed: supposed, Proved: empty}),
			`row 2, column 3 in each colour.* highlighted cell empty\.$`, `fila 2, columna 3 con cada color.* queda vacía\.$`,
		},
		{notedHint(p, notedBlue), `column 2 leaves only blue for the highlighted cell\.$`, `la columna 2 .*azul`},
		{notedHint(p, notedEmpty), `row 2 leaves no colour for the highlighted cells\.$`, `la fila 2 .*las celdas resaltadas`},
		{wall, `cell 9 of row 1 is blue, and part of a block of at least 2\.`, `la celda 9 de la fila 1 es parte de un bloque azul de al menos 2\.`},
		{cellHint(p, HintSearch, blue, "search", blue.At), `row 1, column 2 can only be blue\.$`, `fila 1, columna 2 solo puede ir de azul\.$`},
		{cellHint(p, HintChoice, blue, "choice_open", blue.At), `Painting row 1, column 2 blue leads`, `Pintar de azul la fila 1, columna 2 lleva`},
	} {
		for lang, want := range map[locale.Language]string{locale.English: c.english, locale.Spanish: c.spanish} {
			if text := lang.Tell(c.hint.Why); untold.MatchString(text) || !regexp.MustCompile(want).MatchString(text) {
				t.Errorf("got %q, want %q", text, want)
			}
		}
	}
}

func TestNotesNameTheLinesThatRuleColoursOut(t *testing.T) {
	r, checked := rand.New(rand.NewPCG(11, 11)), 0
	for range 150 {
		p := nonogram.FromPicture(colourNoise(r, 6, 6, 0.5, 2))
		board := p.StartGrid()
		hint, err := NextHint(t.Context(), p, board)
		for ; err == nil && hint.Kind == HintLine; hint, err = NextHint(t.Context(), p, board) {
			board = withMarks(board, hintMarks(hint)...)
		}
		if hint.Kind != HintNotes || hint.Chain == nil {
			continue
		}
		checked++
		if !forcedBy(p, board, hint, hint.Chain) {
			t.Fatalf("%+v on %q: %+v needs other lines", p, board.Strings(), hint)
		}
		for i := range len(hint.Chain) - 1 {
			if forcedBy(p, board, hint, slices.Delete(slices.Clone(hint.Chain), i, i+1)) {
				t.Fatalf("%+v on %q: %+v does not need line %d", p, board.Strings(), hint, i)
			}
		}
	}
	if checked < 5 {
		t.Errorf("only %d hints were notes", checked)
	}
}

// forcedBy reports whether every way to fill a hint's line that leaves some lines able to fit has the hint's cells.
func forcedBy(p nonogram.Puzzle, board nonogram.Grid, hint Hint, lines []nonogram.Line) bool {
	if slices.ContainsFunc(lines, func(l nonogram.Line) bool {
		_, fits := FinishedBlocks(p.Blocks(l), board.Cells(l))
		return !fits
	}) {
		return true
	}
	i := slices.Index(board.Cells(hint.Line), nonogram.Blank)
	if i < 0 {
		return len(disagreeing(hintMarks(hint), uncrossed(board))) == 0
	}
	return !slices.ContainsFunc(values(p), func(cell nonogram.Cell) bool {
		next := board.Clone()
		next[hint.Line.At(i).Y][hint.Line.At(i).X] = cell
		return !forcedBy(p, next, hint, lines)
	})
}

func uncrossed(board nonogram.Grid) nonogram.Grid {
	picture := board.Clone()
	for _, row := range picture {
		for x := range row {
			row[x] = row[x].Uncrossed()
		}
	}
	return picture
}

func TestFinishedBlocksInColour(t *testing.T) {
	blocks := nonogram.BlocksOf(boardOf(t, "rrg.g")[0])
	for cells, want := range map[string][]bool{
		"rr.....": {true, false, false},
		".rrg...": {true, true, false},
		"....g..": {false, false, false},
		"......g": {false, false, true},
		"g......": nil,
		"..b....": nil,
	} {
		if got, fits := FinishedBlocks(blocks, boardOf(t, cells)[0]); fits != (want != nil) || fits && !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %t", cells, got, fits)
		}
	}
}

func TestALineOnItsOwnKnowsNothingOfTheCrossingLines(t *testing.T) {
	p, row := nonogram.FromPicture(boardOf(t, "a..", ".bb")), nonogram.Row(0)
	if hint, ok := BlocksHint(row, p.Colouring, p.Blocks(row), p.Start[0]); ok {
		t.Errorf("alone: %+v", hint)
	}
	if hint, _ := LineHintIn(p, p.Start, row); hint.Rule() != "crossing" || len(hint.Cross) != 2 {
		t.Errorf("in its puzzle: %+v", hint)
	}
}
