package play

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/room"
)

const (
	// resumableRooms is how many of a visitor's unfinished puzzles are looked through.
	resumableRooms = 500
	// The start page offers to go on with a few of them, and opens no more than so many to find those.
	underwayShown, underwayOpened = 3, 8
	packsShown                    = 4
)

// progress is what one visitor has done in puzzles. Their board of a puzzle is the latest room of it
// that they have marked since it was last solved: a look at a room begins nothing, and a reset begins it again.
type progress struct {
	puzzle.Records
	boards   []board            // latest first
	byPuzzle map[string][]board // those of ready-made puzzles, by the room's name; and after them, own rooms with no mark yet
}

type board struct {
	link      string // the play secret
	marked    bool
	readyMade bool // it is of the gallery, or a day's
}

// progressOf returns nothing without the store: puzzles can still be shown.
func (s *Service) progressOf(ctx context.Context, v Visitor) (p progress) {
	if !v.Returning {
		return p
	}
	earned, err := s.store.Earned(ctx, v.ID, "")
	if err != nil {
		s.log.Warn("cannot list solved puzzles", "error", err)
	}
	rooms, err := s.store.Unfinished(ctx, v.ID, room.UnfinishedQuery{Kind: PuzzleKind, WinKey: puzzle.WinKey, Marks: puzzle.MarkEvents, Limit: resumableRooms})
	if err != nil {
		s.log.Warn("cannot list unfinished puzzles", "error", err)
	}
	p.Records, p.byPuzzle = puzzle.ReadRecords(earned), map[string][]board{}
	for _, r := range rooms {
		var named struct{ Name *domain.Message }
		_ = json.Unmarshal([]byte(r.Setup), &named) // without a name it is still a board
		setup := puzzle.Setup{Name: named.Name}
		b := board{r.Link, r.Marked, setup.PictureID() != "" || setup.Day() != ""}
		if b.marked {
			p.boards = append(p.boards, b)
		}
		if b.readyMade {
			p.byPuzzle[named.Name.String()] = append(p.byPuzzle[named.Name.String()], b)
		}
	}
	return p
}

// begun reports whether the visitor has a board in progress of the ready-made puzzle with that name.
func (p progress) begun(name domain.Message) bool {
	return slices.ContainsFunc(p.byPuzzle[name.String()], func(b board) bool { return b.marked })
}

// Underway is a puzzle that a visitor has begun.
type Underway struct {
	Ref              Ref
	Title            domain.Message
	Board            nonogram.Picture
	Satisfied, Lines int

	marked bool
}

// underway opens a board. It may be gone by now, or be the fork of a solved one.
func (s *Service) underway(ctx context.Context, v Visitor, link string) (u Underway, ok bool) {
	r, err := s.Open(ctx, v, RefTo(PuzzleKind, link))
	if err != nil {
		return u, false
	}
	defer r.Close()
	g := r.anyGame().(*puzzle.Game)
	ok = read(r, func() bool {
		lines := g.Puzzle.Width() + g.Puzzle.Height()
		picture := nonogram.Picture{Grid: g.Board.Grid().Clone(), Colouring: game.Unsolved(g.Puzzle.Colouring)}
		u = Underway{r.Ref(), g.Title(), picture, lines - g.Board.Unsatisfied(), lines, g.CanUndo()}
		return !g.Solved()
	})
	return u, ok
}

// latestUnderway returns the first few of the boards whose marks have not all been undone.
func (s *Service) latestUnderway(ctx context.Context, v Visitor, boards []board, most int) (latest []Underway) {
	for _, b := range boards[:min(len(boards), underwayOpened)] {
		if u, ok := s.underway(ctx, v, b.link); ok && u.marked {
			if latest = append(latest, u); len(latest) == most {
				break
			}
		}
	}
	return latest
}

// latestOf returns the first of the boards that is underway, or the zero Ref.
func (s *Service) latestOf(ctx context.Context, v Visitor, boards []board) Ref {
	if latest := s.latestUnderway(ctx, v, boards, 1); len(latest) > 0 {
		return latest[0].Ref
	}
	return Ref{}
}

// InProgress returns the board that the visitor last had in progress, or the zero Ref.
func (s *Service) InProgress(ctx context.Context, v Visitor) Ref {
	return s.latestOf(ctx, v, s.progressOf(ctx, v).boards)
}

// toContinue returns the board that Play goes on with, or the zero Ref: the latest of a picture or of a day.
func (s *Service) toContinue(ctx context.Context, v Visitor, p progress) Ref {
	return s.latestOf(ctx, v, slices.DeleteFunc(slices.Clone(p.boards), func(b board) bool { return !b.readyMade }))
}

// startOrResume leads to the room in which the visitor left a ready-made puzzle, or else to a new one.
func (s *Service) startOrResume(ctx context.Context, v Visitor, p progress, setup puzzle.Setup) (ref Ref, err error) {
	for _, b := range p.byPuzzle[setup.Name.String()] {
		if u, ok := s.underway(ctx, v, b.link); ok {
			return u.Ref, nil
		}
	}
	return s.create(ctx, v, PuzzleKind, setup, nil)
}

// Best returns the visitor's best win at the room's puzzle, in any room. A task that is done has one result, on whichever device.
func (p Puzzle) Best(ctx context.Context) (best puzzle.Record, ok bool, err error) {
	if p.game.Task != nil && !p.watching {
		p.shared.Read(func(room.Stamp) {
			best.Win, ok = p.game.FirstWin()
			best.Helped = p.game.HelpsWith(p.classFacts()) > 0
		})
		if ok {
			return best, true, nil
		}
	}
	topic := p.game.Puzzle.Fingerprint()
	earned, err := p.service.store.Earned(ctx, p.visitor.ID, topic)
	best, ok = puzzle.ReadRecords(earned).Best[topic]
	return best, ok, err
}

// PuzzleStart is what the nonogram's start page offers one visitor.
type PuzzleStart struct {
	Newcomer bool // they have solved nothing
	Resumes  bool // Play leads to a room that they have
	Underway []Underway
	Today    Day
	Week     []Day // the seven up to today
	Streak   int
	Gallery  Gallery // with only the few packs to go on with
}

// PuzzleStart returns the start page's puzzles.
func (s *Service) PuzzleStart(ctx context.Context, v Visitor) PuzzleStart {
	p, today := s.progressOf(ctx, v), s.today(v)
	start := PuzzleStart{
		Newcomer: len(p.Best) == 0,
		Resumes:  s.initFile == nil && !s.toContinue(ctx, v, p).IsZero(),
		Underway: s.latestUnderway(ctx, v, p.boards, underwayShown),
		Today:    p.day(today, today),
		Streak:   p.streak(today),
		Gallery:  p.gallery(Filter{}),
	}
	start.Gallery.Packs = start.Gallery.suggested(packsShown)
	for back := 6; back >= 0; back-- {
		start.Week = append(start.Week, p.day(today.AddDate(0, 0, -back), today))
	}
	return start
}
