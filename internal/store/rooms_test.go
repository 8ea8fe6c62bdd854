package store

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func TestEitherLinkFindsTheRoom(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		create(t, db, newHeader("robots"))
		want := create(t, db, newHeader("nonogram"))
		for _, link := range []string{want.Play, want.Watch} {
			got, err := db.Find(t.Context(), link)
			must(t, err)
			same(t, got, want)
		}
		for _, link := range []string{"", "%", strings.ToLower(want.Play), want.Play + "\x00", "\xff", "' OR ''='"} {
			_, err := db.Find(t.Context(), link)
			same(t, err, room.ErrNotFound)
		}
	})
}

func TestReplayGivesTheEventsAfterAVersion(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		log := events(2*eventsPerWrite + eventsPerInsert + 5)
		create(t, db, newHeader("robots"), events(3)...)
		id := create(t, db, newHeader("nonogram"), log[:len(log)-1]...).ID
		must(t, db.Append(t.Context(), id, log[len(log)-1], nil))

		same(t, replay(t, db, id, 0), log)
		same(t, replay(t, db, id, 40), log[40:])
		same(t, replay(t, db, id, int64(len(log))), nil)

		if err := db.Replay(t.Context(), id, int64(len(log)+1), nil); err == nil || errors.Is(err, room.ErrNotFound) {
			t.Errorf("a reader that is ahead of the log: %v", err)
		}

		stop, applied := errors.New("stop"), 0
		same(t, db.Replay(t.Context(), id, 0, func(room.Event) error { applied++; return stop }), stop)
		same(t, applied, 1)
	})
}

