package store

import (
	"errors"
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
)

func child(of room.Record, handle string) room.Record {
	record := newRecord("child")
	record.Family = room.Family{Parent: of.ID, Root: of.Root, RootLink: of.RootLink, Handle: handle}
	if of.Parent == 0 {
		record.Root, record.RootLink = of.ID, of.Play
	}
	return record
}

func idsOf(t *testing.T) func([]room.Entry, error) []int64 {
	return func(entries []room.Entry, err error) (ids []int64) {
		must(t, err)
		for _, entry := range entries {
			ids = append(ids, entry.ID)
		}
		return ids
	}
}

func TestAHandleIsTakenOnceInEachFamily(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		ids, coded := idsOf(t), newRecord("class")
		coded.Handle = "CODE"
		class := create(t, db, coded)
		ana, ben := create(t, db, child(class, "ana")), create(t, db, child(class, "CODE"))
		first, second := create(t, db, child(ana, "1")), create(t, db, child(ben, "2"))
		coded.Play, coded.Watch = "other", "links"
		for _, taken := range []room.Record{coded, child(class, "ana")} {
			if _, err := db.Create(t.Context(), taken, nil, ""); !errors.Is(err, room.ErrTaken) {
				t.Errorf("%s: %v", taken.Handle, err)
			}
		}
		same(t, db.SetLabel(t.Context(), ben.ID, room.Label{Name: "Ana"}, "ana"), room.ErrTaken)
		same(t, ids(db.WithHandle(t.Context(), "CODE")), []int64{class.ID})
		same(t, ids(db.Children(t.Context(), class.ID)), []int64{ana.ID, ben.ID})
		same(t, ids(db.Grandchildren(t.Context(), class.ID, "2")), []int64{second.ID})
		found, err := db.Find(t.Context(), first.Watch)
		must(t, err)
		same(t, found, first)

		must(t, db.Delete(t.Context(), class.ID))
		same(t, ids(db.Entries(t.Context(), ana.ID, first.ID)), nil)
		if _, err := db.Create(t.Context(), child(class, "late"), nil, ""); !errors.Is(err, room.ErrNotFound) {
			t.Errorf("joining a class that is gone: %v", err)
		}
	})
}

func TestRetentionKeepsOrRemovesAFamilyWhole(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		var rooms []int64
		for range 2 {
			class := create(t, db, newRecord("class"))
			idle, student := create(t, db, child(class, "idle")), create(t, db, child(class, "active"))
			rooms = append(rooms, class.ID, idle.ID, student.ID, create(t, db, child(student, "1")).ID)
		}
		must(t, db.Append(t.Context(), rooms[3], room.Event{Version: 1, At: db.Now(), Text: "move"}, nil))
		must(t, db.DeleteIdle(t.Context(), time.Hour, func(int64) {}))
		same(t, idsOf(t)(db.Entries(t.Context(), rooms...)), rooms[:4])
	})
}

func TestASummaryIsStaleAfterAMoveAndNeverGoesBack(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		r := create(t, db, newRecord("puzzle"), event(1))
		entry := func() room.Entry {
			entries, err := db.Entries(t.Context(), r.ID)
			must(t, err)
			return entries[0]
		}
		same(t, entry().Stale(), true)
		must(t, db.SetSummaries(t.Context(), []room.Summary{{Room: r.ID, Version: 1, Title: "new"}, {Room: r.ID, Title: "old"}, {Room: r.ID + 1}}))
		must(t, db.SetLabel(t.Context(), r.ID, room.Label{Name: "Año", Forked: true}, ""))
		same(t, []any{entry().Stale(), entry().Summary.Title, entry().Label}, []any{false, "new", room.Label{Name: "Año", Forked: true}})
		must(t, db.Append(t.Context(), r.ID, event(2), nil))
		same(t, []any{entry().Stale(), entry().Moved}, []any{true, event(2).At})
	})
}

func TestMergingGivesAllThatWasMadeOpenedAndEarned(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		made, other := create(t, db, newRecord("puzzle")), newRecord("puzzle")
		other.Creator = "somebody"
		other = create(t, db, other)
		must(t, db.Visit(t.Context(), "ana", other.ID, true, "title"))
		must(t, db.Visit(t.Context(), "ben", other.ID, false, "title"))
		must(t, db.Earn(t.Context(), "ana", other.ID, room.Result{Key: "won", At: noon}))
		secret, err := db.Invitation(t.Context(), "ben", false)
		must(t, err)
		again, _ := db.Invitation(t.Context(), "ben", false)
		inviter, _ := db.Inviter(t.Context(), secret)
		same(t, []string{again, inviter}, []string{secret, "ben"})

		must(t, db.Merge(t.Context(), "ana", "ben"))
		listings, err := db.Listings(t.Context(), "ben", 0)
		must(t, err)
		earned, _ := db.Earned(t.Context(), "ben", "")
		same(t, []any{len(listings), listings[0].ID, listings[0].Plays, listings[1].ID, len(earned)}, []any{2, other.ID, true, made.ID, 1})
	})
}
