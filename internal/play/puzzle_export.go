package play

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/domain/nonogram/format"
	"github.com/grilla/grilla/domain/nonogram/solver"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

// BoardFormat names the download of the board in play, as an init.pl. The others have the starting cells.
const BoardFormat = "board"

// puzzleStem names the files of a puzzle that has no title to show.
const puzzleStem = "nonogram"

// export counts a file that holds the solution as help.
func (p Puzzle) export(ctx context.Context, name string) (File, error) {
	if name == BoardFormat {
		return p.service.exportPuzzle(ctx, string(format.Prolog), read(p.Room, p.game.InPlay), nil)
	}
	if !format.Format(name).NeedsSolution() {
		return p.service.exportPuzzle(ctx, name, p.game.Puzzle, nil)
	}
	if err := p.maySeeSolution(); err != nil {
		return File{}, err
	}
	file, err := p.service.exportPuzzle(ctx, name, p.game.Puzzle, nil)
	if err != nil {
		return File{}, err
	}
	return file, p.countSolutionSeen(ctx)
}

// maySeeSolution refuses the solution, as a file or on paper, in a task without help and to the watcher of an unsolved board.
func (p Puzzle) maySeeSolution() error {
	switch {
	case p.game.HelpOff():
		return errNoHelp
	case p.watching && !read(p.Room, p.game.Solved):
		return forbidden("puzzle.solution_watched")
	}
	return nil
}

// countSolutionSeen counts it as help, unless the board is solved. If it fails, the solution must not be shown.
func (p Puzzle) countSolutionSeen(ctx context.Context) error {
	if read(p.Room, p.game.Solved) {
		return nil
	}
	move := puzzle.Download()
	move.Player, move.Class = p.visitor.actor(), p.classFacts()
	return p.commit(ctx, func(now time.Time) (room.Outcome, error) { return p.game.Resolve(move, now) })
}

func (e PuzzleEditor) export(ctx context.Context, name string) (File, error) {
	draft := e.current()
	p := draft.Puzzle()
	if !format.Format(name).KeepsSolution() { // a file that can be handed out
		p = draft.Handout()
	}
	file, err := e.service.exportPuzzle(ctx, name, p, draft.Solution())
	if extension, unnamed := strings.CutPrefix(file.Name, puzzleStem); unnamed {
		file.Name = stemOf(draft.Handout().Title) + extension
	}
	return file, err
}

// stemOf returns a title as a file's name without its extension: "Casa roja" is "casa-roja".
func stemOf(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) })
	return cmp.Or(strings.Join(words, "-"), puzzleStem)
}

// Nonogram returns the clues and starting cells of a puzzle or a draft, and false for any other room.
func (r *Room) Nonogram() (nonogram.Puzzle, bool) {
	switch kind := r.kind.(type) {
	case Puzzle:
		return kind.game.Puzzle, true
	case PuzzleEditor:
		return kind.current().Puzzle(), true
	}
	return nonogram.Puzzle{}, false
}

// pictureOf solves a puzzle for somebody who wants its picture. The solver's own refusals speak to a player.
func pictureOf(ctx context.Context, p nonogram.Puzzle) (nonogram.Grid, error) {
	picture, err := solver.Solution(ctx, p, p.StartGrid())
	if refusedFor(err, "hint.flawed", "hint.no_solution") {
		cause, flawed := p.Flaw()
		if !flawed {
			cause = domain.Say("puzzle.clues_conflict")
		}
		err = domain.Refuse("draft.no_picture", "Cause", cause)
	}
	return picture, err
}

// exportPuzzle writes a puzzle in the named format. If that holds a solution and none is given, the solver finds one.
func (s *Service) exportPuzzle(ctx context.Context, name string, p nonogram.Puzzle, solution nonogram.Grid) (File, error) {
	f := format.Format(name)
	if !slices.Contains(format.Formats(), f) {
		return File{}, unknownFormat(name)
	}
	var export format.Export
	err := s.compute(ctx, solveTimeout, func(ctx context.Context) (err error) {
		if f.NeedsSolution() && solution == nil {
			if solution, err = pictureOf(ctx, p); err != nil {
				return err
			}
		}
		export, err = format.Write(f, p, solution)
		return err
	})
	stem := puzzleStem
	if f == format.Prolog {
		stem = "init" // the name that the Prolog original loads
	}
	return File{stem + export.Extension, export.MediaType, export.Data}, err
}

// Printout is a nonogram to print.
type Printout struct {
	Room    Ref
	Title   domain.Message // the room's
	Puzzle  nonogram.Puzzle
	SVG     string // as package format writes it, with its text escaped
	HasKey  bool   // there is an answer key
	IsKey   bool   // and this is it
	Verdict solver.Verdict
}

// Print returns the puzzle's sheet.
func (p Puzzle) Print(ctx context.Context) (Printout, error) {
	sheet := Printout{Puzzle: p.game.Puzzle}
	if p.game.Name != nil {
		sheet.Puzzle.Title = p.visitor.Lang.Tell(*p.game.Name)
	}
	if verdict := p.game.Verdict(); verdict != nil {
		sheet.Verdict = verdict.Solutions
	}
	return p.print(ctx, sheet, p.game.Puzzle)
}

// Print returns the draft's sheet, or its answer key.
func (e PuzzleEditor) Print(ctx context.Context, key bool) (Printout, error) {
	draft := e.current()
	sheet := Printout{Puzzle: draft.Handout(), HasKey: true, IsKey: key}
	if key {
		sheet.Puzzle = draft.Puzzle()
		sheet.Puzzle.Start = draft.Solution()
	}
	sheet.Verdict = read(e.Room, func() solver.Verdict {
		if !e.game.Reviewed() {
			return ""
		}
		return e.game.Review.Verdict
	})
	return e.print(ctx, sheet, draft.Puzzle())
}

// print completes a sheet. If the room has no verdict on its puzzle yet, the solver gets a moment to find one.
func (r *Room) print(ctx context.Context, sheet Printout, p nonogram.Puzzle) (Printout, error) {
	if sheet.Verdict == "" {
		err := r.service.compute(ctx, solveTimeout, func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, quickReview)
			defer cancel()
			sheet.Verdict = solver.Solve(ctx, p).Verdict
			return nil
		})
		if err != nil {
			return sheet, err
		}
	}
	svg, err := r.service.exportPuzzle(ctx, string(format.SVG), sheet.Puzzle, nil)
	sheet.Room, sheet.Title, sheet.SVG = r.Ref(), r.Title(), string(svg.Data)
	return sheet, err
}