func TestTextComesBackAsItWasGiven(t *testing.T) {
	texts := []string{"", " ", "007", "1e3", "NULL", "año 🙂\r\n\t\x1f\x01", `'); DROP TABLE rooms; --\`, "$1 ?",
		strings.Repeat("x", maxInlineText), strings.Repeat("x", maxInlineText+1), strings.Repeat("ñ", 1<<20), "last"}
	both(t, func(t *testing.T, db *DB) {
		log := events(len(texts))
		for i, text := range texts {
			log[i].Text = text
		}
		log[1].Actor, log[2].Actor = "", "1 2\n"
		header := newHeader("retroscreen")
		header.Setup = strings.Join(texts, "")
		header = create(t, db, header, log...)
		appended := create(t, db, newHeader("retroscreen"))
		for _, e := range log {
			must(t, db.Append(t.Context(), appended.ID, e, nil))
		}

		found, err := db.Find(t.Context(), header.Play)
		must(t, err)
		same(t, found, header)
		same(t, replay(t, db, header.ID, 0), log)
		same(t, replay(t, db, appended.ID, 0), log)
		same(t, replay(t, db, appended.ID, 10), log[10:])
	})
}

func TestTextThatOneSystemCannotHoldIsRefusedByBoth(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		id := create(t, db, newHeader("nonogram")).ID
		for _, bad := range []string{"a\x00b", "caf\xe9", strings.Repeat("x", maxInlineText) + "\x00"} {
			same(t, db.Append(t.Context(), id, room.Event{Version: 1, Text: bad}, nil), errBadText)
			same(t, db.Append(t.Context(), id, event(1), []room.Achievement{{Data: bad}}), errBadText)
			_, err := db.Create(t.Context(), room.Header{Setup: bad}, nil, "")
			same(t, err, errBadText)
		}
		same(t, replay(t, db, id, 0), nil)
	})
}

func TestAConflictStoresNothing(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		header := create(t, db, newHeader("nonogram"), event(1))
		rival := room.Event{Version: 1, Text: "rival"}
		same(t, db.Append(t.Context(), header.ID, rival, nil), room.ErrConflict)
		same(t, db.Append(t.Context(), header.ID, rival, []room.Achievement{{Key: "solved"}}), room.ErrConflict)
		_, err := db.Create(t.Context(), newHeader("nonogram"), []room.Event{event(1), rival}, "")
		same(t, err, room.ErrConflict)
		_, err = db.Create(t.Context(), newHeader("nonogram"), append(events(eventsPerWrite), rival), "")
		same(t, errors.Is(err, room.ErrConflict), true)

		same(t, replay(t, db, header.ID, 0), events(1))
		same(t, count(t, db, "results"), 0)
		same(t, count(t, db, "rooms"), 1)
	})
}

func TestEachVersionHasOneWinner(t *testing.T) {
	const rivals, versions = 8, 25
	both(t, func(t *testing.T, db *DB) {
		id := create(t, db, newHeader("nonogram")).ID
		won := make([][]room.Event, rivals)
		var wg sync.WaitGroup
		for rival := range rivals {
			wg.Go(func() {
				for _, e := range events(versions) {
					e.Actor = string(rune('a' + rival))
					if err := db.Append(t.Context(), id, e, nil); err == nil {
						won[rival] = append(won[rival], e)
					} else if !errors.Is(err, room.ErrConflict) {
						t.Error(err)
					}
				}
			})
		}
		wg.Wait()
		log, wins := replay(t, db, id, 0), 0
		for _, own := range won {
			for _, e := range own {
				same(t, log[e.Version-1], e)
				wins++
			}
		}
		same(t, wins, versions)
	})
}

func TestAWriteIsSeenThroughOnceBegun(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		id := create(t, db, newHeader("nonogram")).ID
		ctx, cancel := context.WithCancel(t.Context())
		must(t, db.write(ctx, func(tx session) error {
			cancel()
			return addEvents(tx, id, events(1))
		}))
		same(t, db.Append(ctx, id, event(2), nil), context.Canceled)
		same(t, replay(t, db, id, 0), events(1))
	})
}

func TestNotesAreKeptByRoomAndName(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		one, other := create(t, db, newHeader("nonogram")).ID, create(t, db, newHeader("nonogram")).ID
		must(t, db.SetNote(t.Context(), one, "verdict", "unknown"))
		must(t, db.SetNote(t.Context(), one, "verdict", "unique"))
		note := func(id int64, name string) string {
			text, err := db.Note(t.Context(), id, name)
			must(t, err)
			return text
		}
		same(t, []string{note(one, "verdict"), note(one, "level"), note(other, "verdict")}, []string{"unique", "", ""})
	})
}

func TestDeletingARoomLeavesNothingAndRetiresItsID(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		ctx := t.Context()
		fill := func() room.Header {
			header := create(t, db, newHeader("nonogram"))
			long := room.Event{Version: 1, Text: strings.Repeat("x", 2*maxInlineText)}
			must(t, db.Append(ctx, header.ID, long, []room.Achievement{{Key: "solved", At: noon}}))
			must(t, db.SetNote(ctx, header.ID, "verdict", "unique"))
			must(t, db.Visit(ctx, "ana", header.ID, true, "title"))
			return header
		}
		fill()
		gone := fill()
		must(t, db.Delete(ctx, gone.ID))
		must(t, db.Delete(ctx, gone.ID))

		for _, table := range []string{"rooms", "events", "long_texts", "results", "notes", "visits"} {
			same(t, count(t, db, table), 1)
		}
		_, err := db.Find(ctx, gone.Watch)
		same(t, err, room.ErrNotFound)
		same(t, db.Replay(ctx, gone.ID, 0, nil), room.ErrNotFound)
		same(t, db.Append(ctx, gone.ID, event(2), nil), room.ErrNotFound)
		same(t, db.SetNote(ctx, gone.ID, "verdict", "none"), room.ErrNotFound)
		same(t, db.Visit(ctx, "ana", gone.ID, true, "title"), room.ErrNotFound)
		if next := create(t, db, newHeader("nonogram")); next.ID <= gone.ID {
			t.Errorf("room %d follows room %d", next.ID, gone.ID)
		}
	})
}

func TestARoomStoresEachMoveIDOnce(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		id, other := create(t, db, newHeader("nonogram")).ID, create(t, db, newHeader("nonogram")).ID
		add := func(id, version int64, moveID, text string) error {
			return db.Append(t.Context(), id, room.Event{Version: version, Text: text, MoveID: moveID}, nil)
		}
		long := strings.Repeat("x", maxInlineText+1)
		must(t, errors.Join(add(id, 1, "a", ""), add(id, 2, "", ""), add(id, 3, "", ""), add(id, 4, "A", long), add(other, 1, "a", ""), add(other, 2, "b", "")))
		same(t, add(id, 5, "a", long), room.ErrRepeated)
		same(t, add(id, 5, "A", ""), room.ErrRepeated)
		same(t, add(id, 4, "c", ""), room.ErrConflict)
		passed := map[string]room.PastMove{"d": {}, "e": {Refusal: "why"}}
		must(t, db.Append(t.Context(), id, room.Event{Version: 5, Passed: passed}, nil))
		past, err := db.PastMoves(t.Context(), id, []string{"a", "A", "b", "c", "d", "e", ""})
		must(t, err)
		same(t, past, map[string]room.PastMove{"a": {Version: 1}, "A": {Version: 4}, "d": {}, "e": {Refusal: "why"}})
	})
}

func TestABuildGetsOnlyItsOwnLatestSnapshot(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		id := create(t, db, newHeader("nonogram")).ID
		taken := func(build string, version int64) room.Snapshot {
			return room.Snapshot{Build: build, Version: version, At: noon, LogBytes: 99, State: []byte{0, byte(version), 0xff}}
		}
		for _, step := range []struct{ set, want room.Snapshot }{
			{taken("old", 9), room.Snapshot{}}, {taken("new", 5), taken("new", 5)}, {taken("new", 7), taken("new", 7)}, {taken("new", 6), taken("new", 7)},
		} {
			must(t, db.SetSnapshot(t.Context(), id, step.set))
			got, err := db.Snapshot(t.Context(), id, "new")
			must(t, err)
			same(t, got, step.want)
		}
	})
}
