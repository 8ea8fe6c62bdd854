package store

import (
	"context"

	"github.com/grilla/grilla/internal/room"
)

// Listings implements [room.Directory]. A room from before there were summaries has the title of its visit.
func (db *DB) Listings(ctx context.Context, browser string, limit int) ([]room.Listing, error) {
	var l room.Listing
	return list(ctx, db, `SELECT m.room, r.kind, m.plays, r.creator IN `+ownBrowsers+`, coalesce(l.name, ''), coalesce(s.title, m.title), m.at,
			EXISTS (SELECT 1 FROM copies WHERE room = m.room), coalesce((SELECT k.name FROM copies c
				JOIN tasks t ON t.id = c.task JOIN classes k ON k.id = t.class WHERE c.room = m.room), '')
		FROM (SELECT room, plays, title, at FROM `+ownVisits+` opened
			UNION ALL SELECT room, true, '', created
			FROM (SELECT id AS room, created FROM rooms WHERE creator IN `+ownBrowsers+` AND creator <> '') seen
			WHERE NOT EXISTS (SELECT 1 FROM visits WHERE room = seen.room AND visitor IN `+ownBrowsers+`) AND `+seenIsOpen+`
			ORDER BY at DESC, room DESC LIMIT $2) m
		JOIN rooms r ON r.id = m.room LEFT JOIN labels l ON l.room = m.room LEFT JOIN summaries s ON s.room = m.room
		ORDER BY m.at DESC, m.room DESC`,
		[]any{browser, rowLimit(limit)}, &l, &l.ID, &l.Kind, &l.Plays, &l.Own, &l.Name, &l.Title, instant{&l.At}, &l.Task, &l.Class)
}

// Forget implements [room.Directory].
func (db *DB) Forget(ctx context.Context, browser string, id int64) error {
	return db.writeOne(ctx, `DELETE FROM visits WHERE visitor IN `+ownBrowsers+` AND room = $2`, browser, id)
}

// entryColumns are those of a room r and its entryJoins that [entryFields] scans. The summary's picture is left to the caller.
const (
	entryColumns = `r.id, r.kind, r.play, r.watch, r.creator, r.created,
		coalesce(s.version, -1), coalesce(s.title, ''), coalesce(s.data, ''), coalesce(e.version, 0), coalesce(e.at, r.created)`
	entryJoins = `LEFT JOIN summaries s ON s.room = r.id
		LEFT JOIN events e ON e.room = r.id AND e.version = (SELECT max(version) FROM events WHERE room = r.id)`
)

func entryFields(e *room.Entry) []any {
	return []any{
		&e.ID, &e.Kind, &e.Play, &e.Watch, &e.Creator, instant{&e.Created},
		&e.Summary.Version, &e.Summary.Title, &e.Summary.Data, &e.Version, instant{&e.Moved},
	}
}

// Entries implements [room.Directory].
func (db *DB) Entries(ctx context.Context, ids ...int64) ([]room.Entry, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	args := make([]any, len(ids))
	for i, id := range ids {
		args[i] = id
	}
	var e room.Entry
	return list(ctx, db, `SELECT `+entryColumns+`, coalesce(s.picture, ''), coalesce(l.name, ''), coalesce(l.forked, false), coalesce(l.from_file, false)
		FROM rooms r LEFT JOIN labels l ON l.room = r.id `+entryJoins+` WHERE r.id IN (`+placeholders(1, len(ids))+`) ORDER BY r.id`,
		args, &e, append(entryFields(&e), &e.Summary.Picture, &e.Name, &e.Forked, &e.FromFile)...)
}

// SetLabel implements [room.Directory].
func (db *DB) SetLabel(ctx context.Context, id int64, label room.Label) error {
	return db.writeOne(ctx, `INSERT INTO labels (room, name, forked, from_file) VALUES ($1, $2, $3, $4)
		ON CONFLICT (room) DO UPDATE SET name = excluded.name, forked = excluded.forked, from_file = excluded.from_file`,
		id, label.Name, label.Forked, label.FromFile)
}

// SetSummaries implements [room.Directory].
func (db *DB) SetSummaries(ctx context.Context, summaries []room.StoredSummary) error {
	return db.write(ctx, func(tx session) error {
		for _, s := range summaries {
			err := tx.exec(`INSERT INTO summaries (room, version, title, data, picture)
				SELECT id, CAST($2 AS BIGINT), CAST($3 AS TEXT), CAST($4 AS TEXT), CAST($5 AS TEXT) FROM rooms WHERE id = $1
				ON CONFLICT (room) DO UPDATE SET version = excluded.version, title = excluded.title, data = excluded.data, picture = excluded.picture
				WHERE summaries.version < excluded.version`, s.Room, s.Version, s.Title, s.Data, s.Picture)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
