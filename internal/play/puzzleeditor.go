package play

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/domain/nonogram"
	"github.com/grilla/grilla/internal/game/puzzle"
	"github.com/grilla/grilla/internal/game/puzzleeditor"
	"github.com/grilla/grilla/internal/room"
)

// PuzzleEditor is a room in which the draft of a nonogram is drawn.
type PuzzleEditor struct {
	*Room
	game *puzzleeditor.Game
}

// StartPuzzleEditor starts a blank draft.
func (s *Service) StartPuzzleEditor(ctx context.Context, v Visitor, width, height int) (ref Ref, err error) {
	if err := nonogram.CheckSize(width, height); err != nil {
		return Ref{}, err
	}
	return s.startDraft(ctx, v, puzzleeditor.Setup{Picture: nonogram.NewGrid(width, height)})
}

func (s *Service) startDraft(ctx context.Context, v Visitor, draft puzzleeditor.Setup) (Ref, error) {
	return s.createThen(ctx, v, PuzzleEditorKind, draft, nil, func(r *Room) error {
		r.kind.(PuzzleEditor).ReviewNow(ctx)
		return nil
	})
}

// Move plays a move that is a line of text.
func (e PuzzleEditor) Move(ctx context.Context, text string) error {
	if strings.EqualFold(strings.TrimSpace(text), "repair") {
		return e.repair(ctx)
	}
	return e.commit(ctx, func(time.Time) (room.Outcome, error) { return e.game.Resolve(text, e.visitor.Colour) })
}

// Credit edits the credits.
func (e PuzzleEditor) Credit(ctx context.Context, edit puzzleeditor.Edit) error {
	return e.commit(ctx, func(time.Time) (room.Outcome, error) { return e.game.Credit(edit.Onto(e.game.Credits)) })
}

// Publish makes a puzzle of the draft, after an edit of its credits unless that is nil. If it is refused, nothing changes.
// The published room has the clues and not the picture, and nobody learns its play link.
func (e PuzzleEditor) Publish(ctx context.Context, edit *puzzleeditor.Edit) (err error) {
	if err := e.MayMove(); err != nil {
		return err
	}
	before := e.current()
	draft := before
	if edit != nil {
		if draft.Credits, err = edit.Onto(before.Credits).Clean(); err != nil {
			return err
		}
	}
	if draft.Blank() {
		return domain.Refuse("draft.nothing_to_publish")
	}
	setup := puzzleOf(draft)
	setup.Published = true
	_, err = e.service.createThen(ctx, e.visitor, PuzzleKind, setup, nil, func(published *Room) error {
		ctx := context.WithoutCancel(ctx) // a second click cancels the first
		err := e.commit(ctx, func(time.Time) (room.Outcome, error) {
			return e.game.Publish(published.shared.Watch, before, draft.Credits)
		})
		if _, refused := domain.Reason(err); refused { // so its link will never be known
			return errors.Join(err, e.service.hub.Delete(ctx, published.shared.ID))
		}
		// The draft shows only its latest link; the author's recent rooms keep the earlier ones.
		published.watching = true
		published.Visit(ctx)
		return err
	})
	return err
}

// puzzleOf returns a draft's puzzle, whose secret title shows once it is solved.
func puzzleOf(draft puzzleeditor.Setup) puzzle.Setup {
	setup := puzzle.Setup{Puzzle: draft.Handout()}
	if draft.Credits.Secret && draft.Credits.Title != "" {
		setup.Subject = new(domain.Say("puzzle.titled", "Title", draft.Credits.Title))
	}
	return setup
}

func (e PuzzleEditor) current() puzzleeditor.Setup { return read(e.Room, e.game.Draft) }

// fork copies the draft without its publications, which stay the original's.
func (e PuzzleEditor) fork(ctx context.Context) (Ref, error) {
	ref, err := e.service.startDraft(ctx, e.visitor, e.current())
	return e.forked(ctx, ref, err)
}

// DraftState is the state.json of a draft.
type DraftState struct {
	StateHead
	boardState
	puzzleeditor.Credits
	Review       *reviewState `json:"review"`
	PublishedURL string       `json:"published_url,omitempty"`
}

func (e PuzzleEditor) state(head StateHead) any {
	g := e.game
	state := DraftState{StateHead: head, boardState: newBoardState(g.Drawing().Puzzle(), g.Picture), Credits: g.Credits}
	state.Colouring = g.Colouring // with the colours that the picture does not use yet
	if g.Reviewed() {
		state.Review = newReviewState(g.Review)
	}
	if g.Link != "" {
		state.PublishedURL = head.urlOf(RefTo(PuzzleKind, g.Link))
	}
	return state
}
