package store

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/grilla/grilla/internal/room"
)

// revisit is how stale the time of a visitor's latest visit may get before a reload renews it.
const revisit = time.Minute

// visitLink is the best link that the visitor of v holds to the room r.
const visitLink = `CASE WHEN v.plays THEN r.play ELSE r.watch END`

// Visit implements [room.Journal]. Reloading a page costs a read and no write.
func (db *DB) Visit(ctx context.Context, visitor string, id int64, plays bool, title string) error {
	var latest room.Listing
	var latestID int64
	err := db.row(ctx, `SELECT room, plays, title, at FROM visits WHERE visitor = $1 ORDER BY at DESC LIMIT 1`,
		[]any{visitor}, &latestID, &latest.Plays, &latest.Title, instant{&latest.At})
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	now := db.Now()
	if latestID == id && latest.Title == title && (latest.Plays || !plays) && now.Sub(latest.At) < revisit {
		return nil
	}
	at := max(now.UnixMilli(), latest.At.UnixMilli()+1) // two visits in one millisecond keep their order
	return db.writeOne(ctx, `INSERT INTO visits (room, visitor, plays, at, title) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (room, visitor) DO UPDATE
		SET plays = visits.plays OR excluded.plays, at = excluded.at, title = excluded.title`,
		id, visitor, plays, at, title)
}

// Achievements implements [room.Journal]. A query with no kinds takes any, and a limit of 0 is no limit.
func (db *DB) Achievements(ctx context.Context, query room.Query) ([]room.ListedAchievement, error) {
	args := []any{query.Visitor, db.Now().UnixMilli(), query.Topic, rowLimit(query.Limit), query.Watched}
	ofKinds := ""
	if len(query.Kinds) > 0 {
		ofKinds = "AND r.kind IN (" + placeholders(len(args)+1, len(query.Kinds)) + ")"
	}
	for _, kind := range query.Kinds {
		args = append(args, kind)
	}
	var achievements []room.ListedAchievement
	var a room.ListedAchievement
	err := db.each(ctx, `SELECT x.name, x.topic, x.at, x.data, r.kind, `+visitLink+`
		FROM `+ownVisits+` v JOIN results x ON x.room = v.room JOIN rooms r ON r.id = v.room
		WHERE (v.plays OR $5) AND x.at <= $2 AND ($3 = '' OR x.topic = $3) `+ofKinds+`
		ORDER BY x.at DESC, x.room DESC, x.name DESC LIMIT $4`,
		args, []any{&a.Key, &a.Topic, instant{&a.At}, &a.Data, &a.Kind, &a.Link},
		func() error {
			achievements = append(achievements, a)
			return nil
		})
	return achievements, err
}

func rowLimit(limit int) int {
	if limit <= 0 {
		return math.MaxInt32
	}
	return limit
}
