package room

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/grilla/grilla/domain"
)

// maxIDBytes is more than any ID that is accepted. A longer one is neither looked up nor stored.
const maxIDBytes = 256

// A Batch is the moves that one request plays in order. The same moves may be sent again,
// alone or with others, and may be in flight twice, even on two replicas. Each has one turn.
//
// An event's ID shows that its move has had its turn. A move that is refused or changes nothing leaves
// no event, so it is stored with the batch's next one: played after that, it might undo it.
type Batch struct {
	room   *Room
	ids    []string
	past   map[string]PastMove // what the store has of them
	asOf   int64               // the version up to which past is complete
	passed map[string]PastMove // not stored yet
}

// NewBatch takes the IDs of moves in the order that they were sent, and looks up which have had their turn. An ID may be empty.
func (r *Room) NewBatch(ctx context.Context, moveIDs ...string) (*Batch, error) {
	b := &Batch{room: r, ids: make([]string, len(moveIDs)), passed: map[string]PastMove{}}
	for i, id := range moveIDs {
		if len(id) <= maxIDBytes && checkText(id) == nil && !slices.Contains(b.ids, id) { // an ID that comes twice has its place where it comes first
			b.ids[i] = id
		}
	}
	return b, b.Refresh(ctx)
}

// Refresh looks again for what other requests have played of the batch.
func (b *Batch) Refresh(ctx context.Context) error {
	r := b.room
	r.mu.Lock()
	version := r.stamp.Version
	r.mu.Unlock()
	err := b.lookUp(ctx, version)
	if len(b.past) > 0 { // another process may have played them, and the next move must meet what they did
		r.mu.Lock()
		r.stale = r.stale || r.hub.store.Shared()
		r.mu.Unlock()
	}
	return err
}

func (b *Batch) lookUp(ctx context.Context, version int64) (err error) {
	if named := slices.DeleteFunc(slices.Clone(b.ids), func(id string) bool { return id == "" }); len(named) > 0 {
		b.past, err = b.room.hub.store.PastMoves(ctx, b.room.ID, named)
	}
	b.asOf = version
	return Unavailable(err)
}

// Done returns how many of the moves, from the first, are known to have had their turn.
func (b *Batch) Done() int {
	for i, id := range slices.Backward(b.ids) {
		if _, ok := b.past[id]; ok {
			return i + 1
		}
	}
	return 0
}

// Pass notes that a move left no event. refusal is nil if it only changed nothing.
func (b *Batch) Pass(place int, refusal error) {
	var move PastMove
	if reason, refused := domain.Reason(refusal); refused {
		text, _ := json.Marshal(reason) // it is all strings
		move.Refusal = string(text)
	}
	if b.ids[place] != "" {
		b.passed[b.ids[place]] = move
	}
}

// Outcome reports whether the store was seen to have a move, and if so why it was refused, or nil if it was not.
func (b *Batch) Outcome(place int) (stored bool, refusal error) {
	move, stored := b.past[b.ids[place]]
	var reason domain.Message
	if json.Unmarshal([]byte(move.Refusal), &reason) == nil {
		refusal = &domain.Refusal{Message: reason}
	}
	return stored, refusal
}

// Touched returns the parts touched since the first of the batch's events that was looked up.
func (b *Batch) Touched(ctx context.Context) ([]Part, error) {
	first := int64(math.MaxInt64)
	for _, move := range b.past {
		if move.Version > 0 {
			first = min(first, move.Version)
		}
	}
	if first == math.MaxInt64 {
		return nil, nil
	}
	r := b.room
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stale = r.stale || r.hub.store.Shared()
	if err := r.catchUp(ctx); err != nil {
		return nil, err
	}
	return r.changes.afterStamp(Stamp{Version: first - 1, Tick: math.MaxInt}), nil
}

// claim readies the event of one of the moves, or reports [ErrRepeated] if that has had its turn. The room is
// locked. Should another process play the move next, that takes the event's version, and this runs again.
func (b *Batch) claim(ctx context.Context, event *Event) error {
	if b.asOf != event.Version-1 {
		if err := b.lookUp(ctx, event.Version-1); err != nil {
			return err
		}
	}
	if event.MoveID != "" && slices.Contains(b.ids[:b.Done()], event.MoveID) {
		return ErrRepeated
	}
	maps.DeleteFunc(b.passed, func(id string, _ PastMove) bool {
		_, stored := b.past[id]
		return stored
	})
	if len(b.passed) > 0 {
		event.Passed = maps.Clone(b.passed)
	}
	return nil
}

func (b *Batch) stored(event Event) {
	b.asOf = event.Version
	clear(b.passed)
}

// mostSince bounds how far [Room.Since] reads. It is more than one page's waiting moves.
const mostSince = 2000

var errOvertaken = errors.New("somebody else has played since")

// Since reports whether the move with that ID left an event and, if so, whether every later event is that actor's.
func (r *Room) Since(ctx context.Context, moveID, actor string) (stored, alone bool, err error) {
	past, err := r.hub.store.PastMoves(ctx, r.ID, []string{moveID})
	version := past[moveID].Version
	if err != nil || version == 0 {
		return false, false, Unavailable(err)
	}
	err = r.hub.store.Replay(ctx, r.ID, version, func(event Event) error {
		if event.Actor != actor || event.Version > version+mostSince {
			return errOvertaken
		}
		return nil
	})
	if errors.Is(err, errOvertaken) {
		return true, false, nil
	}
	return true, err == nil, Unavailable(err)
}
