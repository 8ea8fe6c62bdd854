package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"

	"github.com/grilla/grilla/internal/room"
)

// Listings implements [room.Directory]. A room from before there were summaries has the title of its visit.
func (db *DB) Listings(ctx context.Context, visitor string, limit int) ([]room.Listing, error) {
	var listings []room.Listing
	var l room.Listing
	err := db.each(ctx, `SELECT m.room, r.kind, m.plays, coalesce(l.name, ''), coalesce(s.title, m.title), m.at
		FROM (SELECT room, plays, title, at FROM visits WHERE visitor = $1
			UNION ALL SELECT id, true, '', created FROM rooms WHERE creator = $1 AND parent IS NULL
				AND NOT EXISTS (SELECT 1 FROM visits WHERE room = rooms.id AND visitor = $1)
			ORDER BY at DESC, room DESC LIMIT $2) m
		JOIN rooms r ON r.id = m.room LEFT JOIN labels l ON l.room = m.room LEFT JOIN summaries s ON s.room = m.room
		ORDER BY m.at DESC, m.room DESC`,
		[]any{visitor, rowLimit(limit)}, []any{&l.ID, &l.Kind, &l.Plays, &l.Name, &l.Title, instant{&l.At}},
		func() error {
			listings = append(listings, l)
			return nil
		})
	return listings, err
}

// Forget implements [room.Directory].
func (db *DB) Forget(ctx context.Context, visitor string, id int64) error {
	return db.writeOne(ctx, `DELETE FROM visits WHERE room = $1 AND visitor = $2`, id, visitor)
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
	return db.entries(ctx, `r.id IN (`+placeholders(1, len(ids))+`)`, args...)
}

// Children implements [room.Directory].
func (db *DB) Children(ctx context.Context, parent int64) ([]room.Entry, error) {
	return db.entries(ctx, `r.parent = $1`, parent)
}

// Grandchildren implements [room.Directory].
func (db *DB) Grandchildren(ctx context.Context, root int64, handle string) ([]room.Entry, error) {
	if handle == "" {
		return db.entries(ctx, `r.root = $1 AND r.parent <> $1`, root)
	}
	return db.entries(ctx, `r.root = $1 AND r.handle = $2 AND r.parent <> $1`, root, handle)
}

// WithHandle implements [room.Directory].
func (db *DB) WithHandle(ctx context.Context, handle string) ([]room.Entry, error) {
	return db.entries(ctx, `r.parent IS NULL AND r.handle = $1`, handle)
}

func (db *DB) entries(ctx context.Context, condition string, args ...any) ([]room.Entry, error) {
	var entries []room.Entry
	var e room.Entry
	err := db.each(ctx, `SELECT r.id, r.kind, r.play, r.watch, r.creator, r.created,
			coalesce(r.parent, 0), coalesce(r.root, 0), coalesce(r.handle, ''), coalesce(l.name, ''), coalesce(l.forked, false),
			coalesce(s.version, -1), coalesce(s.title, ''), coalesce(s.data, ''), coalesce(e.version, 0), coalesce(e.at, r.created)
		FROM rooms r LEFT JOIN labels l ON l.room = r.id LEFT JOIN summaries s ON s.room = r.id
		LEFT JOIN events e ON e.room = r.id AND e.version = (SELECT max(version) FROM events WHERE room = r.id)
		WHERE `+condition+` ORDER BY r.id`, args,
		[]any{
			&e.ID, &e.Kind, &e.Play, &e.Watch, &e.Creator, instant{&e.Created}, &e.Parent, &e.Root, &e.Handle, &e.Name, &e.Forked,
			&e.Summary.Version, &e.Summary.Title, &e.Summary.Data, &e.Version, instant{&e.Moved},
		},
		func() error {
			entries = append(entries, e)
			return nil
		})
	return entries, err
}

// SetLabel implements [room.Directory].
func (db *DB) SetLabel(ctx context.Context, id int64, label room.Label, handle string) error {
	err := db.write(ctx, func(tx session) error {
		if handle != "" {
			if err := tx.exec(`UPDATE rooms SET handle = $2 WHERE id = $1`, id, handle); err != nil {
				return err
			}
		}
		return tx.exec(`INSERT INTO labels (room, name, forked) VALUES ($1, $2, $3)
			ON CONFLICT (room) DO UPDATE SET name = excluded.name, forked = excluded.forked`, id, label.Name, label.Forked)
	})
	if errors.Is(err, room.ErrConflict) || errors.Is(err, room.ErrRepeated) { // the engines report any unique index so
		return room.ErrTaken
	}
	return err
}

// SetSummaries implements [room.Directory].
func (db *DB) SetSummaries(ctx context.Context, summaries []room.Summary) error {
	return db.write(ctx, func(tx session) error {
		for _, s := range summaries {
			err := tx.exec(`INSERT INTO summaries (room, version, title, data)
				SELECT id, CAST($2 AS BIGINT), CAST($3 AS TEXT), CAST($4 AS TEXT) FROM rooms WHERE id = $1
				ON CONFLICT (room) DO UPDATE SET version = excluded.version, title = excluded.title, data = excluded.data
				WHERE summaries.version < excluded.version`, s.Room, s.Version, s.Title, s.Data)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Invitation implements [room.Directory].
func (db *DB) Invitation(ctx context.Context, visitor string, renew bool) (secret string, err error) {
	err = db.write(ctx, func(tx session) error {
		return tx.row(`INSERT INTO invitations (visitor, secret) VALUES ($1, $2)
			ON CONFLICT (visitor) DO UPDATE SET secret = CASE WHEN $3 THEN excluded.secret ELSE invitations.secret END
			RETURNING secret`, []any{visitor, rand.Text(), renew}, &secret)
	})
	return secret, err
}

// Inviter implements [room.Directory].
func (db *DB) Inviter(ctx context.Context, secret string) (visitor string, err error) {
	err = db.row(ctx, `SELECT visitor FROM invitations WHERE secret = $1`, []any{secret}, &visitor)
	return visitor, notFound(err)
}

// Merge implements [room.Directory]. Visits and records are copied, as a third browser may still be the former visitor.
func (db *DB) Merge(ctx context.Context, from, into string) error {
	return db.write(ctx, func(tx session) error {
		for _, statement := range []string{
			`UPDATE rooms SET creator = $2 WHERE creator = $1 AND parent IS NULL`,
			`UPDATE rooms SET creator = $2 WHERE creator = $1 AND id IN (SELECT room FROM visits WHERE visitor = $1)`,
			`INSERT INTO visits (room, visitor, plays, at, title) SELECT room, CAST($2 AS TEXT), plays, at, title FROM visits WHERE visitor = $1
				ON CONFLICT (room, visitor) DO UPDATE SET plays = visits.plays OR excluded.plays`,
			`INSERT INTO records (visitor, room, name, topic, at, data) SELECT CAST($2 AS TEXT), room, name, topic, at, data FROM records WHERE visitor = $1
				ON CONFLICT DO NOTHING`,
		} {
			if err := tx.exec(statement, from, into); err != nil {
				return err
			}
		}
		return nil
	})
}

// orNull stores a zero value as NULL.
func orNull[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}
