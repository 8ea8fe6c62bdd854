package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/grilla/grilla/internal/class"
	"github.com/grilla/grilla/internal/room"
)

// classColumns are those of the table classes, called k, that [classFields] scans.
const classColumns = `k.id, k.name, coalesce(k.code, ''), k.creator, k.secret_link, k.cookie_link, k.projector_link,
	k.help, k.ranking, k.closed, k.switched, k.closed_for * 1000000, k.version, k.used, k.deleted`

func classFields(c *class.Class) []any {
	return []any{
		&c.ID, &c.Name, &c.Code, &c.Creator, &c.SecretLink, &c.CookieLink, &c.ProjectorLink,
		&c.Help, &c.Ranking, &c.Closed, instant{&c.Switched}, &c.ClosedFor, &c.Version, instant{&c.Used}, &c.Deleted,
	}
}

const selectClass = `SELECT ` + classColumns + ` FROM classes k WHERE NOT k.deleted AND `

// FindClass implements [class.Store].
func (db *DB) FindClass(ctx context.Context, link string) (c class.Class, err error) {
	err = db.row(ctx, selectClass+`(k.secret_link = $1 OR k.cookie_link = $1 OR k.projector_link = $1)`, []any{link}, classFields(&c)...)
	return c, notFound(err)
}

// ClassWithCode implements [class.Store].
func (db *DB) ClassWithCode(ctx context.Context, code string) (c class.Class, err error) {
	err = db.row(ctx, selectClass+`k.code = $1`, []any{code}, classFields(&c)...)
	return c, notFound(err)
}

// CreateClass implements [class.Store].
func (db *DB) CreateClass(ctx context.Context, c class.Class, tasks []class.Task, request string) (created class.Class, err error) {
	now := db.Now()
	err = db.write(ctx, func(tx session) error {
		if err := tx.exec(`UPDATE classes SET request = NULL WHERE request = $1 AND created < $2`, request, now.Add(-repeatWindow).UnixMilli()); err != nil {
			return err
		}
		for created = c; ; created.Code = class.New("", "", false, now).Code {
			inserted, err := tx.found(`INSERT INTO classes (name, code, creator, secret_link, cookie_link, projector_link, help, switched, created, used, request)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $8, $8, $9) ON CONFLICT DO NOTHING RETURNING id`,
				[]any{c.Name, created.Code, c.Creator, c.SecretLink, c.CookieLink, c.ProjectorLink, c.Help, now.UnixMilli(), orNull(request)}, &created.ID)
			if inserted {
				break
			}
			if repeated, lookErr := tx.found(selectClass+`k.request = $1`, []any{request}, classFields(&created)...); repeated || err != nil || lookErr != nil {
				return errors.Join(err, lookErr)
			}
		}
		if err := listClass(tx, created.ID, c.Creator, now); err != nil {
			return err
		}
		return addTasks(tx, created.ID, tasks, now)
	})
	return created, err
}

// changeClass is write, for a change that must see the class as it stands. Changes to one class take turns, across replicas too.
func (db *DB) changeClass(ctx context.Context, id int64, change func(session, class.Class) error) error {
	return db.write(ctx, func(tx session) error {
		if err := tx.exec(`UPDATE classes SET used = $2 WHERE id = $1`, id, db.Now().UnixMilli()); err != nil {
			return err
		}
		var c class.Class
		if err := tx.row(selectClass+`k.id = $1`, []any{id}, classFields(&c)...); err != nil {
			return notFound(err)
		}
		return change(tx, c)
	})
}

// NameClass implements [class.Store].
func (db *DB) NameClass(ctx context.Context, id int64, name string) error {
	return db.changeClass(ctx, id, func(tx session, _ class.Class) error {
		return tx.exec(`UPDATE classes SET name = $2 WHERE id = $1`, id, name)
	})
}

// Relink implements [class.Store].
func (db *DB) Relink(ctx context.Context, id int64, from, to, browser string) error {
	return db.changeClass(ctx, id, func(tx session, c class.Class) error {
		if from != c.SecretLink && from != c.CookieLink {
			return room.ErrNotFound
		}
		if err := tx.exec(`UPDATE classes SET secret_link = $2, request = NULL WHERE id = $1`, id, to); err != nil {
			return err
		}
		if err := tx.exec(`DELETE FROM teachers WHERE class = $1 AND browser <> $2`, id, c.Creator); err != nil {
			return err
		}
		return listClass(tx, id, browser, db.Now())
	})
}

// DeleteClass implements [class.Store].
func (db *DB) DeleteClass(ctx context.Context, id int64) error {
	defer db.scrub()
	return db.changeClass(ctx, id, func(tx session, _ class.Class) error { return endClass(tx, id) })
}

// endClass only frees space, so it works on a full disk.
func endClass(tx session, id int64) error {
	if err := endStudents(tx, `class = $1`, id); err != nil {
		return err
	}
	return tx.execAll([]string{
		`DELETE FROM teachers WHERE class = $1`,
		`UPDATE classes SET deleted = true, name = '', code = NULL, request = NULL WHERE id = $1`,
	}, id)
}

// MarkClassUsed implements [class.Store].
func (db *DB) MarkClassUsed(ctx context.Context, id int64) error {
	return db.writeOne(ctx, `UPDATE classes SET used = $2 WHERE id = $1`, id, db.Now().UnixMilli())
}

// ListClass implements [class.Store]. The link is checked again here, so a visit that crosses [DB.Relink] learns nothing of the new one.
func (db *DB) ListClass(ctx context.Context, id int64, link, browser string) error {
	return db.changeClass(ctx, id, func(tx session, c class.Class) error {
		if link != c.SecretLink && link != c.CookieLink {
			return room.ErrNotFound
		}
		return listClass(tx, id, browser, db.Now())
	})
}

func listClass(tx session, id int64, browser string, now time.Time) error {
	return tx.exec(`INSERT INTO teachers (class, browser, at) VALUES ($1, $2, $3) ON CONFLICT (class, browser) DO UPDATE SET at = excluded.at`,
		id, browser, now.UnixMilli())
}

// ForgetClass implements [class.Store].
func (db *DB) ForgetClass(ctx context.Context, id int64, browser string) error {
	return db.writeOne(ctx, `DELETE FROM teachers WHERE class = $2 AND browser IN `+ownBrowsers+` AND browser <> (SELECT creator FROM classes WHERE id = $2)`, browser, id)
}

// ClassListings implements [class.Store].
func (db *DB) ClassListings(ctx context.Context, browser string) ([]class.Listing, error) {
	var l class.Listing
	var link sql.NullString
	var listings []class.Listing
	err := db.each(ctx, `SELECT `+classColumns+`, m.link, k.creator IN `+ownBrowsers+`, m.at,
			(SELECT count(*) FROM tasks WHERE class = k.id AND NOT withdrawn)
		FROM (SELECT class, NULL AS link, max(at) AS at FROM teachers WHERE browser IN `+ownBrowsers+` GROUP BY class
			UNION ALL SELECT i.class, s.link, i.at FROM sign_ins i JOIN students s ON s.id = i.student WHERE i.browser = $1 AND i.at IS NOT NULL) m
		JOIN classes k ON k.id = m.class WHERE NOT k.deleted ORDER BY m.at DESC, k.id DESC`,
		[]any{browser}, append(classFields(&l.Class), &link, &l.Own, instant{&l.At}, &l.Tasks), func() error {
			l.StudentLink = link.String
			listings = append(listings, l)
			return nil
		})
	return listings, err
}
