package store

import (
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/grilla/grilla/internal/room"
	"github.com/grilla/grilla/internal/visitor"
)

func TestASummaryIsStaleAfterAMoveAndNeverGoesBack(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		r := create(t, db, newHeader("puzzle"), event(1))
		entry := func() room.Entry {
			entries, err := db.Entries(t.Context(), r.ID)
			must(t, err)
			return entries[0]
		}
		same(t, entry().Stale(), true)
		must(t, db.SetSummaries(t.Context(), []room.StoredSummary{{Room: r.ID, Version: 1, Title: "new"}, {Room: r.ID, Title: "old"}, {Room: r.ID + 1}}))
		must(t, db.SetLabel(t.Context(), r.ID, room.Label{Name: "Año", Forked: true}))
		same(t, []any{entry().Stale(), entry().Summary.Title, entry().Label}, []any{false, "new", room.Label{Name: "Año", Forked: true}})
		must(t, db.Append(t.Context(), r.ID, event(2), nil))
		same(t, []any{entry().Stale(), entry().Moved}, []any{true, event(2).At})
	})
}

func TestLinkedBrowsersHaveAllThatEitherMadeOpenedAndEarned(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		made, other := create(t, db, newHeader("puzzle")), newHeader("puzzle")
		other.Creator = "somebody"
		other = create(t, db, other)
		must(t, db.Visit(t.Context(), "ana", other.ID, true, "title"))
		must(t, db.Visit(t.Context(), "ben", other.ID, false, "title"))
		must(t, db.Append(t.Context(), other.ID, event(1), []room.Achievement{{Key: "won", At: noon, Players: map[string]string{room.Tag("ana"): "{}"}}}))
		ben, err := db.Visitor(t.Context(), "ben")
		must(t, err)
		must(t, db.Accept(t.Context(), "ana", ben.Invitation))
		again, err := db.Visitor(t.Context(), "ana")
		must(t, err)
		same(t, again, visitor.Visitor{Invitation: ben.Invitation, Others: 1})

		listings, err := db.Listings(t.Context(), "ben", 0)
		must(t, err)
		earned, _ := db.Earned(t.Context(), "ben", "")
		same(t, []any{len(listings), listings[0].ID, listings[0].Plays, listings[1].ID, listings[1].Own, len(earned)}, []any{2, other.ID, true, made.ID, true, 1})
	})
}

func TestBrowsersThatAcceptEachOtherAtOnceBecomeOneVisitor(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		const browsers = 8
		var accepting errgroup.Group
		for i := range browsers {
			next, err := db.Visitor(t.Context(), strconv.Itoa((i+1)%browsers))
			must(t, err)
			accepting.Go(func() error { return db.Accept(t.Context(), strconv.Itoa(i), next.Invitation) })
		}
		must(t, accepting.Wait())
		same(t, count(t, db, "(SELECT DISTINCT visitor FROM visitors) all_visitors"), 1)
	})
}
