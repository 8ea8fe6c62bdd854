package store

import (
	"testing"
	"time"

	"github.com/grilla/grilla/internal/room"
)

// recent returns a visitor's rooms without their times.
func recent(t *testing.T, db *DB, visitor string, limit int) []room.Listing {
	t.Helper()
	visits, err := db.Listings(t.Context(), visitor, limit)
	must(t, err)
	for i := range visits {
		if db.Now().Sub(visits[i].At).Abs() > time.Hour {
			t.Errorf("visited at %v", visits[i].At)
		}
		visits[i].At = time.Time{}
	}
	return visits
}

func TestRecentRoomsComeLatestFirstWithTheBestLinkUsed(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		ctx := t.Context()
		puzzle, run := create(t, db, newHeader("nonogram")), create(t, db, newHeader("robots"))
		must(t, db.Visit(ctx, "ana", puzzle.ID, true, "old title"))
		must(t, db.Visit(ctx, "ana", run.ID, false, "run"))
		must(t, db.Visit(ctx, "ana", puzzle.ID, false, "puzzle"))
		must(t, db.Visit(ctx, "luis", puzzle.ID, false, "puzzle"))

		playing := room.Listing{Kind: "nonogram", ID: puzzle.ID, Plays: true, Own: true, Title: "puzzle"}
		same(t, recent(t, db, "ana", 0), []room.Listing{playing, {Kind: "robots", ID: run.ID, Own: true, Title: "run"}})
		same(t, recent(t, db, "ana", 1), []room.Listing{playing})
		same(t, recent(t, db, "luis", 5), []room.Listing{{Kind: "nonogram", ID: puzzle.ID, Title: "puzzle"}})
		same(t, recent(t, db, "nobody", 5), nil)

		must(t, db.Visit(ctx, "luis", puzzle.ID, true, "puzzle"))
		playing.Own = false
		same(t, recent(t, db, "luis", 5), []room.Listing{playing})
		must(t, db.Visit(ctx, "luis", puzzle.ID, true, "renamed"))
		same(t, recent(t, db, "luis", 5)[0].Title, "renamed")
	})
}

func TestReloadingWritesOnlyNowAndThen(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		id := create(t, db, newHeader("nonogram")).ID
		must(t, db.Visit(t.Context(), "ana", id, true, "puzzle"))
		for age, wantWrite := range map[time.Duration]bool{time.Second: false, revisit: true} {
			then := db.Now().Add(-age)
			must(t, db.writeOne(t.Context(), `UPDATE visits SET at = $1`, then.UnixMilli()))
			must(t, db.Visit(t.Context(), "ana", id, true, "puzzle"))
			visits, err := db.Listings(t.Context(), "ana", 1)
			must(t, err)
			same(t, visits[0].At.After(then), wantWrite)
		}
	})
}

func achieved(t *testing.T, db *DB, query room.Query) (data []string) {
	t.Helper()
	achievements, err := db.Achievements(t.Context(), query)
	must(t, err)
	for _, a := range achievements {
		data = append(data, a.Data)
	}
	return data
}

func TestAchievementsAreThePastResultsOfRoomsPlayed(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		add := func(kind string, plays bool, results ...room.Achievement) room.Header {
			header := create(t, db, newHeader(kind))
			must(t, db.Append(t.Context(), header.ID, event(1), results))
			must(t, db.Visit(t.Context(), "ana", header.ID, plays, ""))
			return header
		}
		cat := room.Achievement{Key: "solved", Topic: "cat", At: noon.Add(3 * time.Hour), Data: "cat"}
		puzzle := add("nonogram", true, cat)
		add("race", true, room.Achievement{Key: "solved", Topic: "dog", At: noon.Add(time.Hour), Data: "dog"})
		add("nonogram", false, room.Achievement{Key: "solved", At: noon, Data: "only watched"})
		add("robots", true,
			room.Achievement{Key: "1", At: noon.Add(2 * time.Hour), Data: "run"},
			room.Achievement{Key: "2", Data: "paused"},
			room.Achievement{Key: "3", At: db.Now().Add(time.Hour), Data: "running"})

		same(t, achieved(t, db, room.Query{Visitor: "ana"}), []string{"cat", "run", "dog"})
		same(t, achieved(t, db, room.Query{Visitor: "ana", Limit: 2}), []string{"cat", "run"})
		same(t, achieved(t, db, room.Query{Visitor: "ana", Kinds: []string{"nonogram", "race"}}), []string{"cat", "dog"})
		same(t, achieved(t, db, room.Query{Visitor: "ana", Watched: true}), []string{"cat", "run", "dog", "only watched"})
		same(t, achieved(t, db, room.Query{Visitor: "luis"}), nil)
		got, err := db.Achievements(t.Context(), room.Query{Visitor: "ana", Topic: "cat"})
		must(t, err)
		same(t, got, []room.ListedAchievement{{Achievement: cat, Kind: "nonogram", Link: puzzle.Play}})
	})
}

func TestAResultIsReplacedOnlyUntilItIsAchieved(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		id := create(t, db, newHeader("robots")).ID
		must(t, db.Visit(t.Context(), "ana", id, true, ""))
		for i, step := range []struct {
			finish time.Time
			data   string
			want   []string
		}{
			{event(10).At, "played", []string{"played"}},
			{time.Time{}, "paused", nil},
			{event(4).At, "sped up", []string{"sped up"}},
			{event(20).At, "rewound at its end", []string{"sped up"}},
			{time.Time{}, "paused again", []string{"sped up"}},
		} {
			must(t, db.Append(t.Context(), id, event(i+1), []room.Achievement{{Key: "run", At: step.finish, Data: step.data}}))
			same(t, achieved(t, db, room.Query{Visitor: "ana"}), step.want)
		}
	})
}

func TestOnlyRoomsIdleInEveryWayAreDeleted(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		idle := create(t, db, newHeader("nonogram"), events(2)...)
		create(t, db, newHeader("played"), event(1), room.Event{Version: 2, At: db.Now()})
		must(t, db.Visit(t.Context(), "ana", create(t, db, newHeader("opened")).ID, false, ""))
		must(t, db.MarkOpened(t.Context(), create(t, db, newHeader("read by a script")).ID))
		fork := newHeader("forked")
		fork.Created = db.Now()
		create(t, db, fork, events(2)...)
		unplayed := create(t, db, newHeader("nonogram"))
		must(t, db.Visit(t.Context(), "luis", unplayed.ID, true, ""))
		must(t, db.writeOne(t.Context(), `UPDATE visits SET at = $1 WHERE visitor = 'luis'`, noon.UnixMilli()))

		var deleted []int64
		must(t, db.DeleteIdle(t.Context(), 24*time.Hour, func(id int64) { deleted = append(deleted, id) }))
		same(t, deleted, []int64{idle.ID, unplayed.ID})
		same(t, count(t, db, "rooms"), 4)
	})
}
