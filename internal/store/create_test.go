package store

import (
	"context"
	"sync"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func TestOneRequestCreatesOneRoomForAFewSeconds(t *testing.T) {
	for name, log := range map[string][]room.Event{"short": events(2), "long": events(eventsPerWrite + 1)} {
		t.Run(name, func(t *testing.T) {
			both(t, func(t *testing.T, db *DB) {
				ask := func(request string) room.Header {
					header, err := db.Create(t.Context(), newHeader("nonogram"), log, request)
					if err != nil {
						t.Error(err)
					}
					return header
				}
				got := make([]room.Header, 4)
				var clicks sync.WaitGroup
				for i := range got {
					clicks.Go(func() { got[i] = ask("publish") })
				}
				clicks.Wait()
				same(t, got, []room.Header{got[0], got[0], got[0], got[0]})
				same(t, replay(t, db, got[0].ID, 0), log)
				same(t, count(t, db, "rooms"), 1)

				ask("fork")
				must(t, db.writeOne(t.Context(), `UPDATE creations SET at = at - $1`, repeatWindow.Milliseconds()+1))
				ask("publish")
				same(t, count(t, db, "rooms"), 3)
				same(t, count(t, db, "creations"), 1)
			})
		})
	}
}

// dying is an engine whose process is killed before the last part of a long write.
type dying struct{ engine }

func (d dying) writeLong(ctx context.Context, parts ...func(session) error) error {
	parts[len(parts)-1] = func(session) error { return errClosed }
	return d.engine.writeLong(ctx, parts...)
}

func (dying) writeOne(context.Context, string, ...any) error { return errClosed }

func TestAKillInMidForkLeavesNoRoom(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		db := open(t, dsn)
		create(t, db, newHeader("whole"), events(2*eventsPerWrite+1)...)
		_, err := (&DB{engine: dying{db.engine}}).Create(t.Context(), newHeader("half"), events(2*eventsPerWrite+1), "")
		same(t, err, errClosed)
		must(t, db.Close())

		db = open(t, dsn)
		same(t, count(t, db, "rooms"), 1)
		same(t, count(t, db, "events"), 2*eventsPerWrite+1)
	})
}
