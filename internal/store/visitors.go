package store

import (
	"context"
	"crypto/rand"

	"github.com/grilla/grilla/internal/visitor"
)

// Pieces of the queries about the visitor of the browser $1.
const (
	// ownBrowsers is the set of their browsers' IDs.
	ownBrowsers = `(SELECT browser FROM visitors WHERE visitor = (SELECT visitor FROM visitors WHERE browser = $1) UNION SELECT CAST($1 AS TEXT))`

	// ownVisits has a row for each room that any of them has opened, and that the browser may be led to.
	ownVisits = `(SELECT room, max(CASE WHEN plays THEN 1 ELSE 0 END) = 1 AS plays, max(at) AS at, max(title) AS title
		FROM visits seen WHERE visitor IN ` + ownBrowsers + ` AND ` + seenIsOpen + ` GROUP BY room)`

	// seenIsOpen holds unless the room seen.room is gone, or is the work of a student whom the browser is not signed in as.
	seenIsOpen = `NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE room = seen.room)
		AND NOT EXISTS (SELECT 1 FROM copies c JOIN tasks t ON t.id = c.task WHERE c.room = seen.room AND (t.withdrawn OR NOT ` + signedInToCopy + `))
		AND NOT EXISTS (SELECT 1 FROM task_forks f JOIN copies c ON c.room = f.copy WHERE f.room = seen.room AND NOT ` + signedInToCopy + `)`

	signedInToCopy = `EXISTS (SELECT 1 FROM sign_ins WHERE browser = $1 AND student = c.student)`
)

// Browser implements [visitor.Store].
func (db *DB) Browser(ctx context.Context, id string) (b visitor.Browser, err error) {
	_, err = db.found(ctx, `SELECT signed_out, shared FROM visitors WHERE browser = $1`, []any{id}, &b.SignedOut, &b.Shared)
	return b, err
}

// SameVisitor implements [visitor.Store].
func (db *DB) SameVisitor(ctx context.Context, browser, other string) (same bool, err error) {
	if browser == other {
		return true, nil
	}
	err = db.row(ctx, `SELECT CAST($2 AS TEXT) IN `+ownBrowsers, []any{browser, other}, &same)
	return same, err
}

// changeVisitors is write, for a change that must see all those before it. Each of the browsers has a row by then.
func (db *DB) changeVisitors(ctx context.Context, browser string, change func(session) error) error {
	return db.write(ctx, func(tx session) error {
		if err := db.takeTurn(tx, visitorsTurn); err != nil {
			return err
		}
		if err := addBrowser(tx, browser); err != nil {
			return err
		}
		return change(tx)
	})
}

func addBrowser(tx session, browser string) error {
	return tx.exec(`INSERT INTO visitors (browser, visitor) VALUES ($1, $1) ON CONFLICT DO NOTHING`, browser)
}

// Visitor implements [visitor.Store].
func (db *DB) Visitor(ctx context.Context, browser string) (v visitor.Visitor, err error) {
	read := func(s session) (bool, error) {
		return s.found(`SELECT secret, (SELECT count(*) FROM visitors WHERE browser IN `+ownBrowsers+` AND browser <> $1 AND NOT signed_out AND NOT shared)
			FROM invitations WHERE visitor IN `+ownBrowsers+` ORDER BY secret LIMIT 1`, []any{browser}, &v.Invitation, &v.Others)
	}
	if found, err := read(session{ctx, db.reader()}); found || err != nil {
		return v, err
	}
	err = db.changeVisitors(ctx, browser, func(tx session) error {
		err := tx.exec(`INSERT INTO invitations (visitor, secret) VALUES ($1, $2) ON CONFLICT DO NOTHING`, browser, rand.Text())
		if err == nil {
			_, err = read(tx)
		}
		return err
	})
	return v, err
}

// EndInvitations implements [visitor.Store].
func (db *DB) EndInvitations(ctx context.Context, browser string, signOut bool) error {
	const others = `browser IN ` + ownBrowsers + ` AND browser <> $1`
	statements := []string{`DELETE FROM invitations WHERE visitor IN ` + ownBrowsers}
	if signOut {
		statements = append(statements, `DELETE FROM sign_ins WHERE `+others, `UPDATE visitors SET signed_out = true WHERE `+others)
	}
	return db.changeVisitors(ctx, browser, func(tx session) error { return tx.execAll(statements, browser) })
}

const selectInviter = `SELECT visitor FROM invitations WHERE secret = $1`

// Inviter implements [visitor.Store].
func (db *DB) Inviter(ctx context.Context, invitation string) (browser string, err error) {
	err = db.row(ctx, selectInviter, []any{invitation}, &browser)
	return browser, notFound(err)
}

// Accept implements [visitor.Store].
func (db *DB) Accept(ctx context.Context, browser, invitation string) error {
	return db.changeVisitors(ctx, browser, func(tx session) error {
		var inviter string
		if err := tx.row(selectInviter, []any{invitation}, &inviter); err != nil {
			return notFound(err)
		}
		if err := addBrowser(tx, inviter); err != nil {
			return err
		}
		return tx.exec(`UPDATE visitors SET visitor = (SELECT visitor FROM visitors WHERE browser = $2) WHERE browser IN `+ownBrowsers, browser, inviter)
	})
}

// SignOut implements [visitor.Store].
func (db *DB) SignOut(ctx context.Context, browser string) error {
	return db.changeVisitors(ctx, browser, func(tx session) error {
		return tx.execAll([]string{`DELETE FROM sign_ins WHERE browser = $1`, `UPDATE visitors SET signed_out = true WHERE browser = $1`}, browser)
	})
}

// Split implements [visitor.Store].
func (db *DB) Split(ctx context.Context, shared, own string) error {
	return db.changeVisitors(ctx, shared, func(tx session) error {
		return tx.execAll([]string{
			`INSERT INTO visitors (browser, visitor, signed_out) SELECT CAST($2 AS TEXT), visitor, signed_out FROM visitors WHERE browser = $1`,
			`INSERT INTO sign_ins (browser, class, student, at) SELECT CAST($2 AS TEXT), class, student, at FROM sign_ins WHERE browser = $1`,
		}, shared, own)
	})
}
