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

func TestUnfinishedRoomsAreThoseMarkedSinceTheirWinAndOwnNewOnes(t *testing.T) {
	both(t, func(t *testing.T, db *DB) {
		visit := func(record room.Header, plays bool) room.Header {
			record = create(t, db, record)
			must(t, db.Visit(t.Context(), "ana", record.ID, plays, "{}"))
			return record
		}
		huge := newHeader("puzzle")
		huge.Setup = strings.Repeat("x", maxListedSetup+1)
		older, won, newer := visit(newHeader("puzzle"), true), visit(newHeader("puzzle"), true), visit(newHeader("puzzle"), true)
		visit(huge, true)
		visit(newHeader("puzzle"), false)
		visit(newHeader("drawing"), true)
		theirs := func() room.Header {
			record := newHeader("puzzle")
			record.Creator = "bo"
			return visit(record, true)
		}
		replayed, seen, joined := visit(newHeader("puzzle"), true), theirs(), theirs()
		mark, hint := event(1), event(1)
		mark.Actor, hint.Text = room.Tag("ana"), "hint {}"
		win := []room.Achievement{{Key: "solved-2", At: event(1).At}}
		must(t, db.Append(t.Context(), won.ID, event(1), win))
		must(t, db.Append(t.Context(), replayed.ID, event(1), win))
		must(t, db.Append(t.Context(), replayed.ID, event(2), nil))
		must(t, db.Append(t.Context(), older.ID, event(1), []room.Achievement{{Key: "helped", At: noon}}))
		must(t, db.Append(t.Context(), newer.ID, hint, nil))
		must(t, db.Append(t.Context(), seen.ID, event(1), nil))
		must(t, db.Append(t.Context(), joined.ID, mark, nil))
		rooms, err := db.Unfinished(t.Context(), "ana", room.UnfinishedQuery{Kind: "puzzle", WinKey: "solved", Marks: []string{"give", "set"}, Limit: 10})
		must(t, err)
		listed := func(r room.Header, marked bool) room.Unfinished {
			return room.Unfinished{Link: r.Play, Setup: r.Setup, Marked: marked}
		}
		same(t, rooms, []room.Unfinished{listed(joined, true), listed(replayed, true), listed(older, true), listed(newer, false)})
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
			record := newHeader("puzzle")
			record.Setup = setup
			record = create(t, db, record)
			must(t, db.Visit(t.Context(), "bo", record.ID, true, "{}"))
			must(t, db.Visit(t.Context(), "watcher", record.ID, false, "{}"))
			must(t, db.Append(t.Context(), record.ID, event(1), []room.Achievement{{Key: "solved", At: event(len(setup)).At, Data: `{"ms":7}`}}))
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
