package views

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

// Shapes to stamp on a cell.
const (
	squareShape = "m.22 .22h.52v.52h-.52z"
	crossShape  = "m.3 .3l.36 .36m0 -.36l-.36 .36"
	slashShape  = "m.06 .06h.84v.84h-.84zm0 .84l.84 -.84"
)

// puzzleView is a puzzle's room as a player, or as a watcher, sees it.
type puzzleView struct {
	*puzzle.Game
	board   *clueBoard
	playing bool
}

func viewPuzzle(g *puzzle.Game, watching bool) puzzleView {
	playing := !watching && !g.Published
	return puzzleView{g, &clueBoard{puzzle: g.Puzzle, grid: g.Board.Grid(), judged: true, locked: !playing}, playing}
}

// PuzzleFragments draws the parts of a nonogram.
func PuzzleFragments(g *puzzle.Game, parts []room.Part, watching bool) []Fragment {
	p := viewPuzzle(g, watching)
	return p.board.fragments(parts, p.fragments)
}

func (p puzzleView) fragments(part string) []Fragment {
	switch part {
	case puzzle.ProgressPart:
		return []Fragment{{id: "progress", view: p.progress()}}
	case puzzle.PlaysPart:
		return []Fragment{{id: "plays", view: p.plays()}}
	case game.HistoryPart:
		return p.board.controls(Fragment{id: "history", view: p.history()})
	case puzzle.HelpPart:
		return append(p.board.controls(Fragment{id: "hint", view: p.hintButton()}), Fragment{id: "advice", view: p.advice()}, Fragment{id: "guide", view: p.guide()})
	case puzzle.SolutionPart:
		return append(p.board.controls(Fragment{id: "peek", view: p.solutionButton()}), Fragment{id: "solution", view: p.solution()})
	case puzzle.OutcomePart:
		return []Fragment{titleFragment(p.Title()), {id: "outcome", view: p.outcome()}, {id: "finish", view: p.finish()}}
	case room.Aside.Name:
		return []Fragment{{id: "verdict", view: p.verdict()}}
	}
	whole := []Fragment{{id: "board", view: p.sheet()}}
	for _, name := range []string{puzzle.ProgressPart, game.HistoryPart, puzzle.HelpPart, puzzle.SolutionPart, puzzle.OutcomePart, room.Aside.Name} {
		whole = append(whole, p.fragments(name)...)
	}
	return whole
}

// PuzzleBest shows a visitor their best time.
func PuzzleBest(best puzzle.Win) Fragment { return Fragment{id: "best", view: puzzleBest(best)} }

// puzzleTime writes a time as a stopwatch does.
func puzzleTime(d time.Duration) string {
	seconds := int(d.Seconds())
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

func (p puzzleView) lineOutline(line nonogram.Line) string {
	return outline(line.At(0), line.At(p.Puzzle.Length(line)-1))
}

// focus returns the row and column to scroll to for the help that shows, with -1 for either that does not matter.
func (p puzzleView) focus() domain.Point {
	switch hint := p.Help.Hint; {
	case len(p.Help.Mistakes) > 0:
		return p.Help.Mistakes[0]
	case hint == nil:
		return domain.Point{X: -1, Y: -1}
	case p.Help.Explained:
		return slices.Concat(hint.Paint, hint.Cross)[0]
	default:
		return hint.Line.At(-1)
	}
}

func lineNames(ctx context.Context, lines []nonogram.Line) string {
	names := make([]string, len(lines))
	for i, line := range lines {
		names[i] = tell(ctx, line.Name())
	}
	return strings.Join(names, " → ")
}

// cellNames lists the first few cells, for those who cannot see them highlighted.
func cellNames(ctx context.Context, cells []domain.Point) string {
	const most = 30
	var names []string
	for _, at := range cells[:min(len(cells), most)] {
		names = append(names, t(ctx, "puzzle.place", "Row", at.Y+1, "Col", at.X+1))
	}
	if len(cells) > most {
		names = append(names, "…")
	}
	return strings.Join(names, "; ")
}

// puzzleDownloads lists every format, and warns of those that would drop the puzzle's starting cells.
func puzzleDownloads(ctx context.Context, p nonogram.Puzzle) []download {
	starts := slices.ContainsFunc(p.Start, func(row []nonogram.Cell) bool { return slices.Max(row) != nonogram.Blank })
	var downloads []download
	for _, f := range format.Formats() {
		d := download{format: string(f), label: t(ctx, "puzzle.format_"+string(f)), help: t(ctx, "puzzle.about_"+string(f))}
		if starts && !f.KeepsStart() {
			d.help += " " + t(ctx, "puzzle.drops_start")
		}
		downloads = append(downloads, d)
	}
	return downloads
}
