package nonogramview

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/play"
	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/views"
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
	clock   puzzle.Clock
	helps   int
}

func viewPuzzle(g *puzzle.Game, watching bool) puzzleView {
	playing := !watching && !g.Published
	return puzzleView{g, &clueBoard{puzzle: g.Puzzle, grid: g.Board.Grid(), judge: g.Line, played: g, locked: !playing}, playing, g.Clock, g.Helps()}
}

// inClass brings in what the class knows of a student's result, and the room will learn only with their next move.
func (p puzzleView) inClass(a *play.Assignment, now time.Time) puzzleView {
	if a == nil {
		return p
	}
	facts := puzzle.ClassFacts{Closed: a.TimeClosed, ForkHelps: a.ForkHelps}
	if p.clock, p.helps = p.ClockWith(facts), p.HelpsWith(facts); a.Closed {
		p.clock = p.clock.StoppedAt(now)
	}
	return p
}

// PuzzleFragments renders the parts of a nonogram.
func PuzzleFragments(g *puzzle.Game, parts []room.Part, watching bool) []views.Fragment {
	p := viewPuzzle(g, watching)
	return p.board.fragments(parts, p.fragments)
}

func (p puzzleView) fragments(part string) []views.Fragment {
	switch part {
	case puzzle.ProgressPart:
		return []views.Fragment{{ID: "progress", View: p.progress()}}
	case puzzle.PlaysPart:
		return []views.Fragment{{ID: "plays", View: p.plays()}}
	case game.HistoryPart:
		return p.board.controls(views.Fragment{ID: "history", View: p.history()})
	case puzzle.HelpPart:
		return append(p.board.controls(views.Fragment{ID: "hint", View: p.hintButton()}), views.Fragment{ID: "advice", View: p.advice()}, views.Fragment{ID: "guide", View: p.guide()})
	case puzzle.SolutionPart:
		return append(p.board.controls(views.Fragment{ID: "peek", View: p.solutionButton()}), views.Fragment{ID: "solution", View: p.solution()})
	case puzzle.TrialPart:
		return append(p.board.controls(views.Fragment{ID: "try", View: p.tryButton()}), views.Fragment{ID: "trial", View: p.trial()}, views.Fragment{ID: "supposed", View: p.supposed()})
	case puzzle.PausePart:
		return append(p.board.controls(views.Fragment{ID: "pause", View: p.pauseButton()}), views.Fragment{ID: "cover", View: p.cover()})
	case puzzle.OutcomePart:
		buttons := p.board.controls(views.Fragment{ID: "try", View: p.tryButton()}, views.Fragment{ID: "pause", View: p.pauseButton()})
		return append(buttons, views.TitleFragment(p.Title()), views.Fragment{ID: "outcome", View: p.outcome()}, views.Fragment{ID: "finish", View: p.finish()})
	case room.Aside.Name:
		return []views.Fragment{{ID: "verdict", View: p.verdict()}}
	}
	whole := []views.Fragment{{ID: "board", View: p.sheet()}}
	for _, name := range []string{puzzle.ProgressPart, game.HistoryPart, puzzle.HelpPart, puzzle.SolutionPart, puzzle.TrialPart, puzzle.PausePart, puzzle.OutcomePart, room.Aside.Name} {
		whole = append(whole, p.fragments(name)...)
	}
	return whole
}

// PuzzleBest shows a visitor their best time.
func PuzzleBest(best puzzle.Record) views.Fragment {
	return views.Fragment{ID: "best", View: puzzleBest(best)}
}

// PuzzleUnearned says, in place of a best time, why a win gave the visitor no record.
func PuzzleUnearned() views.Fragment { return views.Fragment{ID: "best", View: puzzleUnearned()} }

// offersPad reports whether the whole board, on a phone, has cells too small for a finger.
func (p puzzleView) offersPad() bool {
	const mostFingerSizedCells = 10
	return p.playing && max(p.Puzzle.Width(), p.Puzzle.Height()) > mostFingerSizedCells
}

