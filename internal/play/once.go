package play

// A request may arrive twice: a browser sends it again when the answer is lost, and people
// double-click. This file makes the second one change nothing.

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/grilla/grilla/domain"
	"github.com/grilla/grilla/internal/room"
)

const maxMoveID = 64

// Move is one of the moves that a visitor sends together.
type Move interface {
	// ID, unless empty, is the sender's name for the move.
	ID() string
	// Play makes the move, through the room's [Kind].
	Play() error
}

// PlayAll plays moves in order, leaving out those that have had their turn already, even if the same batch is
// being played elsewhere at this moment. It returns each one's refusal, or nil. A refusal does not stop the rest; any other error does.
func (r *Room) PlayAll(ctx context.Context, moves []Move) (refusals []error, err error) {
	if r.watching { // any other reason is a refusal of each move, once it is known not to have been played
		return nil, r.MayMove()
	}
	ids := make([]string, len(moves))
	for i, move := range moves {
		ids[i] = move.ID()
	}
	batch, err := r.shared.NewBatch(ctx, ids...)
	if err != nil {
		return nil, err
	}
	refusals = make([]error, len(moves))
	for i, move := range moves {
		if i >= batch.Done() {
			if refusals[i], err = r.playIn(ctx, batch, i, move); err != nil {
				return nil, err
			}
		}
	}
	for i := range refusals {
		if stored, refusal := batch.Outcome(i); stored { // by whichever request got there first
			refusals[i] = refusal
		}
	}
	touched, err := batch.Touched(ctx)
	r.touched = append(r.touched, touched...)
	return refusals, err
}

// playIn plays the move at a place in a batch.
func (r *Room) playIn(ctx context.Context, batch *room.Batch, place int, move Move) (refusal, err error) {
	stored, outcome := r.play(move, room.Sender{MoveID: move.ID(), Batch: batch})
	if stored {
		return nil, nil
	}
	// Another request may have played the move meanwhile, and be why it failed or changed nothing here.
	if err := batch.Refresh(ctx); err != nil || place < batch.Done() || errors.Is(outcome, room.ErrRepeated) {
		return nil, err
	}
	if _, refused := domain.Reason(outcome); outcome != nil && !refused {
		return nil, outcome
	}
	batch.Pass(place, outcome)
	return outcome, nil
}

func checkMoveID(id string) error {
	if !utf8.ValidString(id) || strings.ContainsRune(id, 0) || utf8.RuneCountInString(id) > maxMoveID {
		return domain.Refuse("move.bad_id", "Max", maxMoveID)
	}
	return nil
}

// play makes one move, and reports whether that stored an event.
func (r *Room) play(move Move, sender room.Sender) (stored bool, err error) {
	if err := checkMoveID(move.ID()); err != nil {
		return false, err
	}
	if err := r.MayMove(); err != nil {
		return false, err
	}
	before := len(r.touched)
	r.sender = sender
	err = move.Play()
	r.sender = room.Sender{}
	return err == nil && len(r.touched) > before, err
}

// Reverse plays an undo or a redo that was meant for the move with that ID, which had not been answered yet.
// If that move came to nothing, so does this one. If somebody else has played since, it is refused: it would take back their step.
func (r *Room) Reverse(ctx context.Context, moveID string, play func() error) error {
	if err := checkMoveID(moveID); err != nil {
		return err
	}
	stored, alone, err := r.shared.Since(ctx, moveID, r.visitor.actor())
	switch {
	case err != nil || !stored:
		return err
	case !alone:
		return domain.Refuse("move.undo_overtaken")
	}
	return play()
}

// ViewTouched is [Room.View] for the parts that the moves through this Room have touched.
func (r *Room) ViewTouched(view func(Game, room.Frame)) {
	r.shared.Show(r.touched, func(frame room.Frame) { view(r.anyGame(), frame) })
}

type requestKey struct{}

// request counts the rooms that one request has created.
type request struct {
	name  string
	rooms int
}

// Once returns the context of a request that has a name, which must cover its visitor and all
// that it asks. Made again within a few seconds, it gets the rooms that it created the first time.
func Once(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, requestKey{}, &request{name: name})
}

// nextCreation names the room that a request is about to create, or returns "" if the request has no name.
func nextCreation(ctx context.Context) string {
	r, named := ctx.Value(requestKey{}).(*request)
	if !named {
		return ""
	}
	r.rooms++
	return fmt.Sprint(r.name, " ", r.rooms)
}
