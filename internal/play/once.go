package play

// A request may arrive twice: a browser sends it again when the answer is lost, and people
// double-click. This file makes the second one change nothing.

import (
	"context"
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

// PlayAll plays moves in order, leaving out those that the room has played already. It returns
// each one's refusal, or nil. A refusal does not stop the rest; any other error does.
func (r *Room) PlayAll(ctx context.Context, moves []Move) (refusals []error, err error) {
	if r.watching { // any other reason is a refusal of each move, once it is known not to have been played
		return nil, r.MayMove()
	}
	played, err := r.played(ctx, moves)
	if err != nil {
		return nil, err
	}
	refusals = make([]error, len(moves))
	for i := played; i < len(moves); i++ {
		refusals[i] = r.playOnce(ctx, moves[i])
		if _, refused := domain.Reason(refusals[i]); refusals[i] != nil && !refused {
			return nil, refusals[i]
		}
	}
	return refusals, nil
}

func (r *Room) playOnce(ctx context.Context, move Move) error {
	if !utf8.ValidString(move.ID()) || strings.ContainsRune(move.ID(), 0) || utf8.RuneCountInString(move.ID()) > maxMoveID {
		return domain.Refuse("move.bad_id", "Max", maxMoveID)
	}
	if err := r.MayMove(); err != nil {
		return err
	}
	r.moveID = move.ID()
	before := len(r.touched)
	err := move.Play()
	if r.moveID = ""; err == nil && len(r.touched) > before {
		return nil
	}
	// The same move may have got in meanwhile, by another request, and be why this one failed or changed nothing.
	if played, lookErr := r.played(ctx, []Move{move}); played > 0 || lookErr != nil {
		return lookErr
	}
	return err
}

// played returns how many of the moves, from the first, are behind the room, and counts what they touched.
func (r *Room) played(ctx context.Context, moves []Move) (int, error) {
	ids := make([]string, len(moves))
	for i, move := range moves {
		ids[i] = move.ID()
	}
	played, touched, err := r.shared.Played(ctx, ids...)
	r.touched = append(r.touched, touched...)
	return played, err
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
