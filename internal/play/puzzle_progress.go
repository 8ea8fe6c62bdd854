package play

import (
	"context"
	"encoding/json"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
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

// progress is what one visitor has done in puzzles.
type progress struct {
	puzzle.Records
	unfinished []string            // the play secrets of their rooms, latest first
	byName     map[string][]string // and those of ready-made puzzles, by the room's name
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
	rooms, err := s.store.Unfinished(ctx, v.ID, PuzzleKind, puzzle.WinKey, resumableRooms)
	if err != nil {
		s.log.Warn("cannot list unfinished puzzles", "error", err)
	}
	p.Records, p.byName = puzzle.ReadRecords(earned), map[string][]string{}
	for _, r := range rooms {
		var setup struct{ Name *domain.Message }
		if p.unfinished = append(p.unfinished, r.Link); json.Unmarshal([]byte(r.Setup), &setup) == nil && setup.Name != nil {
			p.byName[setup.Name.String()] = append(p.byName[setup.Name.String()], r.Link)
		}
	}
	return p
}

// begun reports whether the visitor has a board in progress of the ready-made puzzle with that name.
func (p progress) begun(name domain.Message) bool { return len(p.byName[name.String()]) > 0 }

// Underway is a puzzle that a visitor has begun.
type Underway struct {
	Ref              Ref
	Title            domain.Message
	Board            nonogram.Picture
	Satisfied, Lines int

	marked bool
}

// underway opens a room that had no win. It may be gone by now, or be the fork of a solved one.
func (s *Service) underway(ctx context.Context, v Visitor, link string) (u Underway, ok bool) {
	r, err := s.Open(ctx, v, RefTo(PuzzleKind, link))
	if err != nil {
		return u, false
	}
	defer r.Close()
	g := r.anyGame().(*puzzle.Game)
	ok = read(r, func() bool {
		lines := g.Puzzle.Width() + g.Puzzle.Height()
		u = Underway{r.Ref(), g.Title(), nonogram.Picture{Grid: g.Board.Grid().Clone(), Colouring: g.Puzzle.Colouring}, lines - g.Board.Unsatisfied(), lines, g.CanUndo()}
		return !g.Solved()
	})
	return u, ok
}

// latestUnderway returns the last few puzzles in which a move was made.
func (s *Service) latestUnderway(ctx context.Context, v Visitor, p progress) (latest []Underway) {
	for _, link := range p.unfinished[:min(len(p.unfinished), underwayOpened)] {
		if u, ok := s.underway(ctx, v, link); ok && u.marked {
			if latest = append(latest, u); len(latest) == underwayShown {
				break
			}
		}
	}
	return latest
}

// startOrResume leads to the room in which the visitor left a ready-made puzzle, or else to a new one.
func (s *Service) startOrResume(ctx context.Context, v Visitor, p progress, setup puzzle.Setup) (ref Ref, err error) {
	for _, link := range p.byName[setup.Name.String()] {
		if u, ok := s.underway(ctx, v, link); ok {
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
		Resumes:  s.initFile == nil && p.offer(p.nextPicture("")).Begun,
		Underway: s.latestUnderway(ctx, v, p),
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
