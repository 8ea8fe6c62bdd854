package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grilla/grilla/internal/room"
)

// Every move asks whether its room has news, and then stores one event. A round trip
// costs far more than a row, so both are done for many rooms at once.

// moveWorkers is more than one so that a group that waits for a lock holds up no other.
const moveWorkers = 2

// appended is an event on its way into a room's log.
type appended struct {
	room int64
	room.Event
}

// logEnd asks for the version at which a room's log ends. It stays -1 if the room is gone.
type logEnd struct{ room, version int64 }

func (p *postgres) appendEvent(ctx context.Context, id int64, event room.Event) error {
	if badText(event.Actor) || badText(event.Text) || badText(event.MoveID) {
		return errBadText
	}
	return p.appends.submit(ctx, appended{id, event})
}

func (p *postgres) appendAll(events []appended) (onesFault bool, err error) {
	// In one order, two replicas' groups cannot wait for each other.
	slices.SortFunc(events, func(a, b appended) int { return cmp.Compare(a.room, b.room) })
	var rooms, versions, times []int64
	var actors, texts, moveIDs []string
	for _, e := range events {
		rooms, versions, times = append(rooms, e.room), append(versions, e.Version), append(times, e.At.UnixMilli())
		actors, texts, moveIDs = append(actors, e.Actor), append(texts, e.Text), append(moveIDs, e.MoveID)
	}
	err = p.writeOne(context.Background(), `INSERT INTO events (room, version, at, actor, text, move_id)
		SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], array_replace($6::text[], '', NULL))`,
		rooms, versions, times, actors, texts, moveIDs)
	return errors.Is(err, room.ErrConflict) || errors.Is(err, room.ErrRepeated) || errors.Is(err, room.ErrNotFound), err
}

func (p *postgres) endsAt(ctx context.Context, id, version int64) (bool, error) {
	end := &logEnd{id, -1}
	err := p.logEnds.submit(ctx, end)
	return end.version == version && version >= 0, err
}

func (p *postgres) readLogEnds(ends []*logEnd) (onesFault bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	rooms := make([]int64, len(ends))
	for i, end := range ends {
		rooms[i] = end.room
	}
	var place, version int64
	return false, session{ctx, p.pool}.each(`SELECT place, coalesce((SELECT max(version) FROM events WHERE room = id), 0)
		FROM unnest($1::bigint[]) WITH ORDINALITY AS asked (id, place) JOIN rooms USING (id)
		WHERE NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE room = id)`,
		[]any{rooms}, []any{&place, &version},
		func() error {
			ends[place-1].version = version
			return nil
		})
}