func (p puzzleView) longestClue() (numbers int) {
	for line := range p.Puzzle.Lines() {
		numbers = max(numbers, len(p.Puzzle.Clue(line)))
	}
	return numbers
}

// focus returns the row and column to scroll to for the help that shows, with -1 for either that does not matter.
func (p puzzleView) focus() domain.Point {
	switch hint := p.Help.Hint; {
	case len(p.Help.Mistakes) > 0:
		return p.Help.Mistakes[0]
	case p.Help.Confirmed != nil:
		return *p.Help.Confirmed
	case hint == nil:
		return domain.Point{X: -1, Y: -1}
	case p.Help.Explained:
		return slices.Concat(hint.Paint, hint.Cross)[0]
	default:
		return hint.Line.At(-1)
	}
}

// byPaint yields each paint of a hint, with its cells.
func byPaint(hint solver.Hint) iter.Seq2[nonogram.Cell, []domain.Point] {
	cells := map[nonogram.Cell][]domain.Point{}
	for i, at := range hint.Paint {
		cells[hint.PaintAt(i)] = append(cells[hint.PaintAt(i)], at)
	}
	return func(yield func(nonogram.Cell, []domain.Point) bool) {
		for _, paint := range slices.Sorted(maps.Keys(cells)) {
			if !yield(paint, cells[paint]) {
				return
			}
		}
	}
}

func lineNames(ctx context.Context, lines []nonogram.Line) string {
	names := make([]string, len(lines))
	for i, line := range lines {
		names[i] = views.Tell(ctx, line.Name())
	}
	return strings.Join(names, " → ")
}

func cellName(ctx context.Context, at domain.Point) string {
	return views.T(ctx, "puzzle.place", "Row", at.Y+1, "Col", at.X+1)
}

// cellNames lists the first few cells, for those who cannot see them highlighted.
func cellNames(ctx context.Context, cells []domain.Point) string {
	const most = 30
	var names []string
	for _, at := range cells[:min(len(cells), most)] {
		names = append(names, cellName(ctx, at))
	}
	if len(cells) > most {
		names = append(names, "…")
	}
	return strings.Join(names, "; ")
}

// puzzleDownloads lists every format that can hold the puzzle, and warns of those that would drop the puzzle's starting cells.
func puzzleDownloads(ctx context.Context, p nonogram.Puzzle) []views.Download {
	starts := slices.ContainsFunc(p.Start, func(row []nonogram.Cell) bool { return slices.Max(row) != nonogram.Blank })
	usual := []format.Format{format.PNG, format.Non, format.Prolog}
	if p.Coloured() {
		usual[2] = format.XML
	}
	var downloads []views.Download
	for _, f := range format.Formats() {
		if p.Coloured() && !f.KeepsColours() {
			continue
		}
		d := views.Download{Format: string(f), Label: views.T(ctx, "puzzle.format_"+string(f)), Help: views.T(ctx, "puzzle.about_"+string(f))}
		d.Rare = !slices.Contains(usual, f)
		if starts && !f.KeepsStart() {
			d.Warning = views.T(ctx, "puzzle.drops_start")
		}
		if f == format.PNG {
			for _, loss := range f.Losses(p) {
				d.Warning += " " + views.Tell(ctx, loss)
			}
		}
		downloads = append(downloads, d)
	}
	return downloads
}

// downloads has the board in play beside the init.pl of the starting one.
func (p puzzleView) downloads(ctx context.Context) []views.Download {
	downloads := puzzleDownloads(ctx, p.Puzzle)
	if p.HelpOff() || !p.playing && !p.Solved() {
		downloads = slices.DeleteFunc(downloads, func(d views.Download) bool { return format.Format(d.Format).NeedsSolution() })
	}
	if p.Published || p.Puzzle.Coloured() {
		return downloads
	}
	prolog := slices.IndexFunc(downloads, func(d views.Download) bool { return d.Format == string(format.Prolog) })
	return slices.Insert(downloads, prolog+1, views.Download{Format: play.BoardFormat, Label: views.T(ctx, "puzzle.format_board"), Help: views.T(ctx, "puzzle.about_board"), Rare: true})
}
