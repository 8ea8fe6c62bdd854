package store

import (
	"strings"
	"testing"

	"github.com/grilla/grilla/internal/room"
)

func TestRecordsGoToAResultsPlayersAndOutliveItsRoom(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		r := create(t, db, newHeader("puzzle"))
		for _, visitor := range []string{"ana", "bo", "onlooker"} {
			must(t, db.Visit(t.Context(), visitor, r.ID, true, "{}"))
		}
		win := room.Achievement{Key: "solved", Topic: "heart", At: noon, Data: "first"}
		for version, data := range []string{"first", "second"} {
			result := win
			result.Players = map[string]string{room.Tag("ana"): data, room.Tag("bo"): data, "": data}
			must(t, db.Append(t.Context(), r.ID, event(version+1), []room.Achievement{result}))
		}
		earned := func(visitor, topic string) []room.ListedAchievement {
			list, err := db.Earned(t.Context(), visitor, topic)
			must(t, err)
			return list
		}
		same(t, earned("bo", "heart"), []room.ListedAchievement{{Achievement: win, Room: r.ID, Kind: "puzzle", Link: r.Play}})
		same(t, earned("bo", "key"), nil)
		same(t, earned("onlooker", ""), nil)

		must(t, db.Delete(t.Context(), r.ID))
		same(t, earned("ana", ""), []room.ListedAchievement{{Achievement: win, Room: r.ID}})
	})
}

func TestUnfinishedRoomsAreThosePlayedAndNotWon(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		visit := func(header room.Header, plays bool) room.Header {
			header = create(t, db, header)
			must(t, db.Visit(t.Context(), "ana", header.ID, plays, "{}"))
			return header
		}
		huge := newHeader("puzzle")
		huge.Setup = strings.Repeat("x", maxListedSetup+1)
		older, won, newer := visit(newHeader("puzzle"), true), visit(newHeader("puzzle"), true), visit(newHeader("puzzle"), true)
		visit(huge, true)
		visit(newHeader("puzzle"), false)
		visit(newHeader("drawing"), true)
		must(t, db.Append(t.Context(), won.ID, event(1), []room.Achievement{{Key: "solved-2", At: noon}}))
		must(t, db.Append(t.Context(), older.ID, event(1), []room.Achievement{{Key: "helped", At: noon}}))
		rooms, err := db.Unfinished(t.Context(), "ana", "puzzle", "solved", 10)
		must(t, err)
		same(t, rooms, []room.Unfinished{{Link: newer.Play, Setup: newer.Setup}, {Link: older.Play, Setup: older.Setup}})
	})
}

// Dropping the table leaves the wins as the first release stored them.
func TestWinsOfTheFirstReleaseBecomeRecords(t *testing.T) {
	bothSystems(t, func(t *testing.T, dsn string) {
		db := open(t, dsn)
		for _, setup := range []string{
			`{"puzzle":{"title":"a\u0000b"}}`,
			`{"puzzle":{},"name":{"key":"start.daily_name","args":{"Date":"2026-03-01"}}}`,
		} {
			header := newHeader("puzzle")
			header.Setup = setup
			header = create(t, db, header)
			must(t, db.Visit(t.Context(), "bo", header.ID, true, "{}"))
			must(t, db.Visit(t.Context(), "watcher", header.ID, false, "{}"))
			must(t, db.Append(t.Context(), header.ID, event(1), []room.Achievement{{Key: "solved", At: event(len(setup)).At, Data: `{"ms":7}`}}))
		}
		system := "sqlite"
		if db.Shared() {
			system = "postgres"
		}
		migration, err := migrations.ReadFile("migrations/" + system + "/0004_records.sql")
		must(t, err)
		must(t, db.writeOne(t.Context(), "DROP TABLE records"))
		for statement := range strings.SplitSeq(strings.TrimSpace(string(migration)), ";\n") {
			must(t, db.writeOne(t.Context(), statement))
		}
		earned, err := db.Earned(t.Context(), "bo", "")
		must(t, err)
		same(t, len(earned), 2)
		same(t, earned[0].Data, `{"ms":7}`)
		same(t, strings.ReplaceAll(earned[1].Data, " ", ""), `{"ms":7,"day":"2026-03-01"}`)
		earned, err = db.Earned(t.Context(), "watcher", "")
		must(t, err)
		same(t, earned, nil)
	})
}
